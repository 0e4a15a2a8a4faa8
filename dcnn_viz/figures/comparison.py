"""Figures that set methods and settings side by side."""

from itertools import cycle
from typing import NamedTuple

import pandas as pd

from dcnn_viz.figures.basics import Figure, axis, bars, figure
from dcnn_viz.figures.colours import AGAINST, CLASS_COLOURS, FOR
from dcnn_viz.learning.compare.methods import DCNN, METHODS

LEGEND = {"orientation": "h", "y": 1, "yanchor": "bottom"}


class Measure(NamedTuple):
    column: str
    name: str
    meaning: str


class Line(NamedTuple):
    """One row of a comparison, as the page and the report show it."""

    method: str
    title: str
    meaning: str
    measure: float
    accuracy: str


AUC = Measure("auc", "AUC", "AUC is how often an example of one class is ranked above one of the other: 0.5 is chance.")
MACRO_F1 = Measure("macro_f1", "macro-F1", "Macro-F1 gives a rare class as much weight as a common one: 1 is perfect.")


def judged_by(table: pd.DataFrame) -> Measure:
    """The measure of the verdict on a table from `compare`."""
    return AUC if "auc" in table and table["auc"].notna().all() else MACRO_F1


def lines(table: pd.DataFrame) -> list[Line]:
    rows = table[[judged_by(table).column, "mean", "std"]].itertuples()
    accuracy = "{:.1%} ± {:.1f}" if table["std"].any() else "{:.1%}"  # one seed has no spread
    return [
        Line(method, METHODS[method].title, METHODS[method].meaning, measure, accuracy.format(mean, 100 * std))
        for method, measure, mean, std in rows
    ]


def methods(table: pd.DataFrame) -> Figure:
    """Mean test accuracy by method, with one standard deviation each way, and a mark for the verdict's measure."""
    colours = [FOR if method == DCNN else "#b4bcc8" for method in table.index]
    result = bars(table.index.tolist(), table["mean"].to_numpy(), colours, "on the test part")
    result["data"][0] |= {
        "name": "accuracy",
        "error_x": {"array": table["std"].tolist(), "color": "#16202e", "thickness": 1},
        "texttemplate": "%{x:.1%}",
        "textposition": "auto",
        "insidetextanchor": "start",
        "insidetextfont": {"color": ["white" if colour == FOR else "#16202e" for colour in colours]},
    }
    if (measure := judged_by(table)).column in table:
        places = {"x": table[measure.column].tolist(), "y": list(range(len(table)))}
        marker = {"symbol": "diamond", "size": 9, "color": AGAINST}
        result["data"].append({"type": "scatter", "mode": "markers", "name": measure.name, "marker": marker, **places})
    result["layout"]["xaxis"] |= {"range": [0, 1.02], "tickformat": ".0%"}
    result["layout"]["height"] += 30 + 6 * len(table)
    result["layout"] |= {"showlegend": True, "legend": LEGEND}
    return result


def sweep(table: pd.DataFrame, measure_name: str) -> Figure:
    """The measure on validation against hops, one line for each normalization."""
    styles = zip(CLASS_COLOURS, cycle(("circle", "square", "diamond", "cross")), strict=False)
    traces = [
        {
            "type": "scatter",
            "name": name,
            "x": rows["hops"].tolist(),
            "y": rows["mean"].tolist(),
            "error_y": {"array": rows["std"].tolist(), "thickness": 1, "width": 2},
            "marker": {"color": colour, "symbol": symbol, "size": 8},
            "hovertemplate": "%{x} hops: %{y:.3f}",
        }
        for (name, rows), (colour, symbol) in zip(table.groupby("normalization", sort=False), styles, strict=False)
    ]
    y = axis(measure_name)
    return figure(traces, 240, xaxis=axis("hops", dtick=1), yaxis=y, showlegend=True, legend=LEGEND)
