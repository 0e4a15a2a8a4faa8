"""A finished training run, in NumPy alone."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from dcnn_viz.core.graph import Graph
from dcnn_viz.core.settings import Settings
from dcnn_viz.core.table import PARTS
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.model.inputs import Inputs, Preparation, gather
from dcnn_viz.learning.model.numpy_network import Weights
from dcnn_viz.learning.results import stored
from dcnn_viz.learning.results.epochs import Epoch
from dcnn_viz.learning.results.explanation import Explanation, explain
from dcnn_viz.learning.train.split import TEST, TRAIN


def named(codes: np.ndarray, names: tuple[str, ...]) -> pd.api.extensions.ExtensionArray:
    """The name at each position, and a gap at -1."""
    return pd.array(names, dtype="str").take(codes, allow_fill=True)


def prediction_table(task: Task, probabilities: np.ndarray, parts: np.ndarray) -> pd.DataFrame:
    columns = {
        "predicted": named(probabilities.argmax(axis=1), task.table.classes),
        "confidence": probabilities.max(axis=1),
        "label": named(task.table.class_codes, task.table.classes),
        "split": named(parts, PARTS),
    }
    return pd.DataFrame(columns, index=task.example_ids.rename("id"))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Run:
    graph: Graph
    settings: Settings  # as asked; `task.settings` also names the structural features that were chosen
    preparation: Preparation
    feature_names: tuple[str, ...]
    weights: Weights
    probabilities: np.ndarray  # examples × C, in the order of task.example_ids
    parts: np.ndarray  # each example's position in PARTS, or -1 where it has no label
    history: tuple[Epoch, ...]
    best_epoch: int  # the one whose weights these are
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        part = "train" if self.test_accuracy is None else "test"
        return "<Run on {!r}, hops={}: {} of {} {} examples right>".format(
            self.graph.title, self.settings.hops, *self.score(part), part
        )

    def __getstate__(self) -> dict[str, Any]:
        """Leave the caches behind when a run crosses to or from the worker."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @cached_property
    def task(self) -> Task:
        return Task(self.graph, replace(self.settings, structure=self.preparation.structure))

    @cached_property
    def inputs(self) -> Inputs:
        return Inputs(self.task, self.preparation)

    @property
    def classes(self) -> tuple[str, ...]:
        return self.task.table.classes

    @property
    def Wc(self) -> np.ndarray:
        return self.weights.Wc

    @property
    def Wd(self) -> np.ndarray:
        return self.weights.Wd

    @property
    def bias(self) -> np.ndarray:
        return self.weights.bias

    @property
    def nbytes(self) -> int:
        """The memory held, apart from the graph."""
        arrays = [*self.weights, self.probabilities, self.parts, *self.preparation.coordinates.values()]
        arrays += [value for epoch in self.history for value in epoch if isinstance(value, np.ndarray)]
        return sum(array.nbytes for array in arrays)

    @cached_property
    def predicted(self) -> np.ndarray:
        """Each example's likeliest class, as a position in `classes`."""
        return self.probabilities.argmax(axis=1)

    @property
    def predictions(self) -> pd.DataFrame:
        """By id: predicted, confidence, label and split."""
        return prediction_table(self.task, self.probabilities, self.parts)

    @property
    def split(self) -> pd.Series:
        """The part of each labelled example, by id."""
        return self.predictions["split"].dropna()

    def score(self, part: str) -> tuple[int, int]:
        """How many examples of a part are right, and how many it has."""
        right = (self.predicted == self.task.table.class_codes)[self.parts == PARTS.index(part)]
        return int(right.sum()), len(right)

    @property
    def test_accuracy(self) -> float | None:
        right, total = self.score("test")
        return right / total if total else None

    @property
    def confusion(self) -> np.ndarray:
        """Counts of true class × predicted class on the test examples, or on the training ones if there are none."""
        rows = self.parts == (TRAIN if self.test_accuracy is None else TEST)
        counts = np.zeros((len(self.classes),) * 2, int)
        np.add.at(counts, (self.task.table.class_codes[rows], self.predicted[rows]), 1)
        return counts

    @property
    def macro_f1(self) -> float | None:
        """The mean F1 on the test examples, over the classes that occur or are predicted there."""
        if self.test_accuracy is None:
            return None
        counts = self.confusion
        sizes = counts.sum(axis=0) + counts.sum(axis=1)
        return float(np.mean(2 * counts.diagonal()[sizes > 0] / sizes[sizes > 0]))

    def examples(self) -> np.ndarray:
        """What enters the network and its Keras file: scaled P·X, of shape (examples, H+1, F)."""
        return gather(list(self.inputs.by_hop()), np.arange(len(self.parts)))

    def explain(self, id: str, for_class: str | None = None, against: str | None = None) -> Explanation:
        """Split the score of a class, the predicted one by default, or its lead over `against`."""
        return explain(self, id, for_class, against)

    def to_arrays(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        """Plain data for a workspace file: a dict for JSON, and number arrays."""
        return stored.to_arrays(self)

    @classmethod
    def from_arrays(
        cls, graph: Graph, settings: Settings, meta: Mapping[str, Any], arrays: Mapping[str, np.ndarray]
    ) -> "Run":
        return cls(graph=graph, settings=settings, **stored.run_fields(graph, settings, meta, arrays))
