"""Why the selected example got its label: in words, through the network, as bars, and on the plot."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import streamlit as st

from dcnn_viz.core.tasks import Task
from dcnn_viz.drawing.picture import Picture
from dcnn_viz.figures import explanation as figures
from dcnn_viz.figures.colours import AGAINST, FOR, thin_scale
from dcnn_viz.figures.names import short_names
from dcnn_viz.figures.paints import Shades
from dcnn_viz.learning.findings.gist import claim, gist
from dcnn_viz.learning.results.explanation import Explanation
from dcnn_viz.learning.results.run import Run
from dcnn_viz.ui.plot.graph_view import FOCUS_FROM, Stage
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.tabs.explain.network import network, selected_example
from dcnn_viz.ui.widgets.controls import choose
from dcnn_viz.ui.widgets.text import Html, fill, join, say

ZOOMED_TO = 6
BAR = '<tr><th scope="row" title="{}">{}</th><td><i style="{}"></i></td><td>{}</td></tr>'


@dataclass
class Question:
    """Why one class and not another. It lapses when another example is selected."""

    example: str | None = None
    for_class: str | None = None
    against: str | None = None


def show(scene: Scene, run: Run) -> Stage:
    why = explanation(scene, run)
    if why is None:
        say("The network classifies edges. Click an edge, or choose one above.", style="info")
        return Stage(scene.predictions)
    sentence = gist(run, why)
    with st.container(key="gist"):
        say(sentence.template.replace("{}", "<b>{}</b>"), *sentence.names)
    network(scene, run, why)
    _question(scene, run, why)
    _breakdowns(scene.task, why)
    return shares_stage(scene, why)


def explanation(scene: Scene, run: Run) -> Explanation | None:
    example, asked = selected_example(scene), scene.session.passing(Question)
    if example is None:
        return None
    classes = run.classes if asked.example == example else ()
    for_class, against = (name if name in classes else None for name in (asked.for_class, asked.against))
    return scene.session.cached(Run.explain, run, example, for_class, against)


def _question(scene: Scene, run: Run, why: Explanation) -> None:
    session, asked = scene.session, scene.session.passing(Question)
    classes = {name: name for name in run.classes}
    others = {"": "(any other)"} | {name: name for name in run.classes if name != why.for_class}

    def ask(for_class: str | None, against: str | None) -> None:
        asked.example, asked.for_class = why.example, for_class
        asked.against = None if against == for_class else against

    with st.container(horizontal=True, wrap=False, key="questions"):
        choose(session, st.selectbox, "for", "Why", classes, why.for_class, lambda name: ask(name, why.against))
        choose(
            session, st.selectbox, "not", "and not", others, why.against or "", lambda name: ask(why.for_class, name)
        )


def _breakdowns(task: Task, why: Explanation) -> None:
    by_name = why.by_node.set_axis(task.row_names[task.row_ids.get_indexer(why.by_node.index)])
    sums = f"Each set of bars adds up to {why.by_hop.sum():z.2f}. With the bias, the score is {why.score:z.2f}."
    with st.container(key="shares"):
        say(
            '<div class="dv-shares">{}{}{}</div>',
            _bars("By feature", "blue for, orange against", figures.feature_shares(why)),
            _bars("By source node", "a proportional share of each term", figures.largest(by_name)),
            _bars("By hop", sums.replace("-", "−"), figures.hop_shares(why)),
        )


def _bars(title: str, remark: str, shares: pd.Series) -> Html:
    """As markup, since three Plotly charts would take longer to draw than all the rest of the tab."""
    low, high = min(shares.min(), 0), max(shares.max(), 0)

    def row(name: object, short: str, share: float) -> Html:
        start, length = (each / (high - low or 1) for each in (min(share, 0) - low, abs(share)))
        style = f"margin-left: {start:.1%}; width: {length:.1%}; background: {AGAINST if share < 0 else FOR}"
        return fill(BAR, name, short, style, f"{share:z.2f}".replace("-", "−"))

    rows = join(list(map(row, shares.index, short_names(shares.index, 22), shares)))
    return fill("<div><b>{}</b><small>{}</small><table>{}</table></div>", title, remark, rows)


def shares_stage(scene: Scene, why: Explanation) -> Stage:
    task = scene.task
    strongest = task.row_ids.get_indexer(why.by_node.abs().nlargest(ZOOMED_TO).index).tolist()
    is_crowded = len(scene.picture.rows) > FOCUS_FROM
    tags = {row: task.row_names[row] for row in strongest if is_crowded and row != scene.row}
    paint = scene.session.cached(_shares_paint, why, task, scene.picture)
    return Stage(paint, tags=tags, focus=(scene.row, *strongest))


def _shares_paint(why: Explanation, task: Task, picture: Picture) -> Shades:
    shares = np.zeros(task.row_count)
    shares[task.row_ids.get_indexer(why.by_node.index)] = why.by_node
    title = f"Share against (−) and for (+) {claim(why)}"
    return Shades(title, shares[None, picture.items], thin_scale(shares, signed=True))
