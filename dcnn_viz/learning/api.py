"""Train and compare in the caller's own process."""

from dataclasses import replace
from typing import Any

import pandas as pd

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.settings import Settings
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.compare.comparison import comparing
from dcnn_viz.learning.compare.sweep import sweeping
from dcnn_viz.learning.progress import watched
from dcnn_viz.learning.results.run import Run
from dcnn_viz.learning.results.scores import check_threshold
from dcnn_viz.learning.train.pipeline import training
from dcnn_viz.learning.train.split import Split


def train(graph: Graph, hops: int | str = 2, *, split: Split = None, **settings: Any) -> Run:
    """Train a DCNN. `hops="auto"` lets validation choose, and further keywords are the fields of Settings.

    `split` maps ids to "train", "validation" or "test". With both train and test examples it is complete, and other
    labels take no part. The seed completes any other.
    """
    asked = _settings_for(graph, settings)
    count: Any = hops
    if isinstance(hops, str) and hops == "auto":
        count = watched(sweeping(graph, asked, split, [asked.normalization]), "Choosing the hops").best_hops
    return watched(training(graph, replace(asked, hops=count), split, pictures=False), "Training")


def compare(graph: Graph, seeds: int = 5, *, split: Split = None, **settings: Any) -> pd.DataFrame:
    """The test scores of the DCNN and each baseline, over the same splits. `split` is as for `train`.

    By method: the mean and std of accuracy, macro_f1 and, for two classes, auc. `attrs["verdict"]` puts it in words.
    """
    return watched(comparing(graph, _settings_for(graph, settings), seeds, split), "Comparing").table


def _settings_for(graph: Graph, keywords: dict[str, Any]) -> Settings:
    """The page keeps settings that do not apply for the moment. In a call they are a mistake."""
    task = Task(graph, Settings.of(**keywords))
    for group in set(task.settings.structure or ()) - set(task.offered_groups):
        raise GraphError(f"{group} serve the node task only. Leave them out to classify {task.kind}s.")
    check_threshold(task.settings.threshold, len(task.table.classes))
    return task.settings
