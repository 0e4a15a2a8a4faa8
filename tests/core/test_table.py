from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import dcnn_viz as dv
from dcnn_viz.core import editing
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.table import Edges, Table, class_sort_key
from tests.graphs import random_graph, with_words


def test_ranges_and_numbers_are_ordered_by_value():
    ranges = ["-20 to under -3.5", "-3.5 to under 9", "9 to under 100", "100 to 1e+06"]
    assert sorted(["b", "10", *ranges[::-1], "9", "a"], key=class_sort_key) == [*ranges, "9", "10", "a", "b"]


def triangle(rows, mirrored):
    rows = np.array(rows)
    edges = Edges(frame=pd.DataFrame({"w": rows[:, 2]}), ends=rows[:, :2], node_count=3, weight="w", mirrored=mirrored)
    return Graph(nodes=Table(frame=pd.DataFrame(index=pd.Index(list("abc")))), edges=edges)


ROWS = [(0, 1, 2), (1, 0, 2), (1, 2, 3), (2, 1, 3), (2, 2, 5)]


@pytest.mark.parametrize(
    ("mirrored", "ab", "bc"), [(True, 2, 3), (False, 4, 6), (np.array([True, True, False, False, False]), 2, 6)]
)
def test_rows_add_up_unless_they_are_mirrored(mirrored, ab, bc):
    assert triangle(ROWS, mirrored).adjacency.toarray().tolist() == [[0, ab, 0], [ab, 0, bc], [0, bc, 5]]


@pytest.mark.parametrize("weight", [1, 2, 7])
def test_an_edit_never_decides_again_whether_a_pair_is_one_edge(weight):
    assert editing.set_weights(triangle(ROWS, True), [1], [weight]).adjacency[0, 1] == weight
    assert editing.set_weights(triangle(ROWS, False), [1], [weight]).adjacency[0, 1] == 2 + weight


@pytest.mark.parametrize("normalization", ["random-walk", "lazy-walk"])
def test_the_tiniest_weights_still_give_chances(normalization):
    graph = triangle([(0, 1, 1e-320), (1, 2, 3e-320)], False)
    np.testing.assert_allclose(dv.Diffusion(graph, 1, normalization).P.sum(axis=1), 1)


@pytest.mark.parametrize(
    "edit",
    [
        lambda graph: graph,
        lambda graph: editing.remove_nodes(graph, ["n2"]),
        lambda graph: editing.set_cells(graph, "node", [1, 4], "word 3", 2.5),
        lambda graph: editing.remove_feature(graph, "word 3"),
        lambda graph: editing.add_edge(graph, "n0", "new"),
    ],
)
def test_sparse_columns_behave_as_dense_ones(edit):
    graph = with_words(random_graph(0, 30, 60))
    plain = replace(graph, nodes=replace(graph.nodes, frame=graph.nodes.cells(), sparse=None))
    ours, theirs = dv.Diffusion(edit(graph)), dv.Diffusion(edit(plain))
    assert ours.feature_names == theirs.feature_names
    np.testing.assert_allclose(ours.features(), theirs.features())
    assert (edit(graph).fingerprint == graph.fingerprint) == (edit(graph) is graph)


def test_its_size_counts_caches_apart_whatever_its_columns_are_called():
    edges = Edges(frame=pd.DataFrame({"nbytes": np.ones(1000)}), ends=np.arange(2000), node_count=2000)
    own = edges.own_bytes
    assert own == pytest.approx(1000 * (8 + 8 + 8), rel=0.02)  # the column, the ends and the identities
    assert edges.adjacency.data.nbytes < edges.nbytes - own
    assert edges.own_bytes == own
