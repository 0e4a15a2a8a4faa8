"""What the page draws of an epoch."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dcnn_viz.core.blas import one_blas_thread
from dcnn_viz.core.features.columns import Matrix
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.model.numpy_network import Weights
from dcnn_viz.learning.results.epochs import Epoch, corners, weights_fit
from dcnn_viz.learning.results.scores import confidence_in, decide
from dcnn_viz.learning.results.trained import suggest_threshold

CLOUD = 0.25  # its radius


@dataclass(frozen=True, eq=False)
class Framer:
    task: Task
    by_hop: Sequence[Matrix]
    parts: np.ndarray

    def frame(self, epoch: Epoch, weights: Weights) -> Epoch:
        """Each example starts in a cloud, and its probabilities draw it toward the corners of the classes."""
        probabilities, threshold = weights.probabilities(self.by_hop), self.task.settings.threshold
        if threshold is None:
            threshold = suggest_threshold(self.task, probabilities, self.parts)
        predicted = decide(probabilities, threshold)
        places = CLOUD * self._cloud + (1 - CLOUD) * probabilities @ corners(probabilities.shape[1])
        return epoch._replace(
            predicted=predicted.astype(np.uint8),
            confidence=np.rint(255 * confidence_in(predicted, probabilities)).astype(np.uint8),
            places=places.astype(np.float16),
            weights=Weights(*(each.astype(np.float16) for each in weights)) if weights_fit(weights.size) else None,
        )

    @cached_property
    def _cloud(self) -> np.ndarray:
        """The two main directions of the last hop's input, by rank so that they fill a disc."""
        ranks = _main_directions(self.by_hop[-1]).argsort(axis=0, kind="stable").argsort(axis=0)
        square = (2 * ranks + 1) / len(ranks) - 1
        return square * np.sqrt(1 - square[:, ::-1] ** 2 / 2)


def _main_directions(X: Matrix) -> np.ndarray:
    """The centred X along its two main directions, by a few rounds of power iteration. It may have only one."""
    mean = X.mean(axis=0)
    along = np.random.default_rng(0).standard_normal((X.shape[0], 2), np.float32)
    with one_blas_thread():
        for _ in range(4):
            directions = X.T @ (along - along.mean(axis=0))
            along = np.linalg.qr(X @ directions - mean @ directions).Q
    return along
