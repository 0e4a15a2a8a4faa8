from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import dcnn_viz as dv
from dcnn_viz.core.editing import remove_nodes, rename_node, set_label
from dcnn_viz.core.settings import Settings
from dcnn_viz.core.table import PARTS
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.train.split import TEST, TRAIN, VALIDATION, Carried, deal, redeal, summarise
from tests.graphs import random_graph
from tests.learning.graphs import labelled, with_columns


def task_of(classes, **settings):
    return Task(labelled([], classes), Settings(**settings))


def as_split(parts):
    return {str(row): PARTS[part] for row, part in enumerate(parts) if part >= 0}


@pytest.mark.parametrize("seed", range(5))
def test_each_class_is_dealt_in_thirds_and_every_class_trains(seed):
    parts = deal(task_of(["a"] * 60 + ["b"] * 9 + ["c", None], seed=seed))
    assert np.bincount(parts[:60]).tolist() == [20, 20, 20]
    assert np.bincount(parts[60:69]).tolist() == [3, 3, 3]
    assert parts[69:].tolist() == [TRAIN, -1]


def test_the_share_of_labels_is_followed():
    assert np.bincount(deal(task_of(["a", "b"] * 100, train_share=0.1))).tolist() == [20, 90, 90]


def test_painting_labels_leaves_the_others_in_their_parts_and_keeps_the_shares():
    graph = labelled([], ["a", "b"] * 15 + [None] * 30)
    parts = deal(Task(graph, Settings()))
    for row in range(30, 60):
        graph = set_label(graph, "node", [row], "a")
        before, parts = parts, deal(Task(graph, Settings()), Carried(parts))
        np.testing.assert_array_equal(parts[:row], before[:row])
    assert np.abs(np.bincount(parts) - 20).max() <= 1


def test_the_thirtieth_label_starts_a_real_split():
    few = deal(task_of(["a", "b"] * 14 + ["a", None]))
    assert set(few[:29]) == {TRAIN}
    assert np.bincount(deal(task_of(["a", "b"] * 15), Carried(few))).tolist() == [10, 10, 10]


def with_split_columns(classes, **columns):
    graph = with_columns(labelled([], classes), **{name: pd.array(cells, "str") for name, cells in columns.items()})
    first, *others = columns
    return replace(graph, nodes=replace(graph.nodes, split=first, other_splits=tuple(others)))


def test_the_seed_decides_who_goes_where():
    one, same, other = (deal(task_of(["a", "b"] * 30, seed=seed)) for seed in (1, 1, 2))
    np.testing.assert_array_equal(one, same)
    assert 0.5 < np.mean(one != other) < 0.85
    assert all(set(third) == {TRAIN, VALIDATION, TEST} for third in np.split(one, 3))


@pytest.mark.parametrize("count", [12, 100])
@pytest.mark.parametrize("origin", ["column", "given"])
def test_a_split_with_train_and_test_examples_is_complete(origin, count):
    marks = ["train"] * 4 + ["validation"] * 2 + ["test"] * 2 + [None] * (count - 8)
    classes = ["a", "b"] * (count // 2)
    graph = with_split_columns(classes, part=marks) if origin == "column" else labelled([], classes)
    task, split = Task(graph, Settings()), None if origin == "column" else dict(enumerate(marks))
    parts = deal(task, split)
    assert parts.tolist() == [0, 0, 0, 0, 1, 1, 2, 2] + [-1] * (count - 8)
    assert summarise(task, split, parts) == (origin, (4, 2, 2), 0, count - 8)


def test_a_missing_validation_part_comes_out_of_train():
    task = task_of(["a", "b"] * 50)
    split = as_split([TRAIN] * 40 + [TEST] * 10)
    parts = deal(task, split)
    assert np.bincount(parts[:40]).tolist() == [30, 10]
    assert parts[40:].tolist() == [TEST] * 10 + [-1] * 50
    assert summarise(task, split, parts).dealt == 10


def test_test_examples_without_their_labels_still_complete_a_split():
    classes, split = ["a", "b"] * 50, as_split([TRAIN] * 40 + [TEST] * 10)
    withheld = deal(task_of(classes[:40] + [None] * 10 + classes[50:]), split)
    np.testing.assert_array_equal(withheld[:40], deal(task_of(classes), split)[:40])
    assert set(withheld[40:]) == {-1}


def test_a_split_that_pins_less_is_completed_by_the_seed():
    task, split = task_of(["a", "b"] * 30), as_split([TEST] * 10)
    parts = deal(task, split)
    assert set(parts[:10]) == {TEST}
    assert summarise(task, split, parts) == ("given", (20, 20, 20), 50, 0)


def test_parts_may_be_spelt_as_files_spell_them():
    assert deal(task_of(list("aba")), {0: "Train", 1: "val", 2: "TEST"}).tolist() == [TRAIN, VALIDATION, TEST]


def test_a_class_that_a_split_keeps_out_of_training_is_named():
    run = dv.train(labelled([], list("aab")), split=as_split([TRAIN, VALIDATION, TEST]), epochs=1)
    assert run.notes == ('The split gives "b" no training example to learn from.',)


def test_a_complete_split_argument_silences_the_column():
    task = Task(with_split_columns(list("abab"), part=["test", "test", "train", "train"]), Settings())
    assert deal(task, {"0": "train", "1": "test"}).tolist() == [TRAIN, TEST, -1, -1]


def test_the_seed_picks_one_of_several_split_columns():
    graph = with_split_columns(list("ab"), one=["train", "test"], two=["test", "train"])
    assert [deal(Task(graph, Settings(seed=seed))).tolist() for seed in range(3)] == [[0, 2], [2, 0], [0, 2]]


def test_a_retrain_keeps_old_parts_deals_new_labels_and_drops_vanished_nodes():
    run = dv.train(labelled([], ["a", "b"] * 30 + [None] * 6), epochs=1)
    graph = set_label(rename_node(remove_nodes(run.graph, ["0"]), "1", "one"), "node", np.arange(59, 65), "a")
    again = dv.train(graph, split=run.carried_split(graph, run.settings), epochs=1)
    np.testing.assert_array_equal(again.parts[:59], run.parts[1:60])
    assert (again.split_summary.origin, again.split_summary.dealt, again.split_summary.left_out) == ("carried", 6, 0)
    assert run.carried_split(graph, replace(run.settings, seed=1)) is None


def test_a_split_column_is_honoured_even_with_few_labels():
    graph = with_split_columns(list("ababab"), part=["test", "validation", "train"] * 2)
    assert deal(Task(graph, Settings())).tolist() == [2, 1, 0, 2, 1, 0]


@pytest.mark.parametrize("directed", [False, True])
def test_rows_of_one_pair_share_a_part(directed):
    graph = random_graph(0, nodes=10, edges=120, directed=directed)
    task = Task(graph, Settings(task="edge"))
    pinned = deal(task, {task.example_ids[0]: "test"})
    assert pinned[0] == TEST
    for parts in (deal(task), pinned, redeal(task, pinned, 0)):
        assert pd.Series(parts).groupby(graph.edges.pairs).nunique().max() == 1


def test_dealing_again_leaves_the_test_part_out():
    task = task_of(["a", "b"] * 30)
    parts = deal(task)
    again = redeal(task, parts, 1)
    np.testing.assert_array_equal(again == -1, parts == TEST)
    assert np.bincount(again[again >= 0]).tolist() == [20, 20]


@pytest.mark.parametrize(
    ("split", "message"),
    [
        ({"0": "dev"}, 'not "dev"'),
        ({"0": "test", "1": "test"}, "no labelled example to train"),
        ({"0": "train", "nobody": "test"}, '1 node .* "nobody"'),
        ("train", "maps ids"),
        (pd.Series(["train", "test"], ["0", "0"]), '"0" in two parts'),
        ({"train": ["0"], "test": ["1"]}, "maps ids"),
    ],
)
def test_a_bad_split_gets_a_plain_message(split, message):
    with pytest.raises(dv.GraphError, match=message):
        deal(task_of(["a", "b"]), split)
