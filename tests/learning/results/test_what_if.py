import numpy as np
import pytest

import dcnn_viz as dv
from dcnn_viz.core import editing
from dcnn_viz.learning.results.what_if import what_if
from tests.graphs import random_graph
from tests.learning.graphs import labelled, planted

RING = labelled([(node, (node + 1) % 63) for node in range(63)], np.repeat(list("abc"), 21))


@pytest.fixture(scope="module")
def ring_run():
    """A ring's eigenvalues come in pairs, so its spectral coordinates would rotate freely if recomputed."""
    return dv.train(RING, structure=("degree", "triangles", "size", "spectral"))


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
    coordinates = what_if(ring_run, edited).run.preparation.coordinates["spectral"]
    np.testing.assert_allclose(coordinates[63:65], coordinates[[10, 10]])
    assert not coordinates[65].any()


def test_renaming_a_node_changes_nothing(ring_run):
    renamed = editing.rename_node(RING, "5", "five")
    np.testing.assert_array_equal(what_if(ring_run, renamed).probabilities, ring_run.probabilities)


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
        (lambda graph: editing.set_cells(graph, "node", [0], "kind", "r"), "features have changed"),
        (lambda graph: editing.set_label(graph, "node", [0], "d"), "classes have changed"),
    ],
)
def test_other_features_or_classes_need_retraining(edit, message):
    run = dv.train(random_graph(0), epochs=1)
    with pytest.raises(dv.GraphError, match=f"{message}.*Retrain"):
        what_if(run, edit(run.graph))
