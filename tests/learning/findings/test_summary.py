from dataclasses import replace

import numpy as np
import pytest

import dcnn_viz as dv
from dcnn_viz.core.editing import set_label
from dcnn_viz.learning.findings import summary
from dcnn_viz.paths import APP_ROOT
from tests.learning.graphs import labelled, lopsided, planted


@pytest.fixture(scope="module")
def good():
    return dv.train(planted(signal=2))


def split_of(run):
    return summary.split_sentence(run.split_summary, "seed 0")


def test_a_good_run_has_no_warning_and_is_set_beside_guessing(good):
    test = good.predictions.query("split == 'test'")
    words = summary.score_sentence(good)
    assert summary.warnings(good) == []
    assert words.startswith(f"It gets {(test.predicted == test.label).sum()} of {len(test)} test nodes right")
    assert words.endswith(f'"{good.commonest[0]}" gets {(test.label == good.commonest[0]).mean():.1%}.')


def test_a_run_that_always_says_the_same_is_called_guessing(good):
    constant = replace(good, probabilities=np.tile([0.8, 0.1, 0.1], (150, 1)))
    guessing, never = summary.warnings(constant)
    assert "no better than guessing" in guessing
    assert 'never predicts "b", "c"' in never


def test_a_run_that_ranks_well_is_pointed_to_its_threshold():
    assert summary.warnings(dv.train(lopsided(), threshold=0))[0] == summary.RANKS_ONLY
    assert summary.warnings(dv.train(lopsided(signal=0), threshold=0))[0] == summary.GUESSING


def test_a_class_too_rare_to_be_tested_is_named():
    run = dv.train(labelled([], ["a"] * 59 + ["b"], x=np.arange(60) % 2), structure=())
    alike, never = summary.warnings(run)
    assert alike.startswith('Every test label is "a"') and 'never predicts "b"' in never


def test_guessing_is_not_handicapped_by_a_balanced_training_part():
    split = {str(node): "train" if node < 20 else "test" for node in range(60)}
    run = dv.train(labelled([], list("ab") * 12 + ["b"] * 36), split=split, epochs=1)
    assert run.commonest == ("b", 38 / 40)


def test_a_split_of_masks_is_not_said_to_come_from_a_column_that_the_file_lacks(tmp_path):
    rows = [f"n{row},{'ab'[row % 2]},{row < 8},{8 <= row < 12},{row >= 12}" for row in range(16)]
    (tmp_path / "nodes.csv").write_text("\n".join(["id,class,train_mask,val_mask,test_mask", *rows]))
    (tmp_path / "edges.csv").write_text("source,target\nn0,n1\nn1,n2\n")
    run = dv.train(dv.read_graph(tmp_path / "edges.csv", tmp_path / "nodes.csv"), epochs=1)
    assert split_of(run) == "The split comes with the data: 8 train, 4 validation and 4 test."


def test_without_a_test_part_there_is_no_score():
    run = dv.train(dv.sample("worked-example"))
    assert (summary.score_sentence(run), split_of(run)) == (summary.UNTESTED, "All 5 labels train.")


def test_the_split_says_where_it_came_from_and_what_it_leaves_out(good):
    given = {str(node): ("train", "validation", "test")[node // 30] for node in range(90)}
    run = dv.train(good.graph, split=given, epochs=1)
    assert split_of(run) == "The split was given: 30 train, 30 validation and 30 test. It leaves out 60 labels."

    earlier = dv.train(set_label(good.graph, "node", np.arange(9), None), epochs=1)
    later = dv.train(good.graph, split=earlier.carried_split(good.graph, good.settings), epochs=1)
    assert split_of(later).startswith("The split is carried over from the last run, and seed 0 dealt 9 labels: ")


def test_the_choice_names_what_is_in_use_and_only_what_validation_chose():
    assert summary.choice_sentence(dv.train(planted(signal=2), structure=("degree",), epochs=1)) == ""
    run = dv.train(planted())
    assert summary.choice_sentence(run).startswith("Validation chose to use ")
    assert ("known labels" in summary.choice_sentence(run)) == ("known-labels" in run.task.structure)

    graph = labelled([(node, node + 1) for node in range(39)], list("ab") * 20, x=np.arange(40))
    graph = replace(graph, edges=replace(graph.edges, directed=True))
    words = summary.choice_sentence(dv.train(graph, structure=(), direction="both", epochs=1))
    assert words == "The run diffuses both ways."


def test_the_score_on_new_data_stands_beside_guessing():
    run = dv.train(labelled([(0, 1)], list("aaab") * 15, x=np.arange(60)), structure=(), epochs=1)
    new = labelled([(2, 3), (4, 5)], list("aabbb") * 4, x=np.arange(100, 120))
    assert 'Always guessing "b" gets 60.0%.' in summary.applied_sentence(run.apply(new))


@pytest.mark.parametrize(
    ("labels", "reason"), [([None, None], 'has no "class" labels'), (["p", "q"], "None of the new labels is a class")]
)
def test_new_data_without_a_score_says_why(good, labels, reason):
    run = dv.train(good.graph, structure=(), epochs=1)
    assert reason in summary.applied_sentence(run.apply(labelled([], labels, x0=[0, 1], x1=[0, 1], x2=[0, 1])))


def test_a_run_of_format_1_does_not_claim_where_its_split_came_from():
    run = dv.open_workspace(APP_ROOT / "tests/saving/format-1/workspace.dcnn").run
    assert split_of(run).startswith("The split was saved with the run")
