"""The training labels as features: a column for each class, centred, and 0 on every other node.

A node must never hear its own label. Taking out the walks that return is not enough, since "all labels but mine" can
give mine away: on a star it is a constant minus mine. So the training nodes are dealt into folds, and each hears the
labels of the other folds alone. Every other node hears them all.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from dcnn_viz.core.diffusion import diffuse

FOLDS = 5
NO_FOLD = -1


class KnownLabels(NamedTuple):
    classes: np.ndarray  # of each training node, and -1 for all others
    folds: np.ndarray  # likewise
    shares: np.ndarray  # (FOLDS + 1, C): of each class, among the labels that each fold hears, and last among all

    @classmethod
    def dealt(cls, classes: np.ndarray, class_count: int, seed: int) -> "KnownLabels":
        """The folds do not depend on the classes, so a node's own label changes nothing that it hears."""
        rows = np.random.default_rng(seed).permutation(np.flatnonzero(classes >= 0))
        folds = np.full(len(classes), NO_FOLD, np.int8)
        folds[rows] = np.arange(len(rows)) % FOLDS
        return cls.of(classes, folds, class_count)

    @classmethod
    def of(cls, classes: np.ndarray, folds: np.ndarray, class_count: int) -> "KnownLabels":
        rows = np.flatnonzero(classes >= 0)
        counts = np.zeros((FOLDS + 1, class_count))
        np.add.at(counts, (folds[rows], classes[rows]), 1)
        heard = counts.sum(axis=0) - counts
        return cls(classes.astype(np.int16), folds, heard / np.maximum(heard.sum(axis=1, keepdims=True), 1))

    def values(self, fold: int, rows: np.ndarray) -> np.ndarray:
        """The features of some nodes, as the nodes of one fold hear them."""
        shares = self.shares[fold]
        by_class = np.vstack([np.eye(len(shares)) - shares, np.zeros(len(shares))], dtype=np.float32)
        if fold != NO_FOLD:
            by_class *= FOLDS / (FOLDS - 1)  # as loud on average as all the folds together
        return by_class[np.where(self.folds[rows] == fold, -1, self.classes[rows])]

    def diffused(self, P: sparse.csr_array, hops: int) -> list[np.ndarray]:
        """P^h · values for each hop, each node with the values of its own fold. Hop 0 is all zeros."""
        silence = np.zeros((P.shape[0], self.shares.shape[1]), np.float32)
        if not hops:
            return [silence]
        lenders = np.flatnonzero(self.classes >= 0)
        first_step = P[:, lenders]  # every other row is 0
        heard = list(diffuse(P, first_step @ self.values(NO_FOLD, lenders), hops - 1))
        for fold in range(FOLDS):
            rows, near = np.flatnonzero(self.folds == fold), first_step @ self.values(fold, lenders)
            heard[0][rows] = near[rows]
            last_step, earlier = P[rows], diffuse(P, near, hops)
            for values in heard[1:]:
                values[rows] = last_step @ next(earlier)
        return [silence, *heard]
