from dataclasses import replace

import numpy as np
import pytest

import dcnn_viz as dv
from dcnn_viz.core import editing
from dcnn_viz.learning.results.what_if import what_if
from tests.graphs import random_graph
from tests.learning.graphs import labelled, planted, with_columns

RING = labelled([(node, (node + 1) % 63) for node in range(63)], np.repeat(list("abc"), 21))


@pytest.fixture(scope="module")
def ring_run():
    """A ring's eigenvalues come in pairs, so its spectral coordinates would rotate freely if recomputed."""
    return dv.train(RING, structure=("degree", "triangles", "spectral", "known-labels"))


def test_no_edit_changes_nothing(run):
    result = what_if(run, run.graph)
    np.testing.assert_array_equal(result.probabilities, run.probabilities)
    assert result.flips.empty


def test_nothing_changes_beyond_the_reach_of_an_edit(ring_run):
    edited = editing.add_edge(editing.remove_edges(RING, [30]), "30", "new")  # a 64th node would add an axis
    after = what_if(ring_run, edited).probabilities[:63]
    changed = np.flatnonzero(np.abs(after - ring_run.probabilities).max(axis=1) > 1e-6)
    assert 31 in changed
    assert set(changed) <= set(range(27, 35))


def test_new_nodes_take_their_coordinates_from_their_neighbours(ring_run):
    edited = editing.add_node(editing.add_edge(editing.add_edge(RING, "10", "near"), "near", "far"), "alone")
    coordinates = what_if(ring_run, edited).run.preparation.axes
    np.testing.assert_allclose(coordinates[63:65], coordinates[[10, 10]])
    assert not coordinates[65].any()


def test_renaming_a_node_changes_nothing(ring_run):
    renamed = editing.rename_node(RING, "5", "five")
    np.testing.assert_array_equal(what_if(ring_run, renamed).probabilities, ring_run.probabilities)


def test_a_rewired_node_keeps_its_prediction_and_its_flip_when_renamed(ring_run):
    rewired = editing.remove_edges(RING, [4, 5])
    for other in ("30", "31", "32"):
        rewired = editing.add_edge(rewired, "5", other)
    before, after = what_if(ring_run, rewired), what_if(ring_run, editing.rename_node(rewired, "5", "five"))
    np.testing.assert_array_equal(after.probabilities, before.probabilities)
    assert "five" in after.flips.index


def test_a_new_node_inherits_nothing_from_an_erased_one_of_the_same_id(ring_run):
    result = what_if(ring_run, editing.add_node(editing.remove_nodes(RING, ["62"]), "62"))
    assert (result.rows[-1], result.run.parts[-1], result.run.preparation.known.classes[-1]) == (-1, -1, -1)
    assert not result.run.preparation.axes[-1].any()
    assert "62" not in result.flips.index


def test_edges_are_the_same_examples_after_a_change_of_direction():
    run = dv.train(dv.sample("relations"), task="edge")
    result = what_if(run, editing.set_directed(run.graph, True))
    assert len(result.flips) == (result.run.predicted != run.predicted).sum()
    np.testing.assert_array_equal(result.run.parts, run.parts)


def test_known_labels_stay_those_of_training(ring_run):
    relabelled = editing.set_label(RING, "node", np.arange(10), "b")
    np.testing.assert_array_equal(what_if(ring_run, relabelled).probabilities, ring_run.probabilities)


def test_flips_are_listed_by_id_and_can_be_explained():
    run = dv.train(planted(signal=2))
    edited = editing.set_cells(editing.remove_nodes(run.graph, ["0"]), "node", np.arange(149), "x1", 9)
    result = what_if(run, edited)
    before, after = run.predictions.drop("0"), result.run.predictions
    assert set(result.flips.index) == set(before.index[before.predicted != after.predicted])
    node, flip = next(result.flips.iterrows())
    assert (flip.before, flip.probability_before) == tuple(before.loc[node, ["predicted", "confidence"]])
    why = result.run.explain(node)
    assert why.for_class == flip.after == "b"
    assert why.probabilities[run.classes.index(flip.before)] == pytest.approx(flip.probability_after, abs=1e-5)


def test_the_edge_task_follows_edges_that_come_and_go():
    run = dv.train(random_graph(6, 20, 60), task="edge", epochs=5)
    result = what_if(run, editing.add_edge(editing.remove_edges(run.graph, [0, 1]), "n0", "new"))
    assert result.probabilities.shape == (59, 2)
    assert result.run.parts[-1] == -1


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda graph: editing.add_feature(graph, "age"), "features have changed"),
        (lambda graph: editing.remove_feature(graph, "x"), "features have changed"),
        (lambda graph: editing.set_label(graph, "node", [0], "d"), "classes have changed"),
    ],
)
def test_other_features_or_classes_need_retraining(edit, message):
    run = dv.train(random_graph(0), epochs=1)
    with pytest.raises(dv.GraphError, match=f"{message}.*Retrain"):
        what_if(run, edit(run.graph))


def test_another_class_column_needs_retraining_though_its_classes_are_the_same():
    graph = planted(30)
    graph = with_columns(graph, other=graph.nodes.frame["class"].to_numpy()[::-1])
    with pytest.raises(dv.GraphError, match='predicts "class"'):
        what_if(dv.train(graph, epochs=1), replace(graph, nodes=replace(graph.nodes, label="other")))
