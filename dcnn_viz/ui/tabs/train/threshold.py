"""The threshold of a two-class run, which the visitor moves on the validation precision-recall curve."""

from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from dcnn_viz.core.wording import quoted
from dcnn_viz.learning.findings.summary import needed_for_rare
from dcnn_viz.learning.results.run import Run
from dcnn_viz.learning.train.split import VALIDATION
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.widgets.bridge import mount
from dcnn_viz.ui.widgets.controls import button
from dcnn_viz.ui.widgets.text import say

MOST_POINTS = 200


def threshold_curve(session: Session, run: Run) -> None:
    curve = session.cached(_curve, run)
    if curve is None:
        return
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        say("<b>Threshold:</b> drag it along the curve to trade precision for recall.", style="heading")
        if run.settings.threshold is not None:
            button(session, "Let validation choose", partial(_move, session, None), size="small")
    mount(session, "results/threshold", "threshold", curve, {}, {"move": partial(_move, session)})


def _curve(run: Run) -> dict[str, Any] | None:
    """An even sample of the curve, and the run's own threshold in its place among them."""
    curve, rare = run.precision_recall, run.rare_class
    if curve is None or rare is None:
        return None
    held_out, code = run.parts == VALIDATION, run.classes.index(rare)
    flagged, actual = run.predicted[held_out] == code, run.task.table.class_codes[held_out] == code
    found = np.sum(flagged & actual)
    own = {"threshold": run.threshold, "precision": found / max(flagged.sum(), 1), "recall": found / actual.sum()}
    # Most thresholds only tell apart examples of the common class, so the sample goes by the curve's length.
    length = curve[["precision", "recall"]].diff().abs().sum(axis=1).cumsum()
    curve = curve[~(length * MOST_POINTS // max(length.max(), 1)).duplicated() & (curve.threshold != run.threshold)]
    place = int((curve.threshold < run.threshold).sum())
    points = {name: np.insert(curve[name].to_numpy(), place, value) for name, value in own.items()}
    points["needed"] = needed_for_rare(run, points["threshold"])
    if code == 0:  # so that each step asks more of the rare class, whichever it is
        points, place = {name: values[::-1] for name, values in points.items()}, len(curve) - place
    return {"curve": {name: values.tolist() for name, values in points.items()}, "place": place, "rare": quoted(rare)}


def _move(session: Session, threshold: float | None) -> None:
    if session.run:
        session.set(threshold=threshold)
        session.change(run=session.run.with_threshold(threshold))
