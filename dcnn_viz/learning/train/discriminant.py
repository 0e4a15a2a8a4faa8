"""Fisher's linear discriminant, as a quick judge of inputs. One covariance matrix serves every subset of them."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
from scipy import linalg

from dcnn_viz.core.blas import one_blas_thread
from dcnn_viz.core.features.columns import Matrix, dense
from dcnn_viz.learning.results.epochs import merit
from dcnn_viz.learning.results.scores import measure

RIDGE = 10  # added to the scatter, so it matters less with more examples
TEMPERATURES = (1, 2, 4, 8, 16, 64)
MOST_EXAMPLES, MOST_COLUMNS = 1200, 2048  # that `condensed` learns from
KERNEL_RIDGE = 0.4  # times the mean square of an example


class Discriminant:
    def __init__(self, blocks: Mapping[str, np.ndarray], codes: np.ndarray, train_count: int) -> None:
        """Each block is examples × columns. The first `train_count` examples train, and the others validate."""
        X = np.hstack(list(blocks.values()))
        X -= X[:train_count].mean(axis=0)
        self._sources = np.repeat(list(blocks), [block.shape[1] for block in blocks.values()])
        self._validation, self._truth = X[train_count:], codes[train_count:]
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


def condensed(blocks: Sequence[Matrix], classes: np.ndarray) -> np.ndarray:
    """Thousands of columns as one for each class: the predictions of a ridge regression on the liveliest of them.

    `classes` is -1 outside training. Each example that the regression learns from gets the prediction made without it.
    """
    rows = np.flatnonzero(classes >= 0)[:MOST_EXAMPLES]
    energies = [(block * block).sum(axis=0) for block in blocks]
    least = np.sort(np.concatenate(energies))[-MOST_COLUMNS:][0]
    X = np.hstack([dense(block[:, energy >= least]) for block, energy in zip(blocks, energies, strict=True)])
    X -= X[rows].mean(axis=0)
    Y = np.eye(classes.max() + 1, dtype=np.float32)[classes[rows]]
    Y -= Y.mean(axis=0)
    with one_blas_thread():
        learnt = X[rows]
        kernel = learnt @ learnt.T
        size = max(kernel.diagonal().mean(), 1e-6)
        # The constant is an intercept. Without it the centring would give each example's own class away.
        inverse = linalg.inv(
            kernel + size * (1 + KERNEL_RIDGE * np.eye(len(rows), dtype=np.float32)), check_finite=False
        )
        duals = inverse @ Y
        predictions = X @ (learnt.T @ duals)
    predictions[rows] = Y - duals / inverse.diagonal()[:, None]
    return predictions / max(predictions.std(), 1e-6)
