"""From a graph and settings to a trained run."""

from collections.abc import Generator
from importlib.util import find_spec

import numpy as np

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.limits import MAX_CLASSES
from dcnn_viz.core.settings import Settings
from dcnn_viz.core.tasks import Task
from dcnn_viz.core.wording import listed
from dcnn_viz.learning.model.preparing import prepare
from dcnn_viz.learning.progress import Progress
from dcnn_viz.learning.results.epochs import Epoch, Plan
from dcnn_viz.learning.results.run import Run
from dcnn_viz.learning.results.trained import suggest_threshold
from dcnn_viz.learning.train.choice import choice_of, choosing
from dcnn_viz.learning.train.loop import fitting
from dcnn_viz.learning.train.recipes import recipe_for
from dcnn_viz.learning.train.split import (
    FEW_LABELS,
    TEST,
    TRAIN,
    UNLABELLED,
    VALIDATION,
    Split,
    deal,
    summarise,
    training_classes,
)

NO_TENSORFLOW = (
    "Training needs TensorFlow, which is not installed. It has no build for some computers, such as Intel Macs and "
    "Windows on ARM. Diffusion and saved runs work without it."
)


def training_obstacle(task: Task) -> str | None:
    """Why this task cannot be trained, in plain words, or None."""
    classes = task.table.classes
    if not classes:
        return f"No {task.kind} has a label yet. Label some {task.kind}s with at least two classes, then train."
    if len(classes) == 1:
        return f'Every label is "{classes[0]}", so there is nothing to tell apart. Add a label of a second class.'
    if len(classes) > MAX_CLASSES:
        return f"There are {len(classes):,} classes, and the limit is {MAX_CLASSES}. Choose another label column."
    return None if find_spec("tensorflow") else NO_TENSORFLOW


def trainable_task(graph: Graph, settings: Settings) -> Task:
    task = Task(graph, settings)
    if obstacle := training_obstacle(task):
        raise GraphError(obstacle)
    return task


def training(
    graph: Graph, settings: Settings, split: Split = None, pictures: bool = True
) -> Generator[Progress | Plan | Epoch, None, Run]:
    """Yield progress, the plan and then the epochs, and return the run. Without `pictures` epochs hold figures only."""
    asked = trainable_task(graph, settings)
    parts = deal(asked, split)
    task = yield from choosing(asked, parts)
    preparation, by_hop = prepare(task, training_classes(task, parts))
    plan = Plan(preparation.task.settings, parts, summarise(task, split, parts), choice_of(asked, task, parts))
    yield plan
    fit = yield from fitting(task, by_hop, parts, pictures)
    probabilities = fit.weights.probabilities(by_hop)
    return Run(
        graph=graph,
        settings=settings,
        preparation=preparation,
        weights=fit.weights,
        probabilities=probabilities,
        suggested_threshold=suggest_threshold(task, probabilities, parts),
        parts=parts,
        split_summary=plan.split,
        choice=plan.choice,
        history=fit.history,
        best_epoch=fit.best.number,
        notes=tuple(_split_notes(task, parts)),
    )


def refitting(run: Run) -> Generator[Epoch, None, np.ndarray]:
    """Return the probabilities of a network trained on every label, for as many epochs as served the run best."""
    task = trainable_task(run.graph, run.task.settings).having(epochs=max(run.best_epoch, 1))
    _, by_hop = prepare(task, task.table.class_codes)
    fit = yield from fitting(task, by_hop, np.where(task.table.class_codes >= 0, TRAIN, UNLABELLED))
    return fit.weights.probabilities(by_hop)


def trial(task: Task, parts: np.ndarray) -> Generator[Epoch, None, Epoch]:
    """Yield the epochs of a fit whose weights nobody needs, and return the best."""
    _, by_hop = prepare(task, training_classes(task, parts))
    return (yield from fitting(task, by_hop, parts)).best


def _split_notes(task: Task, parts: np.ndarray) -> list[str]:
    label_count, epochs = int((parts >= 0).sum()), recipe_for(task.settings).epochs
    if parts.max() < VALIDATION and label_count < FEW_LABELS:
        return [
            f"With under {FEW_LABELS} labels none can be held out: all {label_count} train for {epochs} epochs, "
            "and no test accuracy exists."
        ]
    untrained = np.bincount(task.table.class_codes[parts == TRAIN], minlength=len(task.table.classes)) == 0
    names = listed(np.array(task.table.classes)[untrained])
    notes = [f"The split gives {names} no training example to learn from."] if names else []
    if not (parts == VALIDATION).any():
        notes.append(f"The split has no validation part, so training runs for all {epochs} epochs.")
    if not (parts == TEST).any():
        notes.append("The split has no labelled test example, so no test accuracy exists.")
    return notes
