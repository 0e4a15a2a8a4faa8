"""Diffusion on a graph (Atwood and Towsley, "Diffusion-Convolutional Neural Networks", 2016).

    K[i, h, j]  = (P^h)[i, j]                  how strongly node i hears node j after h hops
    PX[i, h, f] = Σ_j K[i, h, j] · X[j, f]     feature f as node i hears it after h hops

K has N × (H+1) × N entries, so it is never built whole: everything here is H sparse products.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.features.columns import Matrix
from dcnn_viz.core.features.structure import KNOWN_LABELS
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.settings import Settings
from dcnn_viz.core.tasks import Task, position_of


def diffuse(P: sparse.sparray, X: Matrix, hops: int) -> Iterator[Matrix]:
    """Yield X, P·X, P²·X, … up to P^hops·X."""
    yield X
    for _ in range(hops):
        if isinstance(X, sparse.sparray) and X.nnz > 0.06 * X.shape[0] * X.shape[1]:
            X = X.toarray()  # each hop fills X in, and past this point the dense product is the faster one
        X = P @ X
        yield X


class Diffusion:
    """K and P·X of a graph, on raw feature values. Rows are in the order of `graph.node_ids`.

    Further keywords are settings, such as `task="edge"`, which appends a row for each edge.
    """

    def __init__(self, graph: Graph, hops: int = 2, normalization: str = "random-walk", **settings: Any) -> None:
        self.task = Task(graph, Settings.of(hops=hops, normalization=normalization, **settings))
        self.hops = self.task.settings.hops
        if KNOWN_LABELS in (self.task.settings.structure or ()):
            raise GraphError(f"A Diffusion has no split, so it has no {KNOWN_LABELS}. Only train and compare use them.")

    @classmethod
    def of(cls, graph: Graph, settings: Settings) -> "Diffusion":
        """What there is to see before any training: along the edges, and without known labels."""
        groups = settings.structure and tuple(group for group in settings.structure if group != KNOWN_LABELS)
        return cls(graph, **vars(replace(settings, structure=groups, direction=None)))

    @property
    def P(self) -> sparse.csr_array:
        return self.task.P

    @property
    def feature_names(self) -> tuple[str, ...]:
        return self.task.feature_names

    def kernel(self, node: str) -> np.ndarray:
        """K[node], of shape (H+1, N)."""
        start = np.zeros(self.task.row_count)
        start[position_of(node, self.task.row_ids, "node")] = 1
        return self.kernel_from(start)

    def kernel_from(self, start: np.ndarray) -> np.ndarray:
        """start · P^h for each hop: the kernel of any mix of nodes, such as a pooled graph."""
        return np.stack(list(diffuse(self.P.T, start, self.hops)))

    def feature(self, name: str) -> np.ndarray:
        """PX[:, :, f] for one feature, of shape (H+1, N)."""
        if name not in self.feature_names:
            raise GraphError(f'There is no feature "{name}". Choose one of feature_names.')
        return np.stack(list(diffuse(self.P, self.task.column(self.feature_names.index(name)), self.hops)))

    def features(self) -> np.ndarray:
        """All of PX, of shape (N, H+1, F)."""
        X = self.task.X
        PX = np.empty((self.hops + 1, *X.shape))
        for hop, values in enumerate(diffuse(self.P, X, self.hops)):
            if isinstance(values, np.ndarray):
                PX[hop] = values
            else:
                values.toarray(out=PX[hop])  # in place, which halves the time
        return PX.transpose(1, 0, 2)
