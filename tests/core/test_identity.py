from dataclasses import replace

import numpy as np

from dcnn_viz.core import editing
from dcnn_viz.core.identity import inherited
from tests.graphs import random_graph


def test_identities_survive_a_rename_a_turn_and_a_removal():
    graph = random_graph(0)
    edited = editing.set_directed(editing.rename_node(editing.remove_nodes(graph, ["n1"]), "n2", "n1"), True)
    assert edited.nodes.rows_in(graph.nodes).tolist() == [0, *range(2, 9)]
    assert edited.edges.rows_in(graph.edges).tolist() == np.flatnonzero((graph.edges.ends != 1).all(axis=1)).tolist()


def test_an_identity_is_never_used_again():
    graph = editing.add_edge(random_graph(0), "n0", "last")
    again = editing.add_edge(editing.remove_nodes(graph, ["last"]), "n0", "last")
    assert again.nodes.rows_in(graph.nodes).tolist() == [*range(9), -1]
    assert again.edges.rows_in(graph.edges).tolist() == [*range(14), -1]


def test_graphs_that_share_ids_share_no_identity_until_one_inherits():
    graph, other = random_graph(0), random_graph(0)
    assert (other.nodes.rows_in(graph.nodes) == -1).all()
    other = editing.add_edge(editing.remove_edges(other, [0]), "n3", "new")
    other = inherited(replace(other, edges=replace(other.edges, ends=other.edges.ends[:, ::-1])), graph)
    assert other.nodes.rows_in(graph.nodes).tolist() == [*range(9), -1]
    rows = other.edges.rows_in(graph.edges)
    assert rows[-1] == -1
    assert len(set(rows)) == len(rows)
    np.testing.assert_array_equal(np.sort(graph.edges.ends[rows[:-1]]), np.sort(other.edges.ends[:-1]))
