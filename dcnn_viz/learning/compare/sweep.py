"""Which hops and normalization suit a graph, judged on validation examples alone."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.settings import RULES, Settings
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.progress import Progress, finish
from dcnn_viz.learning.train.choice import choosing
from dcnn_viz.learning.train.pipeline import trainable_task, training_obstacle, trial
from dcnn_viz.learning.train.split import VALIDATION, Split, deal, redeal

HOPS = (0, 1, 2, 3, 4, 6)
REPEATS = 2


@dataclass(frozen=True, eq=False)
class Sweep:
    table: pd.DataFrame  # normalization, hops, and the mean and std of validation accuracy

    @property
    def best_hops(self) -> int:
        return self.hops_for(self.best_normalization)

    @property
    def best_normalization(self) -> str:
        return str(_best(self.table)["normalization"])

    def hops_for(self, normalization: str) -> int:
        return int(_best(self.table[self.table["normalization"] == normalization])["hops"])


def _best(table: pd.DataFrame) -> pd.Series:
    """Among equals the fewest hops win."""
    return table.sort_values(["mean", "hops"], ascending=[False, True], kind="stable").iloc[0]


def sweeping(
    graph: Graph,
    settings: Settings,
    split: Split = None,
    normalizations: Sequence[str] = RULES["normalization"].options,
) -> Generator[Progress, None, Sweep]:
    """Try each of HOPS that fits in memory. The repeats reshuffle train and validation, never this seed's test part."""
    task = trainable_task(graph, replace(settings, hops=HOPS[0]))
    parts = deal(task, split)
    divisions = [redeal(task, parts, repeat) for repeat in range(REPEATS)]
    if not all((division == VALIDATION).any() for division in divisions):
        raise GraphError("Choosing the hops needs labels to spare for validation. Label more of each class.")
    fitting_hops = [hops for hops in HOPS if not training_obstacle(Task(graph, replace(settings, hops=hops)))]
    rows: list[tuple[str, int, float, float]] = []
    for normalization in normalizations:
        for hops in fitting_hops:
            yield Progress(len(rows), len(normalizations) * len(fitting_hops), f"{normalization}, hops = {hops}")
            task = finish(choosing(Task(graph, replace(settings, hops=hops, normalization=normalization)), parts))
            accuracies = np.array([finish(trial(task, division)).validation_accuracy for division in divisions])
            rows.append((normalization, hops, accuracies.mean(), accuracies.std(ddof=1)))
    return Sweep(pd.DataFrame(rows, columns=["normalization", "hops", "mean", "std"]))
