"""The Explain tab: why one example got its label, with the real numbers."""

from dataclasses import dataclass

import numpy as np
import streamlit as st

from dcnn_viz.core.tasks import Task
from dcnn_viz.drawing.picture import Picture
from dcnn_viz.figures import explanation as figures
from dcnn_viz.figures.colours import thin_scale
from dcnn_viz.figures.paints import Shades
from dcnn_viz.learning.results.explanation import Explanation, worklists
from dcnn_viz.learning.results.naming import called
from dcnn_viz.learning.results.run import Run
from dcnn_viz.ui.plot.graph_view import FOCUS_FROM, Stage
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.tabs.explain.network import network, selected_example
from dcnn_viz.ui.tabs.train.launch import is_training, stale_notice, start_training, why_not_train
from dcnn_viz.ui.widgets.charts import HEADING, chart
from dcnn_viz.ui.widgets.controls import button, choose
from dcnn_viz.ui.widgets.text import Html, fill, say

ZOOMED_TO = 6


@dataclass
class Question:
    """Why one class and not another. It lapses when another example is selected."""

    example: int | None = None
    for_class: str | None = None
    against: str | None = None


def claim(why: Explanation) -> str:
    names = [why.for_class] if why.against is None else [why.for_class, why.against]
    return " over ".join(map(called, names))


def show(scene: Scene) -> Stage:
    session, run = scene.session, scene.run
    with st.container():
        stale_notice(scene)
    if run is None:
        if session.run is None:
            _offer_training(scene)
        return Stage(scene.labels)
    example = selected_example(scene)
    if example is None:
        say("The network classifies edges. Click an edge, or choose one above.", style="info")
        return Stage(scene.predictions)

    asked = session.passing(Question)
    for_class, against = (
        name if asked.example == example and name in run.classes else None for name in (asked.for_class, asked.against)
    )
    why = session.cached(Run.explain, run, scene.task.example_ids[example], for_class, against)
    with st.container(key="gist"):
        say("{}", _gist(scene, run, why, example))
    _questions(scene, run, why, example)
    network(scene, run, why)
    _breakdowns(scene, run, why)
    return _stage(scene, why)


def _offer_training(scene: Scene) -> None:
    session = scene.session
    if is_training(session):
        say("Training the network…", style="busy")
    elif obstacle := why_not_train(scene):
        say("{}", obstacle, style="info")
    else:
        say("Train a network first. This tab then shows why each {} got its label.", scene.task.kind, style="info")
        button(session, "Train now", lambda: start_training(session), type="primary")


def _gist(scene: Scene, run: Run, why: Explanation, example: int) -> Html:
    task, predicted = scene.task, run.predicted[example]
    truth = task.table.class_codes[example]
    verdict = (
        "it has no label" if truth < 0 else "right" if truth == predicted else f"its label is {run.classes[truth]}"
    )
    head = fill(
        "{} {} is predicted <b>{}</b> ({} sure; {}).",
        *(task.kind.capitalize(), task.example_names[example], run.classes[predicted]),
        *(f"{why.probabilities[predicted]:.1%}", verdict),
    )
    if why.by_feature.max() <= 0:
        return fill("{} No feature speaks for {}: its score rests on the baseline.", head, claim(why))
    own, gathered = why.by_hop.iloc[0], why.by_hop.iloc[1:].sum()
    where = (
        "its own features than on its neighbourhood" if own > gathered else "its neighbourhood than on its own features"
    )
    if task.kind == "graph":
        where = (
            "the nodes' own features than on diffusion"
            if own > gathered
            else "diffusion than on the nodes' own features"
        )
    others = why.by_node if task.kind == "graph" else why.by_node.drop(why.example, errors="ignore")
    leaders = fill("the feature <b>{}</b>", why.by_feature.idxmax())
    if len(others) and others.max() > 0:
        leaders = fill("{} and <b>{}</b>", leaders, scene.called(task.row_ids.get_loc(others.idxmax())))
    return fill("{} The case for {} rests more on {}, led by {}.", head, claim(why), where, leaders)


def _questions(scene: Scene, run: Run, why: Explanation, example: int) -> None:
    session, task = scene.session, scene.task
    classes = {name: name for name in run.classes}
    others = {"": "(any other)"} | {name: name for name in run.classes if name != why.for_class}

    def ask(for_class: str | None, against: str | None) -> None:
        asked = session.passing(Question)
        asked.example, asked.for_class, asked.against = example, for_class, None if against == for_class else against

    def open_example(position: int) -> None:
        session.select(task.row_ids[int((task.example_of_row == position).argmax())])

    def describe(position: int, reason: str) -> str:
        predicted = f"{run.classes[run.predicted[position]]} {run.probabilities[position].max():.0%}"
        return f"{reason}: {task.example_names[position]} ({predicted})"

    mistakes, uncertain = session.cached(worklists, run, 12)
    worklist = {int(each): describe(each, "Wrong") for each in mistakes}
    worklist |= {int(each): describe(each, "Unsure") for each in uncertain}
    with st.container(horizontal=True, wrap=False, key="questions"):
        choose(session, st.selectbox, "for", "Why", classes, why.for_class, lambda name: ask(name, why.against))
        choose(
            session, st.selectbox, "not", "and not", others, why.against or "", lambda name: ask(why.for_class, name)
        )
        choose(
            session, st.selectbox, "worklist", "Worth a look", worklist, None, open_example,
            placeholder="Mistakes and doubts" if worklist else "None held out", disabled=not worklist,
            help="The most confident mistakes on held-out labels, and the least certain predictions without a label.",
        )  # fmt: skip


def _breakdowns(scene: Scene, run: Run, why: Explanation) -> None:
    session, task = scene.session, scene.task
    by_name = why.by_node.set_axis(task.row_names[task.row_ids.get_indexer(why.by_node.index)])
    left, right = st.columns(2)
    with left:
        chart(
            session,
            "by-feature",
            fill(HEADING, "By feature", "", "exact, over all hops"),
            figures.largest(why.by_feature),
        )
        chart(session, "by-hop", fill(HEADING, "By hop", "", "exact, over all features"), figures.by_hop(why.by_hop))
    with right:
        sources = fill(HEADING, "By source node", "", "a proportional share of each term")
        chart(session, "by-node", sources, figures.largest(by_name))


def _stage(scene: Scene, why: Explanation) -> Stage:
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
    return Shades(title, shares[None, picture.items], thin_scale(shares, signed=True), True)
