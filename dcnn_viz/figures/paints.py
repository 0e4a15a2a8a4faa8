"""What colours the graph plot: numbers on a scale, or classes. Arrays have one column for each drawn item."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from dcnn_viz.core.tasks import Task
from dcnn_viz.figures.colours import Scale
from dcnn_viz.learning.results.run import Run


@dataclass(frozen=True, eq=False)
class Shades:
    title: str
    frames: np.ndarray  # hops × items, or a single row; an item at exactly 0 is drawn as out of reach
    scale: Scale


@dataclass(frozen=True, eq=False)
class Classes:
    title: str
    names: Sequence[str]
    colours: Sequence[str]
    frames: np.ndarray  # frames × items: a place in `names`, or -1
    confidence: np.ndarray | None = None  # frames × items, 0 to 255; only predictions have one
    truth: np.ndarray | None = None  # each item's label as a place in `names`, or -1
    parts: np.ndarray | None = None  # each item's place in PARTS, or -1


Paint = Shades | Classes


def per_item(values: np.ndarray, task: Task, items: np.ndarray, missing: int = -1) -> np.ndarray:
    """Values by example (in the last axis) as values by drawn item."""
    examples = task.example_of_row[items]
    if values.shape[-1] == 0:
        return np.full((*values.shape[:-1], len(items)), missing)
    return np.where(examples < 0, missing, values[..., examples].astype(np.int16))


def label_paint(task: Task, items: np.ndarray, colours: Mapping[str, str]) -> Classes:
    names = task.table.classes
    return Classes(
        "Label", names, [colours[name] for name in names], per_item(task.table.class_codes[None], task, items)
    )


def prediction_paint(
    task: Task,
    items: np.ndarray,
    colours: Mapping[str, str],
    classes: Sequence[str],
    frames: tuple[np.ndarray, np.ndarray],
    parts: np.ndarray,
) -> Classes:
    """`frames` holds the predicted class and the confidence, each frames × examples."""
    place_of_label = np.array([*(classes.index(name) if name in classes else -1 for name in task.table.classes), -1])
    return Classes(
        "Predicted",
        classes,
        [colours[name] for name in classes],
        per_item(frames[0], task, items),
        per_item(frames[1], task, items, missing=0),
        per_item(place_of_label[task.table.class_codes], task, items),
        per_item(parts, task, items),
    )


def as_frame(run: Run) -> tuple[np.ndarray, np.ndarray]:
    return run.predicted[None], np.round(run.confidence * 255)[None]
