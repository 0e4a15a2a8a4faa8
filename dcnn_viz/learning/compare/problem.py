"""What a baseline is given: one split of a task, of whose labels it may learn from the training ones only."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from dcnn_viz.core.features.columns import Matrix
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.model.preparing import own_features
from dcnn_viz.learning.results.scores import choose_threshold, measure
from dcnn_viz.learning.train.split import TRAIN, VALIDATION, training_classes

LEAST_GAIN = 0.002


@dataclass(frozen=True, eq=False)
class Problem:
    task: Task
    parts: np.ndarray
    answers: dict[str, np.ndarray] = field(default_factory=dict)  # the probabilities of the methods tried so far

    @cached_property
    def own_features(self) -> Matrix:
        """The table's own columns, scaled as for the DCNN: examples × F, where F may be 0."""
        features = own_features(self.task)
        return features[:, np.flatnonzero((features != 0).sum(axis=0))]  # another table's columns are all 0

    @property
    def has_features(self) -> bool:
        return self.own_features.shape[1] > 0

    @cached_property
    def known(self) -> np.ndarray:
        return training_classes(self.task, self.parts)

    @cached_property
    def one_hot(self) -> np.ndarray:
        return (self.known[:, None] == np.arange(len(self.task.table.classes))).astype(np.float32)

    @property
    def class_shares(self) -> np.ndarray:
        """The training labels' shares of the classes, as every example's probabilities."""
        return np.broadcast_to(self.one_hot.sum(axis=0) / self.one_hot.sum(), self.one_hot.shape)

    @cached_property
    def _judged(self) -> np.ndarray:
        return np.flatnonzero(self.parts == (VALIDATION if (self.parts == VALIDATION).any() else TRAIN))

    def merit(self, probabilities: np.ndarray) -> float:
        """What tuning goes by: the measure on the validation examples."""
        return measure(self.task.table.class_codes[self._judged], probabilities[self._judged])

    def threshold(self, probabilities: np.ndarray) -> float | None:
        return choose_threshold(self.task.table.class_codes[self._judged], probabilities[self._judged])

    def while_improving(self, stages: Iterable[np.ndarray], patience: int) -> Iterator[np.ndarray]:
        """Early stopping: the stages of one fit, until `patience` in a row bring next to no gain."""
        best, waited = -np.inf, 0
        for probabilities in stages:
            yield probabilities
            merit = self.merit(probabilities)
            best, waited = (merit, 0) if merit > best + LEAST_GAIN else (best, waited + 1)
            if waited == patience:
                return
