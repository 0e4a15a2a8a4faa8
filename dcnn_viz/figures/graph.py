"""The graph plot as a Plotly figure, for notebooks and for the HTML export."""

from typing import Any

import numpy as np

from dcnn_viz.core.tasks import Task
from dcnn_viz.drawing.picture import Picture
from dcnn_viz.figures.basics import Figure, figure
from dcnn_viz.figures.colours import NEUTRAL
from dcnn_viz.figures.names import literal
from dcnn_viz.figures.paints import Paint, Shades

NAMES_UP_TO = 60


def graph_figure(task: Task, picture: Picture, paint: Paint) -> Figure:
    """Shows the task's last hop, or the last epoch. An edge that is a row of the task gets a marker at its middle."""
    ends = picture.positions[picture.ends]
    points = np.vstack([picture.positions, ends.mean(axis=1)])[: len(picture.items)]
    names, ids = (np.array(literal(texts[picture.items]), dtype=object) for texts in (task.row_names, task.row_ids))
    hovers = np.where(names == ids, names, names + "<br>id: " + ids)
    size = float(np.clip(150 / np.sqrt(max(len(points), 1)), 5 if len(points) <= 10_000 else 2.5, 26))

    def markers(chosen: np.ndarray, **style: Any) -> dict[str, Any]:
        mode = "markers+text" if len(points) <= NAMES_UP_TO else "markers"
        x, y = points[chosen].T.tolist()
        text = {"text": names[chosen].tolist(), "textposition": "top center", "hovertext": hovers[chosen].tolist()}
        return {"type": "scatter", "mode": mode, "x": x, "y": y, "hoverinfo": "text+name", **text, **style}

    traces, shown = [_lines(ends, picture.graph.directed, size)], paint.frames[-1]
    if isinstance(paint, Shades):
        shown = paint.frames[: task.settings.hops + 1][-1]
        scale = {"colorscale": paint.scale.colorscale(), "cmin": paint.scale.low, "cmax": paint.scale.high}
        marker = {"size": size, "color": shown.tolist(), "line": {"width": 0.5, "color": NEUTRAL}, **scale}
        marker["colorbar"] = {"title": {"text": literal([paint.title])[0], "side": "right"}, "thickness": 12}
        hover = "%{hovertext}<br>%{marker.color:.4~g}<extra></extra>"
        traces.append(markers(np.arange(len(points)), marker=marker, hovertemplate=hover, showlegend=False))
    else:
        class_names, colours = literal([*paint.names, "none"]), [*paint.colours, NEUTRAL]
        for code in np.unique(shown):
            traces.append(markers(shown == code, name=class_names[code], marker={"size": size, "color": colours[code]}))
    hidden = {"visible": False}
    y = hidden | {"scaleanchor": "x", "autorange": "reversed"}
    legend = {"title": {"text": literal([paint.title])[0]}}
    return figure(traces, 700, xaxis=hidden, yaxis=y, showlegend=True, legend=legend, dragmode="pan")


def _lines(ends: np.ndarray, directed: bool, node_size: float) -> dict[str, Any]:
    x, y = ([value for start, end in ends[:, :, axis].tolist() for value in (start, end, None)] for axis in (0, 1))
    line = {"width": 1, "color": "rgba(128,138,155,0.5)"}
    trace = {"type": "scatter", "mode": "lines", "x": x, "y": y, "line": line, "hoverinfo": "skip", "showlegend": False}
    if directed:
        arrow = {"symbol": "arrow", "angleref": "previous", "standoff": node_size / 2, "color": NEUTRAL}
        trace |= {"mode": "lines+markers", "marker": arrow | {"size": [0, 8, 0] * len(ends)}}
    return trace
