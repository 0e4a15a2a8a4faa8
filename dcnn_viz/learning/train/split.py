"""Deal the labelled examples into train, validation and test."""

from collections.abc import Mapping
from typing import TypeAlias

import numpy as np
import pandas as pd

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.table import PARTS
from dcnn_viz.core.tasks import Task

Split: TypeAlias = Mapping[str, str] | pd.Series | None

UNLABELLED, TRAIN, VALIDATION, TEST = -1, 0, 1, 2
FEW_LABELS = 30  # under this many, none can be spared to hold out


def deal(task: Task, split: Split = None) -> np.ndarray:
    """Each example's part. `split` pins examples, then the table's split column does, and the seed deals the rest."""
    labelled = task.table.class_codes >= 0
    pins = np.where(labelled, _pins(task, split, int(labelled.sum())), UNLABELLED)
    share = task.settings.train_share if labelled.sum() >= FEW_LABELS else 1
    shares = (share, (1 - share) / 2, (1 - share) / 2)
    parts = _stratified(task, labelled, pins, shares, np.random.default_rng(task.settings.seed))
    if not (parts == TRAIN).any():
        raise GraphError('The split leaves no labelled example to train on. Mark some as "train".')
    return parts


def redeal(task: Task, parts: np.ndarray, repeat: int) -> np.ndarray:
    """Another division of the same train and validation examples. The test examples stay out of both."""
    usable = (parts == TRAIN) | (parts == VALIDATION)
    share = (parts == TRAIN).sum() / usable.sum() if (parts == VALIDATION).any() else 0.5
    random = np.random.default_rng([task.settings.seed, repeat])
    return _stratified(task, usable, np.full(len(parts), UNLABELLED), (share, 1 - share, 0), random)


def training_classes(task: Task, parts: np.ndarray) -> np.ndarray:
    """The class of each training example, and -1 for all others."""
    return np.where(parts == TRAIN, task.table.class_codes, UNLABELLED)


def _pins(task: Task, split: Split, label_count: int) -> np.ndarray:
    table, parts = task.table, pd.Index(PARTS)
    pins = np.full(len(table), UNLABELLED) if table.split is None else parts.get_indexer(table.frame[table.split])
    if split is None:
        return pins
    given = pd.Series(split).dropna()
    wanted = parts.get_indexer(pd.Index(given))
    if (wanted < 0).any():
        raise GraphError(f'A split holds train, validation or test, not "{str(given[wanted < 0].iloc[0])[:40]}".')
    if label_count / 2 < len(given) < FEW_LABELS <= label_count and (wanted == TRAIN).all():
        return pins  # the split of a run that had too few labels: keeping it would leave next to nothing to hold out
    rows = task.example_ids.get_indexer(given.index.astype("str"))
    pins[rows[rows >= 0]] = wanted[rows >= 0]
    return pins


def _stratified(
    task: Task, usable: np.ndarray, pins: np.ndarray, shares: tuple[float, ...], random: np.random.Generator
) -> np.ndarray:
    """Bring each class as near to the shares as its pins allow. Edge rows of one pair move as one unit."""
    rows = np.flatnonzero(usable)
    keys = task.graph.edges.pairs[rows] if task.kind == "edge" else rows
    _, first, unit_of_row = np.unique(keys, return_index=True, return_inverse=True)
    unit_classes = task.table.class_codes[rows[first]]
    unit_parts = np.full(len(first), UNLABELLED)
    np.maximum.at(unit_parts, unit_of_row, pins[rows])
    order = random.permutation(len(first))
    for code in np.unique(unit_classes):
        units = order[unit_classes[order] == code]
        free = units[unit_parts[units] < 0]
        # Rounding at random keeps the shares true over many small classes, and every class trains.
        bounds = np.floor(np.cumsum(shares) * len(units) + random.uniform(0.01, 0.99)).clip(1, len(units))
        lacking = np.diff(bounds, prepend=0) - np.bincount(unit_parts[units] + 1, minlength=len(PARTS) + 1)[1:]
        places = np.repeat(np.arange(len(PARTS)), lacking.clip(0).astype(int))
        unit_parts[free] = places[np.arange(len(free)) * len(places) // max(len(free), 1)]
    parts = np.full(len(usable), UNLABELLED, np.int8)
    parts[rows] = unit_parts[unit_of_row]
    return parts
