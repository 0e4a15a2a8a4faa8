"""What training leaves behind, and how well it does. NumPy is all that it needs."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from dcnn_viz.core.features.structure import STRUCTURAL
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.settings import Settings
from dcnn_viz.core.table import PARTS
from dcnn_viz.core.tasks import ROLES, Task
from dcnn_viz.learning.model.inputs import Inputs, Preparation, gather
from dcnn_viz.learning.model.numpy_network import Weights
from dcnn_viz.learning.results import scores as scoring
from dcnn_viz.learning.results.epochs import Choice, Epoch
from dcnn_viz.learning.train.split import TEST, TRAIN, UNLABELLED, VALIDATION, Carried, SplitSummary, one_of_each_unit


def named(codes: np.ndarray, names: tuple[str, ...]) -> pd.api.extensions.ExtensionArray:
    """The name at each position, and a gap at -1."""
    return pd.array(names, dtype="str").take(codes, allow_fill=True)


def prediction_table(
    task: Task, probabilities: np.ndarray, parts: np.ndarray, threshold: float | None = None
) -> pd.DataFrame:
    predicted = scoring.decide(probabilities, threshold)
    columns = {
        "predicted": named(predicted, task.table.classes),
        "confidence": scoring.confidence_in(predicted, probabilities),
        "label": named(task.table.class_codes, task.table.classes),
        "split": named(parts, PARTS),
    }
    return pd.DataFrame(columns, index=task.example_ids.rename("id"))


def suggest_threshold(task: Task, probabilities: np.ndarray, parts: np.ndarray) -> float | None:
    """Validation's choice. The paper's recipe asks it nothing."""
    rows = (parts == VALIDATION) & task.settings.is_tuned
    return scoring.choose_threshold(task.table.class_codes[rows], probabilities[rows])


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Trained:
    graph: Graph
    settings: Settings  # as asked; `chosen_settings` fills in what validation chose
    preparation: Preparation
    weights: Weights
    probabilities: np.ndarray  # examples × C, in the order of task.example_ids
    suggested_threshold: float | None
    parts: np.ndarray  # each example's position in PARTS, or -1 where it took no part
    split_summary: SplitSummary
    choice: Choice
    history: tuple[Epoch, ...]
    best_epoch: int  # the one whose weights these are
    notes: tuple[str, ...]
    reproducible: bool = True  # False for the run of an earlier release, whose training was another

    def __getstate__(self) -> dict[str, Any]:
        """Leave the caches behind when a run crosses to or from the worker."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @cached_property
    def task(self) -> Task:
        """With the structure and direction in use."""
        return Task(self.graph, replace(self.preparation.task.settings, threshold=self.settings.threshold))

    @property
    def chosen_settings(self) -> Settings:
        """The settings that train this run again with nothing left to choose."""
        return replace(self.task.settings, threshold=self.threshold)

    @property
    def ties(self) -> str:
        """In words, the features in use that mean nothing on another graph."""
        return " and ".join(STRUCTURAL[group].label.lower() for group in self.task.structure if STRUCTURAL[group].tied)

    @property
    def is_tied(self) -> bool:
        return bool(self.ties)

    @property
    def travelling_settings(self) -> Settings:
        """The settings of a run like this one that is not tied to its graph."""
        groups = tuple(group for group in self.task.structure if not STRUCTURAL[group].tied)
        return replace(self.settings, structure=groups if groups or self.graph.nodes.encoded.names else ROLES)

    def carried_split(self, graph: Graph, settings: Settings) -> Carried | None:
        """For a retrain in which the examples keep their parts, unless the settings ask for another deal."""
        task = Task(graph, settings)
        if task.kind != self.task.kind or {"seed", "train_share"} & settings.changed(self.settings).keys():
            return None
        return Carried(np.append(self.parts, np.int8(UNLABELLED))[task.table.rows_in(self.task.table)])

    @cached_property
    def inputs(self) -> Inputs:
        return Inputs(self.task, self.preparation)

    def examples(self) -> np.ndarray:
        """What enters the network and its Keras file: scaled P·X, of shape (examples, H+1, F)."""
        return gather(list(self.inputs.by_hop()), np.arange(len(self.parts)))

    @property
    def classes(self) -> tuple[str, ...]:
        return self.preparation.task.table.classes

    @property
    def feature_names(self) -> tuple[str, ...]:
        return self.preparation.task.feature_names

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
        arrays = [*self.weights, self.probabilities, self.parts, self.preparation.axes, *(self.preparation.known or ())]
        arrays += [value for epoch in self.history for value in (*epoch, *(epoch.weights or ()))]
        return sum(array.nbytes for array in arrays if isinstance(array, np.ndarray))

    @property
    def threshold(self) -> float | None:
        """With two classes, the probability of classes[1] above which it is predicted."""
        is_set = self.settings.threshold is not None and len(self.classes) == 2
        return self.settings.threshold if is_set else self.suggested_threshold

    def with_threshold(self, threshold: float | None) -> Self:
        """The same network and probabilities, labelled at another threshold. None goes back to validation's."""
        scoring.check_threshold(threshold, len(self.classes))
        return replace(self, settings=replace(self.settings, threshold=threshold))

    @cached_property
    def predicted(self) -> np.ndarray:
        """Each example's class, as a position in `classes`."""
        return scoring.decide(self.probabilities, self.threshold)

    @property
    def confidence(self) -> np.ndarray:
        """The probability of each example's predicted class."""
        return scoring.confidence_in(self.predicted, self.probabilities)

    @property
    def predictions(self) -> pd.DataFrame:
        """By id: predicted, confidence, label and split."""
        return prediction_table(self.task, self.probabilities, self.parts, self.threshold)

    @property
    def split(self) -> pd.Series:
        """The part of each example that has one, by id."""
        return self.predictions["split"].dropna()

    def score(self, part: str) -> tuple[int, int]:
        """How many examples of a part are right, and how many it has."""
        right = (self.predicted == self.task.table.class_codes)[self.parts == PARTS.index(part)]
        return int(right.sum()), len(right)

    def _part(self, part: int) -> tuple[np.ndarray, np.ndarray]:
        """Its classes and its probabilities."""
        rows = self.parts == part
        return self.task.table.class_codes[rows], self.probabilities[rows]

    @cached_property
    def _evidence(self) -> np.ndarray:
        return one_of_each_unit(self.task, self.parts == TEST)

    @property
    def _is_tested(self) -> bool:
        return bool((self.parts == TEST).any())

    @property
    def scores(self) -> pd.Series | None:
        """On the test part: accuracy, balanced_accuracy and macro_f1, and for two classes auc, precision and recall."""
        return scoring.scores_of(*self._part(TEST), self.threshold) if self._is_tested else None

    @property
    def test_accuracy(self) -> float | None:
        right, total = self.score("test")
        return right / total if total else None

    @property
    def macro_f1(self) -> float | None:
        return None if (found := self.scores) is None else float(found["macro_f1"])

    @property
    def interval(self) -> tuple[float, float] | None:
        """The 95% interval of the test accuracy."""
        return None if (share := self.test_accuracy) is None else scoring.interval(share, len(self._evidence))

    @property
    def commonest(self) -> tuple[str, float] | None:
        """The commonest class of the test part, and the accuracy of always guessing it."""
        return scoring.commonest_of(self._part(TEST)[0], self.classes) if self._is_tested else None

    @property
    def beats_guessing(self) -> bool | None:
        """Whether the test labels are told apart better than luck would. Finding a rare class counts too."""
        truth, predicted = self.task.table.class_codes[self._evidence], self.predicted[self._evidence]
        return scoring.beats_chance(scoring.confusion_of(truth, predicted, len(self.classes))) if len(truth) else None

    @property
    def ranks_well(self) -> bool:
        """Whether, of two classes, the test AUC is higher than luck would give, whatever the threshold makes of it."""
        return scoring.ranks_above_chance(
            self.task.table.class_codes[self._evidence], self.probabilities[self._evidence]
        )

    @property
    def confusion(self) -> np.ndarray:
        """Counts of true class × predicted class on the test examples, or on the training ones if there are none."""
        rows = self.parts == (TEST if self._is_tested else TRAIN)
        return scoring.confusion_of(self.task.table.class_codes[rows], self.predicted[rows], len(self.classes))

    @property
    def never_predicted(self) -> tuple[str, ...]:
        """The classes that no example is given, or that occur among those of `confusion` and none of these is."""
        counts, given = self.confusion, np.bincount(self.predicted, minlength=len(self.classes))
        is_missed = (given == 0) | (counts.any(axis=1) & ~counts.any(axis=0))
        return tuple(self.classes[code] for code in np.flatnonzero(is_missed))

    @property
    def rare_class(self) -> str | None:
        """Of two classes, the one that precision and recall speak of."""
        truth = self._part(TEST if self._is_tested else TRAIN)[0]
        return self.classes[scoring.rarer_class(truth)] if len(self.classes) == 2 else None

    @property
    def precision_recall(self) -> pd.DataFrame | None:
        """On validation, in rising order: threshold, the precision and recall of `rare_class`, and macro_f1."""
        truth, probabilities = self._part(VALIDATION)
        if self.rare_class is None or len(np.unique(truth)) < 2:
            return None
        curve = scoring.threshold_curve(truth, probabilities, self.classes.index(self.rare_class))
        return None if curve.empty else curve
