import networkx as nx
import numpy as np
import pytest

import dcnn_viz as dv
from dcnn_viz.core.features import spectrum, structure
from dcnn_viz.core.features.structure import KNOWN_LABELS, STRUCTURAL, structural_values
from dcnn_viz.core.settings import Settings
from tests.graphs import random_graph
from tests.learning.graphs import labelled, planted


@pytest.mark.parametrize("directed", [False, True])
def test_counts_equal_those_of_networkx(directed, monkeypatch):
    monkeypatch.setattr(structure, "PRODUCT_CELLS", 20)  # several steps
    edges = random_graph(0, nodes=30, edges=70, directed=directed).edges
    G = nx.empty_graph(30)
    G.add_edges_from(edges.ends.tolist())
    degrees = np.array([len(G[node]) for node in G])
    expected = {
        "degree": np.log1p(degrees),
        "triangles": np.log1p([nx.triangles(G, node) for node in G]),
        "size": np.log([len(nx.node_connected_component(G, node)) for node in G]),
    }
    assert expected["triangles"].any()
    for group, values in expected.items():
        np.testing.assert_allclose(structural_values(edges, group)[:, 0], values, atol=1e-6)
    np.testing.assert_array_equal(structural_values(edges, "degree-bins").argmax(axis=1), degrees.clip(max=6))


def test_the_bounded_solver_agrees_with_the_exact_one(monkeypatch):
    A = planted(600).adjacency
    bounded = spectrum.spectral_coordinates(A, 3)
    monkeypatch.setattr(spectrum, "EXACT_UP_TO", 600)
    exact = spectrum.spectral_coordinates(A, 3)
    np.testing.assert_allclose(bounded @ bounded.T, exact @ exact.T, atol=0.02)  # equal up to a rotation


def test_the_axes_follow_their_formula():
    A = planted(60).adjacency.toarray()
    scale = (A.sum(axis=1) + A.sum() / 60) ** -0.5
    values, vectors = np.linalg.eigh(scale[:, None] * A * scale)
    expected = vectors[:, -4:] * values[-4:] ** 2
    expected /= np.linalg.norm(expected, axis=1, keepdims=True)
    found = spectrum.spectral_coordinates(planted(60).adjacency, 4)
    np.testing.assert_allclose(found @ found.T, expected @ expected.T, atol=1e-5)


def test_diffuse_goes_along_the_edges_whatever_training_is_told():
    graph = random_graph(0, directed=True)
    shown = dv.Diffusion.of(graph, Settings(direction="against", structure=("degree", KNOWN_LABELS)))
    assert (shown.P != dv.Diffusion(graph).P).nnz == 0 < (shown.P != dv.Diffusion(graph, direction="against").P).nnz
    assert shown.feature_names[-1] == "log degree"


SHAPES = {
    "empty": nx.empty_graph(0),
    "one node": nx.empty_graph(1),
    "no edges": nx.empty_graph(500),
    "one edge among many nodes": nx.compose(nx.empty_graph(500), nx.path_graph(2)),
    "pair": nx.path_graph(2),
    "long path": nx.path_graph(5000),
    "star": nx.star_graph(2000),
    "complete": nx.complete_graph(410),
    "small parts": nx.caveman_graph(300, 3),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_values_are_finite_repeatable_and_named(shape):
    G = SHAPES[shape]
    graph = labelled(list(G.edges), [None] * len(G))
    edges = graph.edges
    for group in (STRUCTURAL[name] for name in STRUCTURAL if name != KNOWN_LABELS):
        values = group.values(edges)
        assert values.shape == (len(G), len(group.names(graph)))
        assert np.isfinite(values).all()
        np.testing.assert_array_equal(values, group.values(edges))
