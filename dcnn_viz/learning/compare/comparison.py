"""Does the graph help? The DCNN beside simpler methods, on the same splits."""

from collections.abc import Generator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.settings import RULES, Rule, Settings
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.compare.baselines import Baselines
from dcnn_viz.learning.compare.verdict import verdict
from dcnn_viz.learning.model.preparing import prepare
from dcnn_viz.learning.progress import Progress, finish
from dcnn_viz.learning.results.trained import prediction_table
from dcnn_viz.learning.train.homophily import homophily
from dcnn_viz.learning.train.pipeline import trainable_task, training
from dcnn_viz.learning.train.split import FEW_LABELS, TEST, deal

SEEDS = Rule("Seeds", int, "How many splits each method is tried on.", low=1, high=100)
BASELINES = {
    "majority": Baselines.majority,
    "features only": Baselines.features_only,
    "label propagation": Baselines.label_propagation,
    "crf": Baselines.crf,
}


@dataclass(frozen=True, eq=False)
class Comparison:
    scores: pd.DataFrame  # test accuracy, seeds × methods
    verdict: tuple[str, ...]  # plain sentences
    homophily: float | None  # the share of edges that join equal labels
    predictions: dict[str, pd.DataFrame]  # by method, on the first seed

    @property
    def table(self) -> pd.DataFrame:
        """By method: mean and std."""
        return pd.DataFrame({"mean": self.scores.mean(), "std": self.scores.std().fillna(0)}).rename_axis("method")

    @property
    def winner(self) -> str:
        return str(self.scores.mean().idxmax())


def comparing(graph: Graph, settings: Settings, seeds: int = 5) -> Generator[Progress, None, Comparison]:
    """Try each method on `seeds` splits, from the seed of the settings upwards."""
    if not SEEDS.allows(seeds):
        raise GraphError(f"seeds must be {SEEDS.describe()}, not {str(seeds)[:40]!r}.")
    task = trainable_task(graph, settings)
    methods = [*_baselines_for(task), "dcnn"]
    scores: dict[int, dict[str, float]] = {}
    predictions = {}
    for repeat in range(seeds):
        seeded = replace(settings, seed=(settings.seed + repeat) % int(RULES["seed"].high + 1))
        parts = deal(Task(graph, seeded))
        if not (parts == TEST).any():
            raise GraphError(f"Comparing needs a test part: at least {FEW_LABELS} labels, or a split that has one.")
        baselines, scores[seeded.seed] = None, {}
        for step, method in enumerate(methods):
            yield Progress(
                repeat * len(methods) + step, seeds * len(methods), f"Split {repeat + 1} of {seeds}: {method}"
            )
            if method == "dcnn":
                baselines = None  # its memory is not counted while the network trains
                probabilities = finish(training(graph, seeded, pictures=False)).probabilities
            else:
                baselines = baselines or Baselines(
                    task, prepare(task.having(hops=0), np.full(len(parts), -1))[1][0], parts
                )
                probabilities = BASELINES[method](baselines)
            right = probabilities.argmax(axis=1) == task.table.class_codes
            scores[seeded.seed][method] = float(np.mean(right[parts == TEST]))
            if repeat == 0:
                predictions[method] = prediction_table(task, probabilities, parts)
    table = pd.DataFrame.from_dict(scores, orient="index").rename_axis("seed")
    agreement = homophily(graph.adjacency, task.table.class_codes) if task.kind == "node" else None
    sentences = verdict(task, table, int((parts == TEST).sum()), agreement)
    return Comparison(table, sentences, agreement.share if agreement else None, predictions)


def _baselines_for(task: Task) -> list[str]:
    """Labels cannot spread between whole graphs, and the field is one over nodes."""
    applies = {
        "label propagation": task.kind != "graph",
        "crf": task.kind == "node",
    }
    return [method for method in BASELINES if applies.get(method, True)]


def _crf_bytes(task: Task) -> int:
    """Four float32 arrays with a message each way along every edge."""
    return 4 * 4 * 2 * task.graph.edge_count * len(task.table.classes)
