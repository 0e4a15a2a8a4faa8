from dataclasses import replace

import numpy as np
import pytest

import dcnn_viz as dv
from dcnn_viz.core import editing
from dcnn_viz.core.graph import Graph
from tests.graphs import random_graph


def test_a_graph_grows_from_nothing():
    graph = editing.add_edge(editing.add_edge(Graph.empty(), "a", "b"), "b", "c")
    graph = editing.set_label(editing.set_edge_weight(graph, "c", "b", 2.5), "node", [0], "red")
    graph = editing.set_cells(editing.add_feature(graph, "age"), "node", [1], "age", 30)
    assert graph.node_ids == ["a", "b", "c"]
    assert graph.labels == ["red", None, None]
    assert graph.adjacency.toarray().tolist() == [[0, 1, 0], [1, 0, 2.5], [0, 2.5, 0]]
    assert dv.Diffusion(graph, 1).feature("age").tolist() == [[0, 30, 0], [30, 0, 30]]


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("directed", [False, True])
def test_setting_one_weight_changes_one_edge(weighted, directed):
    graph = random_graph(0, 5, 30, directed, weighted)
    for i, j in graph.edges.ends:
        expected = graph.adjacency.toarray()
        expected[i, j] = 7
        expected[j, i] = expected[j, i] if directed else 7
        np.testing.assert_allclose(editing.set_edge_weight(graph, f"n{i}", f"n{j}", 7).adjacency.toarray(), expected)


def test_removing_nodes_keeps_the_other_edges():
    graph = random_graph(1, 9, 30)
    kept = [0, 1, 3, 4, 6, 7, 8]
    smaller = editing.remove_nodes(graph, ["n2", "n5"])
    np.testing.assert_array_equal(smaller.adjacency.toarray(), graph.adjacency.toarray()[np.ix_(kept, kept)])


def test_a_new_node_gets_typical_features_and_no_label():
    graph = random_graph(0)
    new, frame = editing.add_node(graph, "new").nodes.frame.loc["new"], graph.nodes.frame
    assert (new.x, new.flag, new.kind) == (frame.x.median(), frame.flag.median(), frame.kind.mode()[0])
    assert editing.add_node(graph, "new").labels[-1] is None


def test_a_collection_keeps_its_members_apart():
    mutag = dv.sample("mutag")
    ids = np.array(mutag.node_ids)
    with pytest.raises(dv.GraphError, match="different graphs"):
        editing.add_edge(mutag, ids[0], ids[-1])
    assert editing.add_edge(mutag, ids[-1], "new").membership[-1] == 187
    assert len(editing.remove_nodes(mutag, ids[mutag.membership == 3]).members) == 187


def test_positions_do_not_make_a_run_stale_but_edits_do():
    graph = random_graph(0)
    assert replace(graph, positions=np.zeros((9, 2))).fingerprint == graph.fingerprint
    edits = [
        editing.set_weights(graph, [0], [9]),
        editing.set_label(graph, "node", [0], "b"),
        editing.set_directed(graph, True),
        editing.rename_node(graph, "n0", "m"),
        editing.reconnect_edge(graph, 0, "n0", "new"),
    ]
    assert len({each.fingerprint for each in [graph, *edits]}) == 6


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda graph: editing.set_weights(graph, [0], [-1]), "negative"),
        (lambda graph: editing.set_weights(graph, [0], ["inf"]), "must be a number"),
        (lambda graph: editing.set_cells(graph, "node", [0], "x", "many"), "must be a number"),
        (lambda graph: editing.add_node(graph, "n1"), "already"),
        (lambda graph: editing.rename_node(graph, "n0", " "), "needs an id"),
        (lambda graph: editing.add_feature(graph, "x"), "no other column"),
    ],
)
def test_bad_edits_are_refused(edit, message):
    with pytest.raises(dv.GraphError, match=message):
        edit(random_graph(0))
