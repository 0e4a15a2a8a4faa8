from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import dcnn_viz as dv
from dcnn_viz.core.editing import set_label
from dcnn_viz.core.settings import Settings
from dcnn_viz.core.table import PARTS
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.train.split import TEST, TRAIN, deal, redeal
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
        before, parts = parts, deal(Task(graph, Settings()), as_split(parts))
        np.testing.assert_array_equal(parts[:row], before[:row])
    assert np.abs(np.bincount(parts) - 20).max() <= 1


def test_the_thirtieth_label_starts_a_real_split():
    few = deal(task_of(["a", "b"] * 14 + ["a", None]))
    assert set(few[:29]) == {TRAIN}
    assert np.bincount(deal(task_of(["a", "b"] * 15), as_split(few))).tolist() == [10, 10, 10]


def test_a_split_column_is_honoured_even_with_few_labels():
    graph = with_columns(labelled([], list("ababab")), part=pd.array(["test", "validation", "train"] * 2, "str"))
    graph = replace(graph, nodes=replace(graph.nodes, split="part"))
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
    ("split", "message"), [({"0": "dev"}, 'not "dev"'), ({"0": "test", "1": "test"}, "no labelled example to train")]
)
def test_a_bad_split_gets_a_plain_message(split, message):
    with pytest.raises(dv.GraphError, match=message):
        deal(task_of(["a", "b"]), split)
