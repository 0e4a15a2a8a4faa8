"""A run applied to new data. The weights do not depend on the nodes, so no retraining is needed."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.features.structure import STRUCTURAL
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.tasks import Task
from dcnn_viz.core.wording import counted, listed
from dcnn_viz.learning.model.inputs import Inputs
from dcnn_viz.learning.results.kinship import rows_of_examples, rows_of_nodes
from dcnn_viz.learning.results.scores import confidence_in, decide, scores_of
from dcnn_viz.learning.results.trained import Trained, named
from dcnn_viz.learning.results.transfer import carried, remarks, task_on
from dcnn_viz.learning.train.split import TRAIN, VALIDATION


class UnrelatedGraph(GraphError):
    """The run is tied to its own graph. One trained with its `travelling_settings` is not."""


@dataclass(frozen=True, eq=False, repr=False)
class Applied:
    run: Trained
    task: Task  # on the new graph
    probabilities: np.ndarray  # examples × the run's classes
    notes: tuple[str, ...]
    among: np.ndarray | bool = True  # for each example, whether it may be scored

    @property
    def predictions(self) -> pd.DataFrame:
        """By id: predicted, confidence, and p_CLASS for each class."""
        classes, predicted = self.run.classes, decide(self.probabilities, self.run.threshold)
        columns = {"predicted": named(predicted, classes), "confidence": confidence_in(predicted, self.probabilities)}
        columns |= {f"p_{name}": self.probabilities[:, code] for code, name in enumerate(classes)}
        table = pd.DataFrame(columns, self.task.example_ids.rename("id"))
        table.attrs["notes"] = self.notes
        return table

    @property
    def scores(self) -> pd.Series | None:
        """As `run.scores`, on the labelled examples that the run did not learn from. None if there are none."""
        rows = self._is_labelled & ~self._was_learnt
        classes = pd.Index(self.run.classes).union(self.task.table.classes, sort=False)
        truth = classes.get_indexer(self.task.table.classes)[self.task.table.class_codes[rows]]
        if not np.any(truth < len(self.run.classes)):
            return None
        return scores_of(truth, self.probabilities[rows], self.run.threshold)

    @property
    def guessing(self) -> tuple[str, float]:
        """The commonest class in the run's training, and its share of the examples that are scored."""
        learnt = self.run.task.table.class_codes[self.run.parts == TRAIN]
        guess, table = self.run.classes[np.bincount(learnt).argmax()], self.task.table
        labels = named(table.class_codes[self._is_labelled & ~self._was_learnt], table.classes)
        return guess, float(np.mean(labels == guess))

    @property
    def scored(self) -> int:
        """How many examples the scores are of."""
        return int((self._is_labelled & ~self._was_learnt).sum())

    @property
    def left_out(self) -> int:
        """How many labelled examples were in the run's train or validation part, and so are not scored."""
        return int((self._is_labelled & self._was_learnt).sum())

    @property
    def _is_labelled(self) -> np.ndarray:
        return (self.task.table.class_codes >= 0) & self.among

    @cached_property
    def _was_learnt(self) -> np.ndarray:
        rows = rows_of_examples(self.task, self.run.task)
        return (rows >= 0) & np.isin(self.run.parts[rows], (TRAIN, VALIDATION))


def apply(run: Trained, graph: Graph) -> Applied:
    task = task_on(run, graph)
    if not len(task.table):
        raise GraphError(f"The graph has no {task.kind} to predict.")
    inputs = Inputs(task, carried(run, graph, _tied_rows(run, graph)) if run.is_tied else run.preparation)
    probabilities = run.weights.probabilities(inputs.by_hop())
    return Applied(run, task, probabilities, (*remarks(inputs), *_differences(run, task)))


def _tied_rows(run: Trained, graph: Graph) -> np.ndarray:
    rows = rows_of_nodes(graph, run.graph)
    if rows is None:
        ties = " and ".join(STRUCTURAL[group].label.lower() for group in run.task.structure if STRUCTURAL[group].tied)
        raise UnrelatedGraph(
            f"This run uses {ties}, which tie it to its own graph, and the new one does not have that graph's nodes "
            f"and edges. Retrain with structure={run.travelling_settings.structure!r} for a run that can travel."
        )
    return rows


def _differences(run: Trained, task: Task) -> list[str]:
    notes = []
    if unseen := [name for name in task.table.classes if name not in run.classes]:
        notes.append(f"The run never saw {counted(len(unseen), 'class')}, and cannot predict {listed(unseen)}.")
    if task.graph.directed != run.graph.directed and run.task.direction != "both":
        was, now = ("directed", "undirected") if run.graph.directed else ("undirected", "directed")
        notes.append(f"The run's graph was {was}, and this one is {now}.")
    return notes
