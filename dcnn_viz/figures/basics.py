"""The shapes that every figure is made from."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from dcnn_viz.figures.colours import AGAINST, FOR, NEUTRAL, Scale
from dcnn_viz.figures.names import literal, short_names

Figure: TypeAlias = dict[str, Any]

GRID = "rgba(128,138,155,0.2)"
TICK_LENGTH = 26
NUMBERED_UP_TO = 14  # columns of a heatmap


def as_share(share: float) -> str:
    """A part of a whole, never rounded to all or nothing."""
    if not 0.001 <= share <= 0.99:
        return "over 99%" if share > 0.99 else "under 0.1%"
    return f"{share:.0%}" if share >= 0.1 else f"{share:.1%}"


def axis(title: str = "", **options: Any) -> dict[str, Any]:
    heading = {"text": title, "standoff": 4}
    # Plotly is slow to check each label for overflow.
    plain = {"fixedrange": True, "zeroline": False, "gridcolor": GRID, "automargin": True, "ticklabeloverflow": "allow"}
    return {"title": heading, **plain, **options}


def named_axis(title: str, names: Sequence[object], longest: int = TICK_LENGTH, **options: Any) -> dict[str, Any]:
    """Places 0, 1, 2, … that carry names. A category axis would merge equal names and read "007" as 7."""
    ticks = {"tickvals": list(range(len(names))), "ticktext": literal(names, longest)}
    return axis(title, showgrid=False, ticks="", **ticks) | options


def figure(traces: list[dict[str, Any]], height: int, **layout: Any) -> Figure:
    clear = "rgba(0,0,0,0)"
    base = {"height": height, "margin": {"l": 4, "r": 4, "t": 4, "b": 4}, "showlegend": False, "dragmode": False}
    return {"data": traces, "layout": base | {"paper_bgcolor": clear, "plot_bgcolor": clear} | layout}


def heatmap(
    values: np.ndarray,
    scale: Scale,
    rows: tuple[str, Sequence[object]],
    columns: tuple[str, Sequence[object]],
    height: int | None = None,
    number_format: str | None = None,
    longest: int = TICK_LENGTH,
) -> Figure:
    """`rows` and `columns` are each an axis title with its names. Small heatmaps print their numbers.

    Slanted names of columns, cut to `longest`, add to the height.
    """
    (row_title, row_names), (column_title, column_names) = rows, columns
    names = literal(column_names)
    trace: dict[str, Any] = {
        "type": "heatmap",
        "z": values.tolist(),
        "zmin": scale.low,
        "zmax": scale.high,
        "colorscale": scale.colorscale(),
        "meta": {"dark": scale.colorscale("dark")},
        "customdata": [[f"{row_title} {row}, {column_title} {name}" for name in names] for row in literal(row_names)],
        "hovertemplate": "%{customdata}<br><b>%{z:.5~g}</b><extra></extra>",
        "colorbar": {"thickness": 8, "outlinewidth": 0, "xpad": 2, "ypad": 0, "nticks": 4, "tickformat": "~g"},
        "xgap": 1,
        "ygap": 1,
    }
    if len(names) <= NUMBERED_UP_TO:
        trace["meta"]["levels"] = scale.levels(values).tolist()
        number_format = number_format or (".4~g" if len(names) <= 7 else ".2~g")
        trace |= {"texttemplate": f"%{{z:{number_format}}}", "textfont": {"size": 12}} if len(row_names) <= 12 else {}
    widest = max(map(len, short_names(column_names, longest)), default=0)
    slanted = widest * len(names) > 44
    below = 36 + (round(4.6 * widest) - 6 if slanted else 0)
    ticks: dict[str, Any] = {"tickangle": -60 if slanted else 0, "tickfont": {"size": 10 if slanted else 12}}
    return figure(
        [trace],
        below + (height - 36 if height else 120 + 2 * max(len(row_names) - 6, 0)),
        xaxis=named_axis(column_title, column_names, longest, automargin=False, **ticks),
        yaxis=named_axis(row_title, row_names, automargin=False, autorange="reversed"),
        margin={"l": 16 + _width_of(row_names), "r": 62, "t": 6, "b": below},
    )


def bars(names: Sequence[object], values: np.ndarray, colours: Sequence[str] | None = None, title: str = "") -> Figure:
    """Horizontal bars, blue for and orange against unless `colours` are given."""
    trace = {
        "type": "bar",
        "orientation": "h",
        "x": values.tolist(),
        "y": list(range(len(names))),
        "marker": {"color": list(colours or [FOR if value >= 0 else AGAINST for value in values])},
        "customdata": literal(names),
        "hovertemplate": "%{customdata}<br><b>%{x:.4~g}</b><extra></extra>",
    }
    x = axis(title, zeroline=True, zerolinecolor=NEUTRAL, nticks=5, tickangle=0, automargin=False)
    y = named_axis("", names, range=[len(names) - 0.5, -0.5], ticklabelstandoff=4, automargin=False)
    margin = {"l": _width_of(names), "r": 14, "t": 2, "b": 38 if title else 20}
    return figure([trace], margin["b"] + 4 + 20 * len(names), xaxis=x, yaxis=y, bargap=0.25, margin=margin)


def _width_of(names: Sequence[object]) -> int:
    """Pixels for tick labels. Fixed margins spare Plotly the second pass that measuring them takes."""
    return 12 + round(6.4 * max(map(len, short_names(names, TICK_LENGTH)), default=0))
