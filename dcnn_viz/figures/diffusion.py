"""Heatmaps of K, of P·X and of the whole matrices."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from dcnn_viz.core.diffusion import Diffusion, diffuse
from dcnn_viz.core.features.columns import dense
from dcnn_viz.core.tasks import Task
from dcnn_viz.figures.basics import Figure, heatmap
from dcnn_viz.figures.colours import Scale, scale_for

ALL_UP_TO = 50  # columns; past this only the largest are shown
LARGEST = 24
DEGREE_BANDS = 10


class Excerpt(NamedTuple):
    """A heatmap of some of the columns of an array."""

    figure: Figure
    columns: np.ndarray
    left_out: str  # a sentence, or nothing when every column is shown


def feature_scale(PX: np.ndarray) -> Scale:
    return scale_for(PX, stretch=2 if np.count_nonzero(PX[0]) < PX.shape[1] / 5 else 1)


def columns_that_matter(values: np.ndarray, among: np.ndarray, first: Sequence[int] = ()) -> np.ndarray:
    """All of a few columns. Of many, those in `first`, and then the largest."""
    if len(among) <= ALL_UP_TO:
        return among
    size = np.abs(values).sum(axis=0)[among]
    largest = np.sort(np.argpartition(-size, LARGEST)[:LARGEST])
    largest = largest[np.argsort(-size[largest], kind="stable")][: max(1, np.count_nonzero(size))]
    return pd.unique(np.append(np.array(first, int), among[largest]))[:LARGEST]


def by_hop(
    values: np.ndarray,
    scale: Scale,
    what: str,
    names: pd.Index,
    among: np.ndarray | None = None,
    first: Sequence[int] = (),
    extra: tuple[str, np.ndarray] | None = None,
) -> Excerpt:
    """Hops down and nodes or features across. `first` are always shown, and `extra` is one more named column."""
    among = np.arange(len(names)) if among is None else among
    columns = columns_that_matter(values, among, first)
    shown, shown_names = values[:, columns], names[columns].tolist()
    left_out = ""
    if len(columns) < len(among):
        size = np.abs(values).sum(axis=0)
        others = np.count_nonzero(size[among]) - np.count_nonzero(size[columns])
        share = 1 - size[columns].sum() / (size[among].sum() or 1)
        left_out = f"The {len(among) - len(columns):,} {what}s left out are all 0."
        if others:
            part = "over 99%" if share > 0.99 else "under 1%" if share < 0.01 else f"{share:.0%}"
            left_out = f"Left out: {others:,} {what}s with {part} of the total."
    if extra:
        shown, shown_names = np.column_stack([shown, extra[1]]), [*shown_names, extra[0]]
    return Excerpt(heatmap(shown, scale, ("hop", range(len(values))), (what, shown_names)), columns, left_out)


class Whole(NamedTuple):
    """A, P or P^h, node by node or group by group."""

    values: np.ndarray
    names: Sequence[str]
    rows: np.ndarray | None  # the task's row behind each name, or None for groups
    grouped_by: str
    sizes: np.ndarray  # of the groups

    def figure(self) -> Figure:
        what = self.grouped_by or "node"
        scale = scale_for(self.values)
        height = 330 if len(self.names) <= 12 else 440
        return heatmap(self.values, scale, (f"from {what}", self.names), (f"to {what}", self.names), height)


def whole_matrix(diffusion: Diffusion, which: str, among: np.ndarray) -> Whole:
    """For groups, a cell is the total that an average node of one group gives to all nodes of another."""
    task = diffusion.task
    matrix = task.adjacency if which == "A" else diffusion.P
    power = diffusion.hops if which == "P^h" else 1
    if len(among) <= ALL_UP_TO:
        group, names, rows, grouped_by = np.arange(len(among)), task.row_names[among].tolist(), among, ""
    else:
        (group, names, grouped_by), rows = _groups(task, among), None
    G = sparse.csr_array((np.ones(len(among)), (among, group)), (task.row_count, len(names)))
    *_, reached = diffuse(matrix, G, power)
    sizes = np.bincount(group)
    return Whole(dense(G.T @ reached) / sizes[:, None], names, rows, grouped_by, sizes)


def _groups(task: Task, among: np.ndarray) -> tuple[np.ndarray, list[str], str]:
    classes = task.table.classes
    if classes and task.kind != "graph":
        examples = task.example_of_row[among]
        codes, group = np.unique(np.where(examples < 0, -2, task.table.class_codes[examples]), return_inverse=True)
        names = [*classes, "nodes" if task.kind == "edge" else "edges", "no label"]  # at -2, the rows of the other kind
        return group, [names[code] for code in codes], "class"
    degree = np.diff(task.adjacency.indptr)[among]
    lows = np.unique(np.quantile(degree, np.arange(DEGREE_BANDS) / DEGREE_BANDS, method="lower"))
    highs = [*(lows[1:] - 1), degree.max()]
    names = [str(low) if low == high else f"{low}–{high}" for low, high in zip(lows, highs, strict=True)]
    return np.searchsorted(lows, degree, side="right") - 1, names, "degree"
