from dataclasses import replace

import numpy as np
import pytest

import dcnn_viz as dv
from dcnn_viz.core.editing import set_label
from dcnn_viz.learning.findings import summary
from tests.learning.graphs import labelled, planted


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
    assert 'Always guessing "a" gets 40.0%.' in summary.applied_sentence(run.apply(new))
