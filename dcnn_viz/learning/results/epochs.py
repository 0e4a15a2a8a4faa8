"""What a training job reports: its plan, and then the frames of its replay."""

from math import ceil
from typing import NamedTuple

import numpy as np

from dcnn_viz.core.limits import MEGABYTE
from dcnn_viz.core.settings import Settings
from dcnn_viz.learning.model.numpy_network import Weights
from dcnn_viz.learning.train.split import SplitSummary

HISTORY_BYTES = 12 * MEGABYTE
FEWEST_FRAMES = 16  # weights too large to leave room for this many are not kept
EXAMPLE_BYTES = 6  # in one frame: the class, the confidence and a place
LOSS_WEIGHT = 0.5


class Choice(NamedTuple):
    """What was left to validation."""

    offered: tuple[str, ...] = ()  # the structural groups that it tried
    added: tuple[str, ...] = ()  # those that it kept
    direction_tried: bool = False


class Plan(NamedTuple):
    """What is settled before the first epoch."""

    settings: Settings  # with the structure and direction in use
    parts: np.ndarray
    split: SplitSummary
    choice: Choice


class Epoch(NamedTuple):
    """Training figures are means over the epoch's batches, and validation figures are taken at its end."""

    number: int  # 0 is the untrained network
    train_loss: float
    train_accuracy: float
    validation_loss: float | None = None
    validation_accuracy: float | None = None  # of the likeliest class, whatever the threshold
    validation_measure: float | None = None  # see scores.measure
    predicted: np.ndarray | None = None  # uint8 for each example
    confidence: np.ndarray | None = None  # uint8, where 255 is certain
    places: np.ndarray | None = None  # examples × 2, float16, within the unit circle
    weights: Weights | None = None  # float16

    @property
    def merit(self) -> float:
        return merit(self.validation_measure or 0, self.validation_loss or 0)


def merit(measure: float, loss: float) -> float:
    """What stopping and choosing go by. The loss steadies the measure, and keeps the probabilities calibrated."""
    return measure - LOSS_WEIGHT * loss


def corners(class_count: int) -> np.ndarray:
    """C × 2: where on the unit circle each class draws its examples to."""
    angles = np.pi + 2 * np.pi * np.arange(class_count) / class_count
    return np.column_stack([np.cos(angles), -np.sin(angles)])


def weights_fit(weight_count: int) -> bool:
    return 2 * weight_count * FEWEST_FRAMES <= HISTORY_BYTES


def kept_epochs(epochs: int, example_count: int, weight_count: int) -> set[int]:
    """The epochs whose frames fit in HISTORY_BYTES: each early one, when most changes, and then a regular few."""
    frame_bytes = EXAMPLE_BYTES * example_count + 2 * weight_count * weights_fit(weight_count)
    room = HISTORY_BYTES // frame_bytes - 2  # the best and the last come on top
    half = max(room // 2, 1)
    return {*range(half), *range(half, epochs + 1, max(ceil((epochs + 1 - half) / half), 1))}
