"""What the page draws of an epoch."""

from collections import deque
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
from dcnn_viz.learning.results.trained import Trained, suggest_threshold

CLOUD = 0.25  # its radius


@dataclass(frozen=True, eq=False)
class Framer:
    task: Task
    by_hop: Sequence[Matrix]
    parts: np.ndarray

    def frame(self, epoch: Epoch, weights: Weights) -> Epoch:
        probabilities, threshold = weights.probabilities(self.by_hop), self.task.settings.threshold
        if threshold is None:
            threshold = suggest_threshold(self.task, probabilities, self.parts)
        predicted = decide(probabilities, threshold)
        return epoch._replace(
            predicted=predicted.astype(np.uint8),
            confidence=np.rint(255 * confidence_in(predicted, probabilities)).astype(np.uint8),
            places=_places(self._cloud, probabilities).astype(np.float16),
            weights=Weights(*(each.astype(np.float16) for each in weights)) if weights_fit(weights.size) else None,
        )

    @cached_property
    def _cloud(self) -> np.ndarray:
        return _cloud(self.by_hop[-1])


def final_places(run: Trained) -> np.ndarray:
    """Examples × 2, also for a graph that the run has no frames of."""
    [last_hop] = deque(run.inputs.by_hop(), maxlen=1)
    return _places(_cloud(last_hop), run.probabilities)


def _places(cloud: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """Each example starts in a cloud, and its probabilities draw it toward the corners of the classes."""
    return CLOUD * cloud + (1 - CLOUD) * probabilities @ corners(probabilities.shape[1])


def _cloud(last_hop: Matrix) -> np.ndarray:
    """The two main directions of the last hop's input, by rank so that they fill a disc."""
    ranks = _main_directions(last_hop).argsort(axis=0, kind="stable").argsort(axis=0)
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
