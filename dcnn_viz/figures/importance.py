"""The chart of what drives a run overall."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.tasks import position_of
from dcnn_viz.core.wording import quoted
from dcnn_viz.figures.basics import Figure, bars
from dcnn_viz.figures.colours import NEUTRAL
from dcnn_viz.figures.names import literal
from dcnn_viz.learning.findings.topics import by_topic
from dcnn_viz.learning.results.importance import Importance

FEATURES_SHOWN = 14
WAYS = {1: "▲ ", -1: "▼ "}  # colours would be taken for classes
STACKED_UP_TO = 10  # classes; more would be stripes too thin to read


def importance_bars(importance: Importance, by: str, for_class: str | None, colours: Mapping[str, str]) -> Figure:
    """One class's bars, marked with the way that each feature speaks, or the mean of all, stacked by class."""
    if by not in ("feature", "hop"):
        raise GraphError(f'by must be "feature" or "hop", not {quoted(by)}.')
    table = by_topic(importance.by_feature) if by == "feature" else importance.by_hop.rename("hop {}".format)
    if for_class is not None:
        table = table.iloc[:, [position_of(for_class, table.columns, "class")]]
    if by == "feature":
        table = table.iloc[np.argsort(-table.sum(axis=1).to_numpy(), kind="stable")[:FEATURES_SHOWN]]
    ways = importance.direction[table.columns[0]] if for_class is not None and by == "feature" else pd.Series()
    figure = bars([WAYS.get(ways.get(name), "") + name for name in table.index], table.mean(axis=1).to_numpy())
    [bar] = figure["data"]
    bar["hovertemplate"] = "%{customdata}<br><b>%{x:.1%}</b><extra>%{meta}</extra>"
    figure["data"] = [bar | {"marker": {"color": NEUTRAL}, "meta": "all classes"}]
    if table.shape[1] <= STACKED_UP_TO:
        figure["data"] = [
            bar | {"x": parts.tolist(), "marker": {"color": colours[name]}, "name": text, "meta": text}
            for (name, parts), text in zip((table / table.shape[1]).items(), literal(table.columns), strict=True)
        ]
    figure["layout"]["barmode"] = "relative"
    figure["layout"]["xaxis"]["tickformat"] = ".1~%"
    return figure
