import networkx as nx
import numpy as np
import pytest
from scipy.spatial import KDTree

import dcnn_viz as dv
from dcnn_viz.drawing.layout import layout
from dcnn_viz.drawing.picture import NEIGHBOURHOOD, picture_of
from tests.graphs import random_graph

SHAPES = {
    "star": nx.star_graph(300),
    "path": nx.path_graph(300),
    "clique": nx.complete_graph(30),
    "parts": nx.disjoint_union_all([nx.path_graph(size % 6 + 1) for size in range(80)]),
    "no edges": nx.empty_graph(20),
    "karate": nx.karate_club_graph(),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_no_node_hides_another(shape):
    positions = layout(dv.from_networkx(SHAPES[shape]).adjacency)
    assert KDTree(positions).query(positions, k=2)[0][:, 1].min() > 0.15
    assert np.ptp(positions, axis=0).max() < 2 * len(positions)


def test_linked_nodes_lie_close_on_cora():
    graph = dv.sample("cora")
    positions, (sources, targets) = layout(graph.adjacency), graph.edges.ends.T
    linked = np.linalg.norm(positions[sources] - positions[targets], axis=1)
    random = np.linalg.norm(positions[sources] - positions[np.random.default_rng(0).permutation(targets)], axis=1)
    assert linked.mean() < 0.15 * random.mean()


def test_a_large_graph_is_drawn_as_the_nodes_nearest_to_the_selection():
    graph = random_graph(0, 51_000, 150_000, directed=True)
    picture = picture_of(graph, 7)
    neighbours = graph.edges.ends[(graph.edges.ends == 7).any(axis=1)]
    assert len(picture.rows) == NEIGHBOURHOOD
    assert set(neighbours.ravel()) <= set(picture.rows)
    again = picture_of(picture.pinned(), int(picture.rows[-1]))
    np.testing.assert_array_equal(again.positions, picture.positions)


def test_long_edges_are_thinned_and_short_ones_are_not():
    lattice = dv.from_networkx(nx.convert_node_labels_to_integers(nx.grid_2d_graph(100, 100)))
    assert len(picture_of(lattice).edge_rows) == lattice.edge_count
    tangle = random_graph(0, 1500, 60_000)
    picture = picture_of(tangle)
    assert len(picture.rows) == 1500
    assert picture.is_thinned
    assert set(picture.own_edges(7)[:, 1]) == set(tangle.adjacency[[7]].indices) - {7}


def test_each_wanted_node_is_joined_by_the_end_of_a_shortest_way():
    G = nx.karate_club_graph()
    hops = nx.shortest_path_length(G, 16)
    ends = picture_of(dv.from_networkx(G)).shortest_ways(16, np.array([hops[node] <= 3 for node in G]))
    assert sorted(ends[:, 1]) == [node for node in G if 0 < hops[node] <= 3]
    assert all(G.has_edge(before, node) and hops[before] == hops[node] - 1 for before, node in ends)
