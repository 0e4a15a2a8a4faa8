"""What a trained network says about an edited graph, with its weights held fixed."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.tasks import Task
from dcnn_viz.core.wording import quoted
from dcnn_viz.learning.results.run import Run
from dcnn_viz.learning.results.trained import named
from dcnn_viz.learning.results.transfer import carried, moved


@dataclass(frozen=True, eq=False)
class WhatIf:
    run: Run  # the same weights on the edited graph, to explain its predictions; examples new to it have no part
    rows: np.ndarray  # each example's row in the run as it was trained, or -1
    flips: pd.DataFrame  # by id: before, after, probability_before and probability_after (both of the old class)

    @property
    def probabilities(self) -> np.ndarray:
        return self.run.probabilities


def what_if(run: Run, edited_graph: Graph) -> WhatIf:
    """Scaling, community axes and known labels stay as trained, so only examples within reach of the edit change."""
    task = _comparable_task(run, edited_graph)
    edited = moved(run, task, carried(run, edited_graph, edited_graph.nodes.rows_in(run.graph.nodes)))
    old = task.table.rows_in(run.task.table)
    edited = replace(edited, parts=np.where((old >= 0) & (task.table.class_codes >= 0), run.parts[old], edited.parts))

    rows = np.flatnonzero((old >= 0) & (run.predicted[old] != edited.predicted))
    before = run.predicted[old[rows]]
    columns = {
        "before": named(before, run.classes),
        "after": named(edited.predicted[rows], run.classes),
        "probability_before": run.probabilities[old[rows], before],
        "probability_after": edited.probabilities[rows, before],
    }
    flips = pd.DataFrame(columns, index=task.example_ids[rows].rename("id"))
    order = np.argsort(flips.probability_after - flips.probability_before, kind="stable")
    return WhatIf(edited, old, flips.iloc[order])


def _comparable_task(run: Run, graph: Graph) -> Task:
    task = Task(graph, run.task.settings)
    if task.kind == run.task.kind and task.table.label != run.task.table.label:
        raise GraphError(
            f"The run predicts {quoted(run.task.table.label)}, which is no longer the class. Retrain to go on."
        )
    if task.kind != run.task.kind or task.table.classes != run.classes:
        raise GraphError("The classes have changed, so the trained weights no longer apply. Retrain to go on.")
    if _columns(task) != _columns(run.task) or task.augmented != run.task.augmented:
        raise GraphError("The features have changed, so the trained weights no longer apply. Retrain to go on.")
    return task


def _columns(task: Task) -> tuple[set[str], set[str]]:
    return set(task.graph.nodes.features), set(task.graph.edges.features if task.augmented else ())
