"""A run's inputs on another graph: an edited one, or new data. Only features tied to the graph need to be carried."""

from dataclasses import replace
from typing import TypeVar

import numpy as np

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.features.structure import links
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.model.inputs import Inputs, Preparation
from dcnn_viz.learning.results.conforming import conformed
from dcnn_viz.learning.results.trained import Trained
from dcnn_viz.learning.train.split import UNLABELLED

AnyRun = TypeVar("AnyRun", bound=Trained)


def task_on(run: Trained, graph: Graph) -> Task:
    """The run's own task, whatever the other graph's labels suggest. A run that knew no directions ignores them."""
    direction = run.task.direction if run.graph.directed else "both"
    task = Task(graph, replace(run.task.settings, task=run.task.kind, direction=direction))
    task = replace(task, graph=conformed(graph, run.graph))
    if task.augmented and not run.task.augmented:
        return task.having(edge_features=False)
    if run.task.augmented and not task.augmented:
        raise GraphError("The run trained on edge features, and this graph has none. Add them, or retrain.")
    return task


def moved(run: AnyRun, task: Task, preparation: Preparation) -> AnyRun:
    """The same weights on another graph, where they can be explained as on their own. No example has a part."""
    preparation = replace(preparation, task=Task(preparation.task.graph, task.settings))
    probabilities = run.weights.probabilities(Inputs(task, preparation).by_hop())
    parts = np.full(len(task.table), UNLABELLED, np.int8)
    return replace(run, graph=task.graph, preparation=preparation, probabilities=probabilities, parts=parts, history=())


def carried(run: Trained, graph: Graph, node_rows: np.ndarray) -> Preparation:
    """`node_rows` has each node's row in the run's graph, or -1. A new node lends no label."""
    axes, known = run.preparation.axes, run.preparation.known
    if known is not None:
        classes, folds = (np.where(node_rows >= 0, each[node_rows], -1) for each in (known.classes, known.folds))
        known = known._replace(classes=classes, folds=folds)
    return replace(run.preparation, axes=None if axes is None else _spread(axes, graph, node_rows), known=known)


def _spread(values: np.ndarray, graph: Graph, node_rows: np.ndarray) -> np.ndarray:
    """Each node keeps its values, and a new one takes the weighted mean of its neighbours that have some."""
    spread, reached, A = values[node_rows], node_rows >= 0, links(graph.edges)
    frontier = np.flatnonzero(~reached)
    spread[frontier] = 0
    while len(frontier := frontier[A[frontier] @ reached > 0]):
        around = A[frontier]
        spread[frontier] = around @ spread / (around @ reached)[:, None]
        reached[frontier] = True
        frontier = np.unique(around.indices[~reached[around.indices]])
    return spread
