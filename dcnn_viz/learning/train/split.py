"""Deal the labelled examples into train, validation and test."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.table import PARTS
from dcnn_viz.core.tasks import Task
from dcnn_viz.core.wording import counted, listed, quoted

UNLABELLED, TRAIN, VALIDATION, TEST = -1, 0, 1, 2  # a labelled example that a split leaves out is UNLABELLED too
FEW_LABELS = 30  # under this many, none can be spared to hold out
SPARED = 0.25  # of a given training part, where the split has no validation part

Origin: TypeAlias = Literal["seed", "column", "given", "carried", "saved"]


class Carried(NamedTuple):
    """The parts that the examples had in an earlier run. It is not a given split: the seed deals every new label."""

    parts: np.ndarray


Split: TypeAlias = Mapping[str, str] | pd.Series | Carried | None


class SplitSummary(NamedTuple):
    origin: Origin  # what pinned examples to parts, if anything did
    sizes: tuple[int, ...]  # of train, validation and test
    dealt: int  # the examples whose part the seed chose
    left_out: int  # the labelled examples that take no part

    @classmethod
    def of(cls, task: Task, parts: np.ndarray, origin: Origin, dealt: int) -> "SplitSummary":
        unused, *sizes = np.bincount(parts[task.table.class_codes >= 0] + 1, minlength=len(PARTS) + 1).tolist()
        return cls(origin, tuple(sizes), dealt, unused)


def deal(task: Task, split: Split = None) -> np.ndarray:
    """Each example's part. A given split with train and test examples is complete, and the seed completes any other."""
    labelled, seed = task.table.class_codes >= 0, task.settings.seed
    pins, is_complete = _given(task, split)
    if is_complete:
        parts = _stratified(task, pins >= 0, pins, (1, 0, 0), seed)
        if not (parts == VALIDATION).any():
            spared = _stratified(task, parts == TRAIN, _no_pins(task), (1 - SPARED, SPARED, 0), seed)
            parts = np.maximum(parts, spared)
    else:
        share = task.settings.train_share if labelled.sum() >= FEW_LABELS else 1
        pins = np.where(pins >= 0, pins, _carried(task, split))
        parts = _stratified(task, labelled, pins, (share, (1 - share) / 2, (1 - share) / 2), seed)
    if not (parts == TRAIN).any():
        raise GraphError('The split leaves no labelled example to train on. Mark some as "train".')
    return parts


def summarise(task: Task, split: Split, parts: np.ndarray) -> SplitSummary:
    """How `deal` came to these parts."""
    given, is_complete = _given(task, split)
    carried = _no_pins(task) if is_complete else _carried(task, split)
    pins: dict[Origin, np.ndarray] = {"given": _by_id(task, split), "column": given, "carried": carried}
    origins: list[Origin] = [origin for origin, each in pins.items() if (each >= 0).any()]
    dealt = int(np.sum((parts >= 0) & (parts != np.where(given >= 0, given, carried))))
    return SplitSummary.of(task, parts, origins[0] if origins else "seed", dealt)


def redeal(task: Task, parts: np.ndarray, repeat: int) -> np.ndarray:
    """Another division of the same train and validation examples. The test examples stay out of both."""
    usable = (parts == TRAIN) | (parts == VALIDATION)
    share = (parts == TRAIN).sum() / usable.sum() if (parts == VALIDATION).any() else 0.5
    return _stratified(task, usable, _no_pins(task), (share, 1 - share, 0), [task.settings.seed, repeat])


def training_classes(task: Task, parts: np.ndarray) -> np.ndarray:
    """The class of each training example, and -1 for all others."""
    return np.where(parts == TRAIN, task.table.class_codes, UNLABELLED)


def units(task: Task) -> np.ndarray:
    """A number for each example, from 0. Edge rows of one pair share theirs, since they are dealt and judged alike."""
    if task.kind != "edge":
        return np.arange(len(task.table))
    edges = task.graph.edges
    return edges.remember("units", lambda: np.unique(edges.pairs, return_inverse=True)[1].astype(np.int32))


def one_of_each_unit(task: Task, wanted: np.ndarray) -> np.ndarray:
    """Of the wanted examples, those that count as separate evidence. An edge listed both ways counts once."""
    rows = np.flatnonzero(wanted)
    return rows[np.unique(units(task)[rows], return_index=True)[1]]


def _no_pins(task: Task) -> np.ndarray:
    return np.full(len(task.table), UNLABELLED)


def _given(task: Task, split: Split) -> tuple[np.ndarray, bool]:
    """The pins of the labelled examples, and whether they are complete. Unless those of `split` are, the table adds."""
    pins, column, labelled = _by_id(task, split), task.table.split_for(task.settings.seed), task.table.class_codes >= 0

    def is_complete(pins: np.ndarray) -> bool:
        """Test examples count without their labels too, which a competition withholds."""
        return TRAIN in pins[labelled] and TEST in pins

    if column is not None and not is_complete(pins):
        pins = np.where(pins < 0, pd.Index(PARTS).get_indexer(task.table.frame[column]), pins)
    return np.where(labelled, pins, UNLABELLED), is_complete(pins)


def _by_id(task: Task, split: Split) -> np.ndarray:
    pins = _no_pins(task)
    if split is None or isinstance(split, Carried):
        return pins
    if not isinstance(split, Mapping | pd.Series):
        raise GraphError(f"split maps ids to train, validation or test, so it cannot be a {type(split).__name__}.")
    given = pd.Series(split).dropna().astype("str")
    wanted = pd.Index(PARTS).get_indexer(given.str.lower().replace(["val", "valid"], "validation"))
    rows = task.example_ids.get_indexer(given.index.astype("str"))
    if (wanted < 0).any():
        raise GraphError(f"A split maps ids to train, validation or test, not {quoted(given[wanted < 0].iloc[0])}.")
    if len(unknown := given.index[rows < 0]):
        what = counted(len(unknown), task.kind)
        raise GraphError(f"The split names {what} that the graph does not have: {listed(unknown)}. Check the ids.")
    pins[rows] = wanted
    if len(torn := given.index[pins[rows] != wanted].unique()):
        raise GraphError(f"The split puts {listed(torn)} in two parts. Give each id one.")
    return pins


def _carried(task: Task, split: Split) -> np.ndarray:
    if not isinstance(split, Carried):
        return _no_pins(task)
    labelled = task.table.class_codes >= 0
    pins = np.where(labelled, split.parts, UNLABELLED)
    # A run with too few labels trained on them all. Keeping that would leave next to nothing to hold out.
    is_outgrown = (pins <= TRAIN).all() and labelled.sum() / 2 < (pins == TRAIN).sum() < FEW_LABELS <= labelled.sum()
    return _no_pins(task) if is_outgrown else pins


def _stratified(
    task: Task, usable: np.ndarray, pins: np.ndarray, shares: tuple[float, ...], seed: int | list[int]
) -> np.ndarray:
    """Bring each class as near to the shares as its pins allow."""
    rows, random = np.flatnonzero(usable), np.random.default_rng(seed)
    _, first, unit_of_row = np.unique(units(task)[rows], return_index=True, return_inverse=True)
    unit_classes = task.table.class_codes[rows[first]]
    unit_parts = np.full(len(first), UNLABELLED)
    np.maximum.at(unit_parts, unit_of_row, pins[rows])
    order = random.permutation(len(first))
    for code in np.unique(unit_classes):
        members = order[unit_classes[order] == code]
        free = members[unit_parts[members] < 0]
        # Rounding at random keeps the shares true over many small classes, and every class trains.
        bounds = np.floor(np.cumsum(shares) * len(members) + random.uniform(0.01, 0.99)).clip(1, len(members))
        lacking = np.diff(bounds, prepend=0) - np.bincount(unit_parts[members] + 1, minlength=len(PARTS) + 1)[1:]
        places = np.repeat(np.arange(len(PARTS)), lacking.clip(0).astype(int))
        unit_parts[free] = places[np.arange(len(free)) * len(places) // max(len(free), 1)]
    parts = np.full(len(usable), UNLABELLED, np.int8)
    parts[rows] = unit_parts[unit_of_row]
    return parts
