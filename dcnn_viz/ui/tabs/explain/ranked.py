"""The ranked list of predictions. Choosing a row selects its example on the plot."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from dcnn_viz.core.tasks import position_of
from dcnn_viz.learning.findings.ranking import FILTERS, UNSURE_BELOW, kept_by, ranked_table
from dcnn_viz.learning.results.activations import activation_bytes
from dcnn_viz.learning.results.run import Run
from dcnn_viz.ui.plot.graph_view import Stage
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.tabs.explain.example import explanation, shares_stage
from dcnn_viz.ui.widgets.bridge import Parcel, mount
from dcnn_viz.ui.widgets.controls import choose
from dcnn_viz.ui.widgets.jobs import in_turn
from dcnn_viz.ui.widgets.text import say
from dcnn_viz.worker.budget import Need

LISTED = 100
NONE_LEFT = {
    "unlabelled": "Every {} has a label.",
    "wrong": "No labelled {} is predicted wrongly.",
    "unsure": f"Every {{}} is predicted with a probability of {UNSURE_BELOW:.0%} or more.",
}


@dataclass
class Ranking:
    among: str = "all"
    by: str | None = None  # a class, or "" for each example's predicted one

    def order(self, run: Run) -> str:
        """Until the visitor chooses, the search is for the rarer of two classes, and a check goes by confidence."""
        if self.by is None and self.among in ("all", "unlabelled"):
            return run.rare_class or ""
        return self.by if self.by and self.by in run.classes else ""


def show(scene: Scene, run: Run) -> Stage:
    session, kind, ranking = scene.session, scene.task.kind, scene.session.passing(Ranking)
    by = ranking.order(run)
    counts = {among: int(kept_by(run, among).sum()) for among in FILTERS}
    filters = {among: f"{among.capitalize()} ({count:,})" for among, count in counts.items()}
    orders = {"": "Confidence"} | {name: f"Probability of {name}" for name in run.classes}
    with st.container(horizontal=True, wrap=False):
        choose(session, st.selectbox, "among", "Show", filters, ranking.among, partial(setattr, ranking, "among"))
        choose(session, st.selectbox, "by", "Sort by", orders, by, partial(setattr, ranking, "by"))
    why = explanation(scene, run)
    if not counts[ranking.among]:
        say(NONE_LEFT[ranking.among], kind, style="info")
    else:
        with st.container():
            listing = session.cached(_listing, run, ranking.among, by, scene.colours)
        data, parcels = {"selected": why and why.example}, {"listing": Parcel(listing, lambda: listing)}
        mount(session, "results/ranked-list", "ranked", data, parcels, {"choose": partial(_select, scene)})
        shown = f"The first {LISTED} of {counts[ranking.among]:,}. " * (counts[ranking.among] > LISTED)
        say("{}<b>Export</b> has every prediction, with its reasons.", shown, style="small")
    return shares_stage(scene, why) if why else Stage(scene.predictions)


def _listing(run: Run, among: str, by: str, colours: Mapping[str, str]) -> dict[str, Any]:
    with in_turn(Need(activation_bytes(run), "Finding the reasons")):
        table = ranked_table(run, among, by or None, LISTED).fillna("")
    table["colour"] = table["predicted"].map(colours)
    headings = [run.task.kind, "predicted", f"p({by})" if by else "sure", "label"]
    return {"headings": headings, "rows": table.reset_index().to_dict("records")}


def _select(scene: Scene, id: str) -> None:
    task = scene.task
    example = position_of(id, task.example_ids, task.kind)
    scene.session.select(task.row_ids[int((task.example_of_row == example).argmax())])
