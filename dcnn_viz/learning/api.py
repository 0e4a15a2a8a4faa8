"""Train and compare in the caller's own process."""

from dataclasses import replace
from typing import Any

import pandas as pd

from dcnn_viz.core.graph import Graph
from dcnn_viz.core.settings import Settings
from dcnn_viz.learning.compare.comparison import comparing
from dcnn_viz.learning.compare.sweep import sweeping
from dcnn_viz.learning.results.run import Run
from dcnn_viz.learning.train.loop import finish
from dcnn_viz.learning.train.pipeline import training
from dcnn_viz.learning.train.split import Split


def train(graph: Graph, hops: int | str = 2, *, split: Split = None, **settings: Any) -> Run:
    """Train a DCNN. `hops="auto"` lets validation choose, and further keywords are the fields of Settings.

    `split` maps ids to "train", "validation" or "test". The seed deals the labelled examples that it leaves out.
    """
    return finish(training(graph, _resolved(graph, hops, split, settings), split, pictures=False))


def compare(graph: Graph, seeds: int = 5, **settings: Any) -> pd.DataFrame:
    """The mean and std of test accuracy for the DCNN and each baseline, over the same splits."""
    return finish(comparing(graph, Settings(**settings), seeds)).table


def _resolved(graph: Graph, hops: Any, split: Split, given: dict[str, Any]) -> Settings:
    settings = Settings(**given)
    if hops == "auto":
        hops = finish(sweeping(graph, settings, split, [settings.normalization])).best_hops
    return replace(settings, hops=hops)
