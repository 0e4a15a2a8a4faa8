"""The frames of a run's replay."""

from math import ceil
from typing import NamedTuple

import numpy as np

from dcnn_viz.core.limits import MEGABYTE

HISTORY_BYTES = 12 * MEGABYTE


class Epoch(NamedTuple):
    """Training figures are means over the epoch's batches, and validation figures are taken at its end."""

    number: int  # 0 is the untrained network
    train_loss: float
    train_accuracy: float
    validation_loss: float | None = None
    validation_accuracy: float | None = None
    predicted: np.ndarray | None = None  # uint8 for each example
    confidence: np.ndarray | None = None  # uint8, where 255 is certain
    Wc: np.ndarray | None = None  # float16

    @property
    def merit(self) -> float:
        """What every choice goes by: validation accuracy, and among near equals the lower loss."""
        return (self.validation_accuracy or 0) - 0.05 * (self.validation_loss or 0)

    def pictured(self, probabilities: np.ndarray, Wc: np.ndarray) -> "Epoch":
        """With what the page draws."""
        return self._replace(
            predicted=probabilities.argmax(axis=1).astype(np.uint8),
            confidence=np.rint(255 * probabilities.max(axis=1)).astype(np.uint8),
            Wc=Wc.astype(np.float16),
        )


def kept_epochs(epochs: int, example_count: int, weight_count: int) -> set[int]:
    """The epochs whose frames fit in HISTORY_BYTES: each early one, when most changes, and then a regular few."""
    room = HISTORY_BYTES // (2 * example_count + 2 * weight_count) - 2  # the best and the last come on top
    half = max(room // 2, 1)
    return {*range(half), *range(half, epochs + 1, max(ceil((epochs + 1 - half) / half), 1))}
