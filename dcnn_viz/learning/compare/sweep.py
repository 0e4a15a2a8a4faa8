"""Which hops and normalization suit a graph, judged on validation examples alone."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from math import inf

import numpy as np
import pandas as pd

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.settings import RULES, Settings
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.progress import Progress, within
from dcnn_viz.learning.results.scores import measure_name
from dcnn_viz.learning.train.choice import choosing
from dcnn_viz.learning.train.pipeline import trainable_task, trial
from dcnn_viz.learning.train.size import training_bytes
from dcnn_viz.learning.train.split import VALIDATION, Split, deal, redeal, summarise

HOPS = (0, 1, 2, 3, 4, 6)
REPEATS = 2


@dataclass(frozen=True, eq=False)
class Sweep:
    table: pd.DataFrame  # normalization, hops, and the mean and std of the measure on validation
    measure_name: str

    @property
    def best_hops(self) -> int:
        return self.hops_for(self.best_normalization)

    @property
    def best_normalization(self) -> str:
        return str(_best(self.table)["normalization"])

    @property
    def left_out(self) -> list[int]:
        """The hop counts that would not fit in memory."""
        return [hops for hops in HOPS if hops > self.table["hops"].max()]

    def hops_for(self, normalization: str) -> int:
        return int(_best(self.table[self.table["normalization"] == normalization])["hops"])


def _best(table: pd.DataFrame) -> pd.Series:
    """Among equals the fewest hops win."""
    return table.sort_values(["mean", "hops"], ascending=[False, True], kind="stable").iloc[0]


def sweeping_bytes(task: Task, most_bytes: float = inf) -> int:
    return training_bytes(task, _hops_that_fit(task, most_bytes)[-1])


def _hops_that_fit(task: Task, most_bytes: float) -> list[int]:
    return [hops for hops in HOPS if hops == HOPS[0] or training_bytes(task, hops) <= most_bytes]


def sweeping(
    graph: Graph,
    settings: Settings,
    split: Split = None,
    normalizations: Sequence[str] = RULES["normalization"].options,
    most_bytes: float = inf,
) -> Generator[Progress, None, Sweep]:
    """Try each of HOPS that needs at most `most_bytes`. No test label takes part."""
    task = trainable_task(graph, settings)
    parts = deal(task, split)
    divisions = _divisions(task, split, parts)
    if not all((division == VALIDATION).any() for division in divisions):
        raise GraphError("Choosing the hops needs labels to spare for validation. Label more of each class.")
    grid = [(normalization, hops) for normalization in normalizations for hops in _hops_that_fit(task, most_bytes)]
    rows: list[tuple[str, int, float, float]] = []
    for normalization, hops in grid:
        varied = task.having(hops=hops, normalization=normalization)
        step = Progress(len(rows), len(grid), f"{normalization}, hops = {hops}")
        measures = yield from within(_measuring(varied, divisions), step)
        rows.append((normalization, hops, measures.mean(), measures.std(ddof=min(len(measures) - 1, 1))))
    table = pd.DataFrame(rows, columns=["normalization", "hops", "mean", "std"])
    return Sweep(table, measure_name(len(task.table.classes)))


def _divisions(task: Task, split: Split, parts: np.ndarray) -> list[np.ndarray]:
    """A given split holds as it is. Otherwise each repeat reshuffles train and validation."""
    if summarise(task, split, parts).origin in ("column", "given") and (parts == VALIDATION).any():
        return [parts]
    return [redeal(task, parts, repeat) for repeat in range(REPEATS)]


def _measuring(task: Task, divisions: list[np.ndarray]) -> Generator[object, None, np.ndarray]:
    chosen = yield from choosing(task, divisions[0])
    measures = []
    for division in divisions:
        best = yield from trial(chosen, division)
        measures.append(best.validation_measure)
    return np.array(measures)
