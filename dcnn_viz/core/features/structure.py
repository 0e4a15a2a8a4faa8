"""The groups of features that come from a graph's edges, and not from its tables."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.features.spectrum import spectral_coordinates
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.table import Edges

SPECTRAL, KNOWN_LABELS = "spectral", "known-labels"
DEGREE_BINS = 6
FEWEST_AXES, MOST_AXES = 4, 64
PRODUCT_CELLS = 4_000_000  # in one step of counting triangles


class Structural(NamedTuple):
    """A group of features. Its names are cheap to list, and its values are computed when first needed."""

    label: str
    meaning: str
    names: Callable[[Graph], tuple[str, ...]]
    values: Callable[[Edges], np.ndarray]
    tied: bool = False  # its values mean nothing on another graph, so a run keeps those that it trained on


def links(edges: Edges) -> sparse.csr_array:
    """A as it would be if the graph were undirected."""
    if not edges.directed:
        return edges.adjacency
    return edges.remember("links", lambda: replace(edges, directed=False).adjacency)


def neighbour_counts(edges: Edges) -> np.ndarray:
    return np.diff(links(edges).indptr)


def _triangles(edges: Edges) -> np.ndarray:
    """How many triangles each node is a corner of."""
    # With each edge pointing to its end of higher degree, no node has many edges out, which bounds the products.
    order = np.argsort(neighbour_counts(edges), kind="stable")
    up = sparse.triu(links(edges)[order][:, order], k=1, format="csr").sign().astype(np.float32)
    down = up.T.tocsr()
    counts = np.zeros(edges.node_count)
    out_degree = np.diff(up.indptr).astype(float)
    work = np.cumsum(up @ out_degree + down @ out_degree)
    for rows in np.split(np.arange(len(work)), np.flatnonzero(np.diff(work // PRODUCT_CELLS)) + 1):
        closing = (up[rows] @ up).multiply(up[rows])  # lowest corner × highest corner
        middle = (down[rows] @ up).multiply(up[rows])  # middle corner × highest corner
        counts[rows] += closing.sum(axis=1) + middle.sum(axis=1)
        counts += closing.sum(axis=0)
    return counts[np.argsort(order)]


def _part_sizes(edges: Edges) -> np.ndarray:
    _, parts = csgraph.connected_components(edges.adjacency, directed=False)
    return np.bincount(parts)[parts]


def _axis_count(edges: Edges) -> int:
    return min(MOST_AXES, max(edges.node_count // 8, FEWEST_AXES))


def _needing_a_split(edges: Edges) -> np.ndarray:
    raise GraphError(f"{KNOWN_LABELS} come from the training part of a split, so only training can use them.")


STRUCTURAL = {
    "degree": Structural(
        "Degree",
        "log(1 + the number of neighbours): how well connected a node is.",
        lambda graph: ("log degree",),
        lambda edges: np.log1p(neighbour_counts(edges))[:, None],
    ),
    "degree-bins": Structural(
        "Exact degree",
        "One 0/1 feature for each small number of neighbours.",
        lambda graph: (*(f"degree = {count}" for count in range(DEGREE_BINS)), f"degree ≥ {DEGREE_BINS}"),
        lambda edges: np.eye(DEGREE_BINS + 1)[np.minimum(neighbour_counts(edges), DEGREE_BINS)],
    ),
    "triangles": Structural(
        "Triangles",
        "log(1 + the number of triangles at a node): how often its neighbours know each other.",
        lambda graph: ("log triangles",),
        lambda edges: np.log1p(_triangles(edges))[:, None],
    ),
    "size": Structural(
        "Size of its part",
        "log(the number of nodes in a node's connected part). Averaging over a graph would otherwise hide its size.",
        lambda graph: ("log part size",),
        lambda edges: np.log(_part_sizes(edges), dtype=np.float32)[:, None],
    ),
    SPECTRAL: Structural(
        "Community axes",
        "Spectral coordinates: nodes of one community get similar values.",
        lambda graph: tuple(f"community axis {axis + 1}" for axis in range(_axis_count(graph.edges))),
        lambda edges: spectral_coordinates(links(edges), _axis_count(edges)),
        tied=True,
    ),
    KNOWN_LABELS: Structural(
        "Known labels",
        "One feature for each class, from the training labels. A node hears those of others, never its own.",
        lambda graph: tuple(f"known label = {name}" for name in graph.nodes.classes),
        _needing_a_split,
        tied=True,
    ),
}


def structural_values(edges: Edges, group: str) -> np.ndarray:
    known = known_structure(edges, {})
    if group not in known:
        known[group] = STRUCTURAL[group].values(edges)
    return known[group]


def known_structure(edges: Edges, store: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """The groups worked out so far. A table that has none yet keeps them in `store`, which equal tables may share."""
    return edges.remember("structure", lambda: store)
