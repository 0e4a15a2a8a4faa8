"""A run applied to new data. The weights do not depend on the nodes, so no retraining is needed."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csgraph

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.tasks import Task
from dcnn_viz.core.wording import counted, listed, quoted
from dcnn_viz.learning.model.alignment import gap_notes
from dcnn_viz.learning.results.kinship import rows_of_examples, rows_of_nodes
from dcnn_viz.learning.results.scores import commonest_of, scores_of
from dcnn_viz.learning.results.trained import Trained, named
from dcnn_viz.learning.results.transfer import carried, moved, task_on
from dcnn_viz.learning.train.split import TRAIN, VALIDATION, one_of_each_unit


class UnrelatedGraph(GraphError):
    """The run is tied to its own graph. One trained with its `travelling_settings` is not."""


@dataclass(frozen=True, eq=False, repr=False)
class Applied:
    run: Trained
    moved: Trained  # its weights on the new graph
    notes: tuple[str, ...]
    among: np.ndarray | bool = True  # for each example, whether it may be scored

    @property
    def task(self) -> Task:
        return self.moved.task

    @property
    def probabilities(self) -> np.ndarray:
        """Examples × the run's classes."""
        return self.moved.probabilities

    @property
    def predictions(self) -> pd.DataFrame:
        """By id: predicted, confidence, and p_CLASS for each class."""
        classes = self.run.classes
        columns = {"predicted": named(self.moved.predicted, classes), "confidence": self.moved.confidence}
        columns |= {f"p_{name}": self.probabilities[:, code] for code, name in enumerate(classes)}
        table = pd.DataFrame(columns, self.task.example_ids.rename("id"))
        table.attrs["notes"] = self.notes
        return table

    @property
    def scores(self) -> pd.Series | None:
        """As `run.scores`, on the labelled examples that the run did not learn from. None if there are none."""
        truth, _ = self._truth
        if not np.any(truth < len(self.run.classes)):
            return None
        return scores_of(truth, self.probabilities[self._is_scored], self.run.threshold)

    @property
    def guessing(self) -> tuple[str, float]:
        """The commonest class of the examples that are scored, and its share of them."""
        return commonest_of(*self._truth)

    @property
    def scored(self) -> int:
        """How many examples the scores are of."""
        return int(self._is_scored.sum())

    @property
    def evidence(self) -> int:
        """How many of those count for an interval."""
        return len(one_of_each_unit(self.task, self._is_scored))

    @property
    def left_out(self) -> int:
        """How many labelled examples were in the run's train or validation part, and so are not scored."""
        return int(self._is_labelled.sum()) - self.scored

    @property
    def _is_labelled(self) -> np.ndarray:
        return (self.task.table.class_codes >= 0) & self.among

    @cached_property
    def _is_scored(self) -> np.ndarray:
        rows = rows_of_examples(self.task, self.run.task)
        return self._is_labelled & ~((rows >= 0) & np.isin(self.run.parts[rows], (TRAIN, VALIDATION)))

    @property
    def _truth(self) -> tuple[np.ndarray, list[str]]:
        """The labels that are scored, as positions among the run's classes and then any others."""
        table = self.task.table
        classes = pd.Index(self.run.classes).union(table.classes, sort=False)
        return classes.get_indexer(table.classes)[table.class_codes[self._is_scored]], classes.tolist()


def apply(run: Trained, graph: Graph) -> Applied:
    task = task_on(run, graph)
    if not len(task.table):
        raise GraphError(f"The graph has no {task.kind} to predict.")
    preparation, notes = run.preparation, []
    if run.is_tied:
        rows = rows_of_nodes(graph, run.graph)
        if rows is None:
            raise UnrelatedGraph(
                f"This run uses {run.ties}, which tie it to its own graph, and the new one lacks that graph's nodes "
                f"and edges. Retrain with structure={run.travelling_settings.structure!r} for a run that can travel."
            )
        preparation = carried(run, graph, rows)
        if count := _cut_off(graph, rows >= 0):
            far = counted(count, "new node")
            notes.append(f"No path leads from the run's graph to {far}, so its {run.ties} say nothing there.")
    return Applied(run, moved(run, task, preparation), (*_differences(run, task), *notes))


def _cut_off(graph: Graph, is_known: np.ndarray) -> int:
    """How many nodes lie in parts that have no known node."""
    if is_known.all():
        return 0
    _, parts = csgraph.connected_components(graph.adjacency, directed=False)
    return int(np.isin(parts, parts[is_known], invert=True).sum())


def _differences(run: Trained, task: Task) -> list[str]:
    notes = gap_notes(task.graph.nodes, run.graph.nodes)
    if task.augmented:
        notes += gap_notes(task.graph.edges, run.graph.edges)
    if unseen := [name for name in task.table.classes if name not in run.classes]:
        notes.append(f"The run never saw {counted(len(unseen), 'class')}, and cannot predict {listed(unseen)}.")
    if run.task.direction != "both" and run.graph.directed and not task.graph.directed:
        notes.append("The run's graph was directed, and this one is undirected.")
    if run.graph.edges.weight and not task.graph.edges.weight and not task.augmented:
        notes.append(f"The run's edges were weighted by {quoted(run.graph.edges.weight)}, and these are not weighted.")
    if task.graph.edges.weight and not run.graph.edges.weight and not task.augmented:
        notes.append(f"These edges are weighted by {quoted(task.graph.edges.weight)}, and the run's were not weighted.")
    return notes
