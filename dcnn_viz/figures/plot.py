"""The page's figures as `plotly.graph_objects.Figure`, for notebooks."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dcnn_viz.core.diffusion import Diffusion
from dcnn_viz.core.errors import GraphError, require
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.settings import Settings
from dcnn_viz.core.tasks import Task, position_of
from dcnn_viz.core.wording import quoted
from dcnn_viz.drawing.picture import picture_of
from dcnn_viz.figures import comparison as compared
from dcnn_viz.figures import explanation as explained
from dcnn_viz.figures import training
from dcnn_viz.figures.basics import Figure
from dcnn_viz.figures.colours import Scale, class_colours, thin_scale
from dcnn_viz.figures.diffusion import by_hop, columns_that_matter, feature_scale
from dcnn_viz.figures.graph import graph_figure
from dcnn_viz.figures.importance import importance_bars
from dcnn_viz.figures.paints import as_frame, label_paint, prediction_paint
from dcnn_viz.learning.results.explanation import Explanation
from dcnn_viz.learning.results.run import Run

__all__ = ["comparison", "confusion", "curves", "explanation", "feature", "graph", "importance", "kernel", "weights"]


def graph(shown: Graph | Run, around: str | None = None) -> go.Figure:
    """A graph by label, or a run by prediction. Of a large graph or a collection, the part `around` a node."""
    task = shown.task if isinstance(shown, Run) else Task(shown, Settings())
    picture = picture_of(task.graph, 0 if around is None else task.graph.row_of(around), task.augmented)
    colours = class_colours(task.table.classes)
    if isinstance(shown, Run):
        frames = as_frame(shown)
        paint = prediction_paint(task, picture.items, colours, shown.classes, frames, shown.parts)
    else:
        paint = label_paint(task, picture.items, colours)
    return standalone(graph_figure(task, picture, paint))


def kernel(diffusion: Diffusion, node: str) -> go.Figure:
    """K for one node: hops × nodes."""
    require(diffusion, Diffusion)
    K, task = diffusion.kernel(node), diffusion.task
    return _by_node(K, thin_scale(K), task, [position_of(node, task.row_ids, "node")])


def feature(diffusion: Diffusion, name: str) -> go.Figure:
    """P·X for one feature: hops × nodes."""
    require(diffusion, Diffusion)
    PX = diffusion.feature(name)
    return _by_node(PX, feature_scale(PX), diffusion.task, [])


def _by_node(values: np.ndarray, scale: Scale, task: Task, first: list[int]) -> go.Figure:
    every = np.arange(task.row_count)
    excerpt = by_hop(values, scale, "node", task.row_names, columns_that_matter(values, every, first), every)
    return standalone(excerpt.figure, excerpt.left_out[-1])


def curves(run: Run) -> go.Figure:
    require(run, Run)
    return standalone(training.curves(run.history))


def weights(run: Run) -> go.Figure:
    require(run, Run)
    return standalone(training.weights(run.Wc, run.feature_names))


def confusion(run: Run) -> go.Figure:
    require(run, Run)
    return standalone(training.confusion(run.confusion, run.classes))


def explanation(why: Explanation, by: str = "feature") -> go.Figure:
    """`by` is "hop", "feature" or "node"."""
    require(why, Explanation, "Get one from run.explain.")
    if by not in explained.BREAKDOWNS:
        raise GraphError(f'by must be "hop", "feature" or "node", not {quoted(by)}.')
    return standalone(explained.share_bars(explained.BREAKDOWNS[by](why)))


def importance(run: Run, by: str = "feature", for_class: str | None = None) -> go.Figure:
    """What drives a run, by "feature" or by "hop": for one class, or else the mean of all."""
    require(run, Run)
    figure = standalone(importance_bars(run.importance, by, for_class, class_colours(run.classes)))
    return figure.update_layout(showlegend=for_class is None)


def comparison(table: pd.DataFrame) -> go.Figure:
    """The result of `compare`."""
    require(table, pd.DataFrame, "Get one from compare.")
    return standalone(compared.methods(table))


def standalone(figure: Figure, note: str = "") -> go.Figure:
    """Off the page there is no theme behind a figure, and no caption beside it."""
    result = go.Figure(figure).update_layout(template="plotly_white", paper_bgcolor="white")
    if note:
        layout = figure["layout"]
        result.update_layout(title={"text": note, "font": {"size": 12}}, margin_t=30, height=layout["height"] + 24)
    return result
