"""The methods that a DCNN is compared with. Each learns from the training labels and is tuned on validation."""

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dcnn_viz.core.features.columns import Matrix
from dcnn_viz.core.operators import random_walk, symmetric
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.compare import crf
from dcnn_viz.learning.train.homophily import linked_classes, linked_pairs
from dcnn_viz.learning.train.split import TRAIN, VALIDATION, training_classes

INVERSE_PENALTIES = (0.01, 0.1, 1, 10, 100)
SPREADS, SPREAD_ROUNDS = (0.5, 0.8, 0.95), 30
COUPLINGS = (0.25, 0.5, 1)


@dataclass(frozen=True, eq=False)
class Baselines:
    """Every method returns probabilities, examples × C."""

    task: Task
    own_features: Matrix  # examples × F, scaled and not diffused
    parts: np.ndarray

    @cached_property
    def known(self) -> np.ndarray:
        return training_classes(self.task, self.parts)

    @cached_property
    def one_hot(self) -> np.ndarray:
        return (self.known[:, None] == np.arange(len(self.task.table.classes))).astype(np.float32)

    def majority(self) -> np.ndarray:
        return np.broadcast_to(self.one_hot.sum(axis=0) / self.one_hot.sum(), self.one_hot.shape)

    def features_only(self) -> np.ndarray:
        return self._regression

    def label_propagation(self) -> np.ndarray:
        return self._best(self._propagations())

    def crf(self) -> np.ndarray:
        return self._best(self._fields())

    def _best(self, candidates: Iterable[np.ndarray]) -> np.ndarray:
        rows = self.parts == (VALIDATION if (self.parts == VALIDATION).any() else TRAIN)
        truth = self.task.table.class_codes[rows]
        return max(candidates, key=lambda probabilities: np.mean(probabilities[rows].argmax(axis=1) == truth))

    @cached_property
    def _regression(self) -> np.ndarray:
        if len(np.unique(self.known[self.known >= 0])) < 2:
            return self.majority()
        return self._best(map(self._logistic, INVERSE_PENALTIES))

    def _logistic(self, inverse_penalty: float) -> np.ndarray:
        from sklearn.linear_model import LogisticRegression

        rows = np.flatnonzero(self.known >= 0)
        # A fit that stops short, or has nearly as many classes as examples, is still a candidate for validation.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            model = LogisticRegression(C=inverse_penalty, max_iter=200).fit(self.own_features[rows], self.known[rows])
        probabilities = np.zeros_like(self.one_hot)
        probabilities[:, model.classes_] = model.predict_proba(self.own_features)
        return probabilities

    def _propagations(self) -> Iterator[np.ndarray]:
        """Label spreading (Zhou and others, 2004), and the harmonic method (Zhu and others, 2003).

        NetworkX has both, but for its own graph objects only, and returns no probabilities.
        """
        A, R = self.task.adjacency, self.task.readout.astype(np.float32)
        seeds = R.T @ self.one_hot
        S, P = (operator(A + A.T).astype(np.float32) for operator in (symmetric, random_walk))
        free = 1 - seeds.sum(axis=1, keepdims=True)
        for operator, share in [*((S, spread) for spread in SPREADS), (P, free)]:
            votes = seeds
            for _ in range(SPREAD_ROUNDS):
                votes = share * (operator @ votes) + seeds
            votes = R @ votes + 1e-20 * self.majority()  # where no label arrives, the commonest class wins
            yield votes / votes.sum(axis=1, keepdims=True)

    def _fields(self) -> Iterator[np.ndarray]:
        """The regression gives the unary terms, training nodes are clamped, and their links give the pairwise ones."""
        A, class_count = self.task.graph.adjacency, self.one_hot.shape[1]
        pairs, measured = linked_pairs(A), crf.affinity(linked_classes(A, self.known), class_count)
        unary = np.where(self.known[:, None] >= 0, self.one_hot, self._regression)
        yield unary
        for affinity in (measured, np.exp(2 * np.eye(class_count))):
            for coupling in COUPLINGS:
                yield crf.marginals(pairs, unary, affinity**coupling)
