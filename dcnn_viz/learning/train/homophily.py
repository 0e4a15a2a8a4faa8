"""How often linked nodes share a class."""

from typing import NamedTuple

import numpy as np
from scipy import sparse


class Homophily(NamedTuple):
    share: float  # of the edges between labelled nodes that join equal labels
    chance: float  # the share if the same ends were joined at random

    @property
    def above_chance(self) -> float:
        """1 where every edge joins equal labels, 0 at chance, and negative where neighbours tend to differ."""
        return (self.share - self.chance) / (1 - self.chance) if self.chance < 1 else 0


def linked_pairs(A: sparse.csr_array) -> np.ndarray:
    """2 × M: each pair of distinct linked nodes once, whatever the direction and weight."""
    return np.stack(sparse.triu(A + A.T, k=1).nonzero())


def linked_classes(A: sparse.csr_array, codes: np.ndarray) -> np.ndarray:
    """The two classes of each linked pair whose codes are both known (not -1)."""
    known = np.flatnonzero(codes >= 0)
    return codes[known][linked_pairs(A[known][:, known])]


def homophily(A: sparse.csr_array, codes: np.ndarray) -> Homophily | None:
    """None if no edge joins two labelled nodes."""
    ends = linked_classes(A, codes)
    if not ends.size:
        return None
    return Homophily(float(np.mean(ends[0] == ends[1])), float(np.sum((np.bincount(ends.ravel()) / ends.size) ** 2)))
