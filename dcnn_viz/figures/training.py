"""Figures of a run: its curves, its weights and its confusion matrix."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from dcnn_viz.figures.basics import Figure, axis, figure, heatmap
from dcnn_viz.figures.colours import NEUTRAL, scale_for
from dcnn_viz.figures.diffusion import ALL_UP_TO, LARGEST
from dcnn_viz.learning.results.epochs import Epoch

LINES = {"train": {"color": NEUTRAL, "dash": "dot", "width": 2}, "validation": {"color": "#2f7fc8", "width": 2}}


def curves(history: Sequence[Epoch]) -> Figure:
    """Loss and accuracy side by side, on axes that stay put while the lines grow."""
    numbers = [epoch.number for epoch in history]
    traces: list[dict[str, Any]] = []
    for measure, suffix in (("loss", ""), ("accuracy", "2")):
        for part, line in LINES.items():
            values = [getattr(epoch, f"{part}_{measure}") for epoch in history]
            if values[0] is not None:
                trace = {"type": "scatter", "mode": "lines", "x": numbers, "y": values, "line": line, "name": part}
                hover = f"epoch %{{x}}: {measure} %{{y:.3f}}"
                traces.append(trace | {"xaxis": f"x{suffix}", "yaxis": f"y{suffix}", "hovertemplate": hover})
                traces[-1] |= {"showlegend": not suffix}
    highest = max(max(trace["y"]) for trace in traces if trace["yaxis"] == "y")
    epochs = axis(
        "epoch", range=[0, max(numbers[-1], 1)], automargin=False, nticks=6, dtick=1 if numbers[-1] < 6 else None
    )
    return figure(
        traces,
        175,
        xaxis=epochs | {"domain": [0, 0.41]},
        xaxis2=epochs | {"domain": [0.59, 1], "anchor": "y2"},
        yaxis=axis("loss", range=[0, 1.05 * highest], automargin=False),
        yaxis2=axis("accuracy", range=[0, 1.03], anchor="x2", tickformat=".0%", automargin=False),
        margin={"l": 42, "r": 10, "t": 22, "b": 36},
        showlegend=True,
        legend={"orientation": "h", "x": 1, "xanchor": "right", "y": 1, "yanchor": "bottom"},
    )


def epoch_marks(number: int) -> list[dict[str, Any]]:
    """A vertical line on both curves."""
    line = {"type": "line", "x0": number, "x1": number, "y0": 0, "y1": 1, "yref": "paper", "line": {"width": 1}}
    return [line | {"xref": xref} for xref in ("x", "x2")]


def weight_columns(Wc: np.ndarray) -> np.ndarray:
    """All of a few features. Of many, an even sample from the largest weights to the smallest."""
    if Wc.shape[1] <= ALL_UP_TO:
        return np.arange(Wc.shape[1])
    ranked = np.argsort(-np.abs(Wc).sum(axis=0, dtype=float), kind="stable")
    return ranked[np.linspace(0, len(ranked) - 1, LARGEST).astype(int)]


def weights(Wc: np.ndarray, feature_names: Sequence[str]) -> Figure:
    columns = weight_columns(Wc)
    names = [feature_names[column] for column in columns]
    shown = Wc[:, columns].astype(float).round(3)
    return heatmap(shown, scale_for(shown, signed=True), ("hop", range(len(Wc))), ("feature", names))


def confusion(counts: np.ndarray, classes: Sequence[str]) -> Figure:
    height = min(130 + 26 * len(classes), 520)
    return heatmap(
        counts,
        scale_for(np.array([0, counts.max() + counts.max() % 2])),
        ("label", classes),
        ("predicted", classes),
        height,
        ".0f",
    )
