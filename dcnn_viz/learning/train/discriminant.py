"""Fisher's linear discriminant, as a quick judge of inputs. One covariance matrix serves every subset of them."""

from collections.abc import Collection, Mapping

import numpy as np
from scipy import linalg

from dcnn_viz.core.blas import one_blas_thread
from dcnn_viz.learning.results.epochs import merit
from dcnn_viz.learning.results.scores import measure

RIDGE = 10  # added to the scatter, so it matters less with more examples
TEMPERATURES = (1, 2, 4, 8, 16, 64)


class Discriminant:
    def __init__(self, blocks: Mapping[str, np.ndarray], codes: np.ndarray, train_count: int) -> None:
        """Each block is examples × columns. The first `train_count` examples train, and the others validate."""
        X = np.hstack(list(blocks.values()))
        X -= X[:train_count].mean(axis=0)
        self._sources = np.repeat(list(blocks), [block.shape[1] for block in blocks.values()])
        self._validation, self._truth = X[train_count:], codes[train_count:]
        self.validation_count = len(self._truth)
        members = np.eye(codes.max() + 1, dtype=np.float32)[codes[:train_count]]
        counts = members.sum(axis=0)
        with one_blas_thread():
            self._means = members.T @ X[:train_count] / np.maximum(counts, 1)[:, None]
            within = X[:train_count] - self._means[codes[:train_count]]
            self._covariance = (within.T @ within + RIDGE * np.eye(X.shape[1])) / train_count
        self._log_shares = np.log(counts + 0.5)

    def merit_without(self, sources: Collection[str]) -> float:
        """On validation, from all blocks but some."""
        used = np.flatnonzero(~np.isin(self._sources, list(sources)))
        directions = np.zeros_like(self._means)
        with one_blas_thread():
            factor = linalg.cho_factor(self._covariance[used][:, used], check_finite=False)
            directions[:, used] = linalg.cho_solve(factor, self._means[:, used].T, check_finite=False).T
            evidence = directions @ self._validation.T - (directions * self._means).sum(axis=1, keepdims=True) / 2
        # A discriminant is too sure of itself, so the evidence is cooled for as long as that lowers the loss.
        loss, probabilities = np.inf, evidence
        for temperature in TEMPERATURES:
            scores = evidence / temperature + self._log_shares[:, None]
            scores -= scores.max(axis=0)
            odds = np.exp(scores)
            totals = odds.sum(axis=0)
            cooled = np.mean(np.log(totals) - scores[self._truth, np.arange(len(totals))])
            if cooled >= loss:
                break
            loss, probabilities = cooled, odds / totals
        return merit(measure(self._truth, probabilities.T), float(loss))
