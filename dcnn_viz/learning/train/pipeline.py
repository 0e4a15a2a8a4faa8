"""From a graph and settings to a trained run."""

from collections.abc import Generator
from dataclasses import replace

import numpy as np

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.features.structure import STRUCTURAL
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.limits import MAX_CLASSES
from dcnn_viz.core.settings import Settings
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.model.inputs import Inputs
from dcnn_viz.learning.results.epochs import Epoch
from dcnn_viz.learning.results.run import Run
from dcnn_viz.learning.train.loop import finish, fitting
from dcnn_viz.learning.train.recipes import recipe_for
from dcnn_viz.learning.train.split import FEW_LABELS, TEST, VALIDATION, Split, deal


def training_obstacle(task: Task) -> str | None:
    """Why this task cannot be trained, in plain words, or None."""
    classes = task.table.classes
    if not classes:
        return f"No {task.kind} has a label yet. Label some {task.kind}s with at least two classes, then train."
    if len(classes) == 1:
        return f'Every label is "{classes[0]}", so there is nothing to tell apart. Add a label of a second class.'
    if len(classes) > MAX_CLASSES:
        return f"There are {len(classes):,} classes, and the limit is {MAX_CLASSES}. Choose another label column."
    return None


def trainable_task(graph: Graph, settings: Settings) -> Task:
    task = Task(graph, settings)
    if obstacle := training_obstacle(task):
        raise GraphError(obstacle)
    return task


def training(
    graph: Graph, settings: Settings, split: Split = None, pictures: bool = True
) -> Generator[Epoch, None, Run]:
    """Yield the epochs of one run, and return it. Without `pictures` the epochs hold figures only."""
    task = trainable_task(graph, settings)
    parts = deal(task, split)
    task, notes = choose_structure(task, parts)
    inputs = Inputs.fitted(task)
    by_hop = list(inputs.by_hop())
    fit = yield from fitting(task, by_hop, parts, pictures)
    probabilities = fit.weights.probabilities(by_hop)
    return Run(
        graph=graph,
        settings=settings,
        preparation=inputs.preparation,
        feature_names=task.feature_names,
        weights=fit.weights,
        probabilities=probabilities,
        parts=parts,
        history=fit.history,
        best_epoch=fit.best.number,
        notes=(*_split_notes(task, parts), *notes),
    )


def refitting(run: Run) -> Generator[Epoch, None, np.ndarray]:
    """Return the probabilities of a network trained on every label, for as many epochs as served the run best."""
    task = Task(run.graph, replace(run.task.settings, epochs=max(run.best_epoch, 1)))
    by_hop = list(run.inputs.by_hop())
    fit = yield from fitting(task, by_hop, np.minimum(run.parts, 0))
    return fit.weights.probabilities(by_hop)


def structure_options(task: Task) -> list[Task]:
    """The variants of a task that validation chooses among. They differ in their number of features.

    Roles show in degrees and communities in the spectrum, which is noise to a role.
    """
    if task.settings.structure is not None or "spectral" not in task.structure:
        return [task]
    roles = tuple(group for group in task.structure if group != "spectral")
    return [task, Task(task.graph, replace(task.settings, structure=roles))]


def choose_structure(task: Task, parts: np.ndarray) -> tuple[Task, tuple[str, ...]]:
    """The option that does best on validation, and a note that says so."""
    options = structure_options(task)
    if len(options) == 1 or not (parts == VALIDATION).any():
        return task, ()
    chosen = max(options, key=lambda option: validated(option, parts).merit)
    labels = ", ".join(STRUCTURAL[group].label.lower() for group in chosen.structure)
    return chosen, (f"Of the structural features, validation chose these: {labels}.",)


def validated(task: Task, parts: np.ndarray) -> Epoch:
    """The best epoch of a trial fit."""
    return finish(fitting(task, list(Inputs.fitted(task).by_hop()), parts)).best


def _split_notes(task: Task, parts: np.ndarray) -> list[str]:
    label_count, epochs = int((parts >= 0).sum()), recipe_for(task.settings).epochs
    if parts.max() < VALIDATION and label_count < FEW_LABELS:
        return [
            f"With under {FEW_LABELS} labels none can be held out: all {label_count} train for {epochs} epochs, "
            "and no test accuracy exists."
        ]
    notes = []
    if not (parts == VALIDATION).any():
        notes.append(f"The split has no validation part, so training runs for all {epochs} epochs.")
    if not (parts == TEST).any():
        notes.append("The split has no test part, so no test accuracy exists.")
    return notes
