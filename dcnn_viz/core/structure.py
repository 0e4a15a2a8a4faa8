"""Features worked out from the edges alone, for graphs that bring none."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from dcnn_viz.core.table import Edges

DEGREE_BINS = 6


class Structural(NamedTuple):
    """A group of features. Its names are cheap to list, and its values are computed when first needed."""

    label: str
    meaning: str
    names: Callable[[Edges], tuple[str, ...]]
    values: Callable[[Edges], np.ndarray]


def _degrees(edges: Edges) -> np.ndarray:
    return np.diff((edges.adjacency + edges.adjacency.T).tocsr().indptr)


def _spectral_count(edges: Edges) -> int:
    return min(64, max(edges.node_count // 8, 4))


def _spectral(edges: Edges) -> np.ndarray:
    A = edges.adjacency + edges.adjacency.T
    degree = A.sum(axis=1)
    scale = 1 / np.sqrt(np.maximum(degree + degree.mean(), 1e-12))[:, None]
    count = _spectral_count(edges)
    basis = np.random.default_rng(0).normal(size=(edges.node_count, count))
    for _ in range(30):
        basis = np.linalg.qr(basis + scale * (A @ (scale * basis)))[0]
    return np.pad(basis, ((0, 0), (0, count - basis.shape[1])))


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
    "spectral": Structural(
        "Community axes",
        "Spectral coordinates: nodes of one community get similar values.",
        lambda edges: tuple(f"community axis {axis + 1}" for axis in range(_spectral_count(edges))),
        _spectral,
    ),
}


def structural_values(edges: Edges, group: str) -> np.ndarray:
    return edges.remember(("structure", group), lambda: STRUCTURAL[group].values(edges))
