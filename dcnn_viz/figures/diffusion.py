"""Heatmaps of K, of P·X and of the whole matrices."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from dcnn_viz.core.diffusion import Diffusion, diffuse
from dcnn_viz.core.features.columns import dense
from dcnn_viz.core.tasks import Task
from dcnn_viz.figures.basics import Figure, as_share, heatmap
from dcnn_viz.figures.colours import Scale, scale_for

ALL_UP_TO = 50  # columns; past this only the largest are shown
LARGEST = 24
DEGREE_BANDS = 10


class Excerpt(NamedTuple):
    """A heatmap of some of the columns of an array."""

    figure: Figure
    left_out: list[str]  # for each hop a sentence, or nothing when every column is shown


def feature_scale(PX: np.ndarray) -> Scale:
    """Stretched until the median value has a clear colour, so that one hub cannot leave all others blank."""
    sizes = np.abs(PX[PX != 0])
    median = np.median(sizes) / sizes.max() if len(sizes) else 1
    return scale_for(PX, stretch=np.log(median) / np.log(0.35) if 0 < median < 0.15 else 1)


def columns_that_matter(values: np.ndarray, among: np.ndarray, first: Sequence[int] = ()) -> np.ndarray:
    """All of a few columns. Of many, those in `first`, and then the largest, where each hop counts half the last."""
    if len(among) <= ALL_UP_TO:
        return among
    size = (0.5 ** np.arange(len(values)) @ np.abs(values))[among]
    largest = np.sort(np.argpartition(-size, LARGEST)[:LARGEST])
    largest = largest[np.argsort(-size[largest], kind="stable")][: max(1, np.count_nonzero(size))]
    return pd.unique(np.append(np.array(first, int), among[largest]))[:LARGEST]


def by_hop(
    values: np.ndarray,
    scale: Scale,
    what: str,
    names: pd.Index,
    columns: np.ndarray,
    among: np.ndarray,
    extra: tuple[str, np.ndarray] | None = None,
) -> Excerpt:
    """Hops down, and across some `columns` from `among` the nodes or features. `extra` is one more named column."""
    shown, shown_names = values[:, columns], names[columns].tolist()
    left_out = [""] * len(values)
    if len(columns) < len(among):
        sizes = np.abs(values if len(among) == values.shape[1] else values[:, among])
        others = np.count_nonzero(sizes, axis=1) - np.count_nonzero(shown, axis=1)
        for hop, (count, inside, total) in enumerate(zip(others, np.abs(shown).sum(1), sizes.sum(1), strict=True)):
            rest = f"{count:,} more, with {as_share(1 - inside / total)} of the total" if count else "only zeros"
            left_out[hop] = f"Left out at hop {hop}: {rest}"
    if extra:
        shown, shown_names = np.column_stack([shown, extra[1]]), [*shown_names, extra[0]]
    return Excerpt(heatmap(shown, scale, ("hop", range(len(values))), (what, shown_names), longest=14), left_out)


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
        height = 260 if len(self.names) <= 12 else 380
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
