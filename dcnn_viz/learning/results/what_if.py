"""What a trained network says about an edited graph, with its weights held fixed."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.features.structure import STRUCTURAL, links
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.tasks import Block, Task
from dcnn_viz.learning.model.inputs import Inputs
from dcnn_viz.learning.results.run import Run, named
from dcnn_viz.learning.train.split import UNLABELLED


@dataclass(frozen=True, eq=False)
class WhatIf:
    run: Run  # the same weights on the edited graph, to explain its predictions; examples new to it have no part
    flips: pd.DataFrame  # by id: before, after, probability_before and probability_after (both of the old class)

    @property
    def probabilities(self) -> np.ndarray:
        return self.run.probabilities


def what_if(run: Run, edited_graph: Graph) -> WhatIf:
    """Scaling and spectral coordinates stay as trained, so only examples within reach of the edit can change."""
    task = _comparable_task(run, edited_graph)
    kept = run.preparation.coordinates
    coordinates = {group: _carried(values, run.graph, edited_graph) for group, values in kept.items()}
    preparation = replace(run.preparation, coordinates=coordinates)
    probabilities = run.weights.probabilities(Inputs(task, preparation).by_hop())
    old = run.task.example_ids.get_indexer(task.example_ids)
    parts = np.where((old >= 0) & (task.table.class_codes >= 0), run.parts[old], UNLABELLED).astype(np.int8)
    edited = replace(
        run, graph=edited_graph, preparation=preparation, probabilities=probabilities, parts=parts, history=()
    )

    rows = np.flatnonzero((old >= 0) & (run.predicted[old] != edited.predicted))
    before = run.predicted[old[rows]]
    columns = {
        "before": named(before, run.classes),
        "after": named(edited.predicted[rows], run.classes),
        "probability_before": run.probabilities[old[rows], before],
        "probability_after": probabilities[rows, before],
    }
    flips = pd.DataFrame(columns, index=task.example_ids[rows].rename("id"))
    return WhatIf(edited, flips.iloc[np.argsort(flips.probability_after - flips.probability_before, kind="stable")])


def _comparable_task(run: Run, graph: Graph) -> Task:
    task = Task(graph, run.task.settings)
    if task.kind != run.task.kind or task.table.classes != run.classes:
        raise GraphError("The classes have changed, so the trained weights no longer apply. Retrain to go on.")
    if _columns(task) != _columns(run.task) or task.augmented != run.task.augmented:
        raise GraphError("The features have changed, so the trained weights no longer apply. Retrain to go on.")
    return task


def _columns(task: Task) -> list[Block]:
    """The number of spectral axes follows the number of nodes, but the trained ones are kept, so it is no change."""
    return [Block(block.source, ()) if block.source in STRUCTURAL else block for block in task.blocks]


def _carried(values: np.ndarray, trained: Graph, edited: Graph) -> np.ndarray:
    """Each node keeps its values, and a new one takes the weighted mean of its neighbours that have some."""
    only_renamed = len(edited.nodes) == len(trained.nodes) and np.array_equal(edited.edges.ends, trained.edges.ends)
    if only_renamed or edited.nodes.frame.index.equals(trained.nodes.frame.index):
        return values
    old = trained.nodes.frame.index.get_indexer(edited.nodes.frame.index)
    known = old >= 0
    carried = values[old] * known[:, None]
    A = links(edited.edges)
    while len(frontier := np.flatnonzero(~known & (A @ known > 0))):
        carried[frontier] = A[frontier] @ carried / (A[frontier] @ known)[:, None]
        known[frontier] = True
    return carried
