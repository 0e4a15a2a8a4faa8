"""Features worked out from the edges alone, for graphs that bring none."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from dcnn_viz.core.features.spectrum import spectral_coordinates
from dcnn_viz.core.table import Edges

DEGREE_BINS = 6
FEWEST_AXES, MOST_AXES = 4, 64
PRODUCT_CELLS = 4_000_000  # in one step of counting triangles


class Structural(NamedTuple):
    """A group of features. Its names are cheap to list, and its values are computed when first needed."""

    label: str
    meaning: str
    names: Callable[[Edges], tuple[str, ...]]
    values: Callable[[Edges], np.ndarray]
    local: bool = True  # an edit changes the values of the nodes it touches, and of no others
    scaled: bool = False  # the block already has one fitting scale, which standardising each column would undo


def links(edges: Edges) -> sparse.csr_array:
    """A without its directions."""
    A = edges.adjacency
    return edges.remember("links", lambda: sparse.csr_array(A + A.T)) if edges.directed else A


def _degrees(edges: Edges) -> np.ndarray:
    return np.diff(links(edges).indptr)


def _triangles(edges: Edges) -> np.ndarray:
    """How many triangles each node is a corner of."""
    # With each edge pointing to its end of higher degree, no node has many edges out, which bounds the products.
    order = np.argsort(_degrees(edges), kind="stable")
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


STRUCTURAL = {
    "degree": Structural(
        "Degree",
        "log(1 + the number of neighbours): how well connected a node is.",
        lambda edges: ("log degree",),
        lambda edges: np.log1p(_degrees(edges))[:, None],
    ),
    "degree-bins": Structural(
        "Exact degree",
        "One 0/1 feature for each small number of neighbours.",
        lambda edges: (*(f"degree = {count}" for count in range(DEGREE_BINS)), f"degree ≥ {DEGREE_BINS}"),
        lambda edges: np.eye(DEGREE_BINS + 1)[np.minimum(_degrees(edges), DEGREE_BINS)],
    ),
    "triangles": Structural(
        "Triangles",
        "log(1 + the number of triangles at a node): how often its neighbours know each other.",
        lambda edges: ("log triangles",),
        lambda edges: np.log1p(_triangles(edges))[:, None],
    ),
    "size": Structural(
        "Size of its part",
        "log(the number of nodes in a node's connected part). Averaging over a graph would otherwise hide its size.",
        lambda edges: ("log part size",),
        lambda edges: np.log(_part_sizes(edges), dtype=np.float32)[:, None],
        local=False,
    ),
    "spectral": Structural(
        "Community axes",
        "Spectral coordinates: nodes of one community get similar values.",
        lambda edges: tuple(f"community axis {axis + 1}" for axis in range(_axis_count(edges))),
        lambda edges: spectral_coordinates(links(edges), _axis_count(edges)),
        local=False,
        scaled=True,
    ),
}


def structural_values(edges: Edges, group: str) -> np.ndarray:
    return edges.remember(("structure", group), lambda: STRUCTURAL[group].values(edges))
