import itertools
import tracemalloc
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import dcnn_viz as dv
from dcnn_viz.core.arithmetic import as_fraction, heaviest_walks, largest_terms
from dcnn_viz.core.settings import RULES
from dcnn_viz.core.table import Table
from tests.graphs import random_graph

NORMALIZATIONS = RULES["normalization"].options
WORKED_P = [
    [0, 1 / 4, 0, 1 / 4, 0],
    [1 / 3, 0, 0, 1 / 4, 1 / 2],
    [0, 0, 0, 1 / 4, 0],
    [1 / 3, 1 / 4, 1 / 2, 0, 0],
    [0, 1 / 4, 0, 0, 0],
]
WORKED_PX = [
    [[2, 0], [1.25, 2.5], [2.14583333, 1.125]],
    [[0, 4], [6.41666667, 3], [0.95833333, 1.70833333]],
    [[3, 1], [1.25, 1.5], [0.54166667, 0.375]],
    [[5, 6], [2.16666667, 1.5], [2.64583333, 2.33333333]],
    [[9, 3], [0, 1], [1.60416667, 0.75]],
]


def dense_A(graph):
    count = len(graph.nodes)
    listed = np.zeros((count, count))
    for (i, j), weight in zip(graph.edges.ends, graph.edges.weights, strict=True):
        listed[i, j] += weight
    A = listed if graph.directed else np.where(listed == listed.T, listed, listed + listed.T)
    return A if graph.edges.weight else np.sign(A)


def dense_K(A, normalization, hops):
    count = len(A)
    P = np.zeros((count, count))
    for i, j in itertools.product(range(count), repeat=2):
        if normalization == "random-walk":
            P[i, j] = A[i, j] / A[i].sum() if A[i].any() else i == j
        elif normalization == "lazy-walk":
            P[i, j] = ((i == j) + (A[i, j] / A[i].sum() if A[i].any() else i == j)) / 2
        elif normalization == "degree-plus-one":
            P[i, j] = A[i, j] / (A[:, j].sum() + 1)
        else:
            P[i, j] = (A[i, j] + (i == j)) / np.sqrt((A[i].sum() + 1) * (A[j].sum() + 1))
    return np.stack([np.linalg.matrix_power(P, hop) for hop in range(hops + 1)], axis=1)


def dense_X(graph):
    frame = graph.nodes.frame
    return np.column_stack([frame.x, frame.flag, frame.kind == "p", frame.kind == "q"]).astype(float)


def test_worked_example():
    diffusion = dv.Diffusion(dv.sample("worked-example"), hops=2, normalization="degree-plus-one")
    P = np.array(WORKED_P)
    for node in range(5):
        np.testing.assert_allclose(diffusion.kernel(str(node)), [np.eye(5)[node], P[node], P[node] @ P], atol=1e-6)
    np.testing.assert_allclose(diffusion.features(), WORKED_PX, atol=1e-6)


@pytest.mark.parametrize("normalization", NORMALIZATIONS)
@pytest.mark.parametrize(("directed", "weighted"), list(itertools.product([False, True], repeat=2)))
@pytest.mark.parametrize("seed", range(4))
def test_equals_a_dense_calculation(seed, directed, weighted, normalization):
    graph = random_graph(seed, 12, 6 + 8 * seed, directed, weighted)
    diffusion = dv.Diffusion(graph, 4, normalization)
    K = dense_K(dense_A(graph), normalization, 4)
    np.testing.assert_allclose([diffusion.kernel(node) for node in graph.node_ids], K, atol=1e-12)
    np.testing.assert_allclose(diffusion.features(), K @ dense_X(graph), atol=1e-12)
    np.testing.assert_allclose(diffusion.feature("flag"), (K @ dense_X(graph))[:, :, 1].T, atol=1e-12)


@pytest.mark.parametrize("directed", [False, True])
def test_edges_become_nodes(directed):
    graph = random_graph(1, directed=directed)
    B = np.zeros((14, 9))
    for row, ends in enumerate(graph.edges.ends):
        B[row, ends] = 1
    K = dense_K(np.block([[np.sign(dense_A(graph)), B.T], [B, np.zeros((14, 14))]]), "random-walk", 3)
    X = np.block([[dense_X(graph), np.zeros((9, 1))], [np.zeros((14, 4)), graph.edges.frame[["hours"]].to_numpy()]])
    for settings, rows in (({"task": "edge"}, slice(9, None)), ({"edge_features": True}, slice(9))):
        diffusion = dv.Diffusion(graph, 3, structure=(), **settings)
        examples = np.einsum("er,rhf->ehf", diffusion.task.readout.toarray(), diffusion.features())
        np.testing.assert_allclose(examples, (K @ X)[rows], atol=1e-12)
        assert diffusion.task.row_ids.is_unique


@pytest.mark.parametrize(("pooling", "pool"), [("mean", np.mean), ("sum", np.sum)])
def test_a_collection_pools_each_graph_by_itself(pooling, pool):
    graph = random_graph(2, 10, 20)
    membership = np.repeat([0, 1], [4, 6])
    inside = membership[graph.edges.ends[:, 0]] == membership[graph.edges.ends[:, 1]]
    graph = replace(
        graph,
        edges=replace(graph.edges, frame=graph.edges.frame[inside], ends=graph.edges.ends[inside]),
        members=Table(frame=pd.DataFrame(index=["g", "h"])),
        membership=membership,
    )
    diffusion = dv.Diffusion(graph, 2, pooling=pooling, structure=())
    examples = np.einsum("er,rhf->ehf", diffusion.task.readout.toarray(), diffusion.features())
    for member, rows in enumerate((slice(4), slice(4, None))):
        alone = dense_K(dense_A(graph)[rows, rows], "random-walk", 2) @ dense_X(graph)[rows]
        np.testing.assert_allclose(examples[member], pool(alone, axis=0), atol=1e-12)


def test_reordering_the_nodes_only_permutes_the_results():
    graph, order = random_graph(3), np.random.default_rng(0).permutation(9)
    edges = replace(graph.edges, ends=np.argsort(order)[graph.edges.ends])
    shuffled = replace(graph, nodes=replace(graph.nodes, frame=graph.nodes.frame.iloc[order]), edges=edges)
    np.testing.assert_allclose(dv.Diffusion(shuffled).features(), dv.Diffusion(graph).features()[order])
    np.testing.assert_allclose(dv.Diffusion(shuffled).kernel("n4"), dv.Diffusion(graph).kernel("n4")[:, order])


def test_nothing_of_size_n_by_n_is_built():
    graph = random_graph(0, 20_000, 60_000)
    tracemalloc.start()
    diffusion = dv.Diffusion(graph, 5)
    diffusion.kernel("n0"), diffusion.features()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000**2 / 10


@pytest.mark.parametrize("seed", range(5))
def test_heaviest_walks_equal_brute_force(seed):
    diffusion = dv.Diffusion(random_graph(seed, 6, 16, directed=seed % 2 == 0))
    P = diffusion.P.toarray()
    for hops, end in itertools.product(range(5), range(6)):
        paths = [(0, *path) for path in itertools.product(range(6), repeat=hops) if (0, *path)[-1] == end]
        weights = sorted((np.prod([P[step] for step in itertools.pairwise(path)]) for path in paths), reverse=True)
        walks = heaviest_walks(diffusion.P, 0, end, hops, 3)
        np.testing.assert_allclose([walk.weight for walk in walks], [weight for weight in weights[:3] if weight])
        assert all(walk.steps == tuple(P[step] for step in itertools.pairwise(walk.nodes)) for walk in walks)


def test_fractions_are_shown_only_when_exact():
    assert [as_fraction(value) for value in (1 / 3, 5 / 12, 2.0, 0.123456, 1e-9)] == [
        "⅓",
        "5/12",
        "2",
        "0.1235",
        "1e−09",
    ]


@pytest.mark.parametrize("bad", [{"hops": 21}, {"hops": -1}, {"hops": 1.5}, {"normalization": "other"}])
def test_bad_settings_are_refused(bad):
    with pytest.raises(dv.GraphError, match=next(iter(bad))):
        dv.Diffusion(dv.sample("karate"), **bad)


@pytest.mark.parametrize(("reached", "shown", "others"), [(5, 5, 0), (6, 6, 0), (7, 5, 2)])
def test_a_sum_never_hides_just_one_term(reached, shown, others):
    nodes, rest = largest_terms(np.ones(reached), np.arange(reached), 5)
    assert (nodes.tolist(), rest) == (list(range(reached - shown, reached)), others)
