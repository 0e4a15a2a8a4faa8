"""Figures that set methods and settings side by side."""

from itertools import cycle

import pandas as pd

from dcnn_viz.figures.basics import Figure, axis, bars, figure
from dcnn_viz.figures.colours import CLASS_COLOURS, FOR


def methods(table: pd.DataFrame) -> Figure:
    """Mean test accuracy by method, with one standard deviation each way."""
    colours = [FOR if method == "dcnn" else "#b4bcc8" for method in table.index]
    result = bars(table.index.tolist(), table["mean"].to_numpy(), colours, "test accuracy")
    result["data"][0] |= {
        "error_x": {"array": table["std"].tolist(), "color": "#d55e00", "thickness": 1.5},
        "texttemplate": "%{x:.1%}",
        "textposition": "auto",
        "insidetextanchor": "start",
        "insidetextfont": {"color": ["white" if colour == FOR else "#16202e" for colour in colours]},
    }
    result["layout"]["xaxis"] |= {"range": [0, 1.02], "tickformat": ".0%"}
    result["layout"]["height"] += 6 * len(table)
    return result


def sweep(table: pd.DataFrame) -> Figure:
    """Validation accuracy against hops, one line for each normalization."""
    styles = zip(CLASS_COLOURS, cycle(("circle", "square", "diamond", "cross")), strict=False)
    traces = [
        {
            "type": "scatter",
            "name": name,
            "x": rows["hops"].tolist(),
            "y": rows["mean"].tolist(),
            "error_y": {"array": rows["std"].tolist(), "thickness": 1, "width": 2},
            "marker": {"color": colour, "symbol": symbol, "size": 8},
            "hovertemplate": "%{x} hops: %{y:.1%}",
        }
        for (name, rows), (colour, symbol) in zip(table.groupby("normalization", sort=False), styles, strict=False)
    ]
    legend = {"orientation": "h", "y": 1, "yanchor": "bottom"}
    y = axis("validation accuracy", tickformat=".1~%")
    return figure(traces, 240, xaxis=axis("hops", dtick=1), yaxis=y, showlegend=True, legend=legend)
