"""What drives the run overall: the features and hops that count most, for all classes or for one."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from dcnn_viz.core.wording import quoted
from dcnn_viz.figures.importance import STACKED_UP_TO, importance_bars
from dcnn_viz.learning.results.activations import activation_bytes
from dcnn_viz.learning.results.importance import MEANING, Importance
from dcnn_viz.learning.results.run import Run
from dcnn_viz.ui.plot.graph_view import Stage
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.widgets.charts import HEADING, chart
from dcnn_viz.ui.widgets.controls import choose
from dcnn_viz.ui.widgets.jobs import in_turn
from dcnn_viz.ui.widgets.text import fill, say
from dcnn_viz.worker.budget import Need


@dataclass
class Driven:
    for_class: str = ""  # none for all of them


def show(scene: Scene, run: Run) -> Stage:
    """Of two classes, what speaks for one speaks against the other, so the rarer stands for both."""
    session = scene.session
    for_class = run.rare_class or _chosen_class(session, run)
    ways = f"More of it speaks ▲ for {quoted(for_class)}, or ▼ against."
    mean = f"The mean over the classes{', each in its colour' * (len(run.classes) <= STACKED_UP_TO)}."
    remarks = {"feature": ways if for_class else mean, "hop": ""}
    with st.container():
        importance = session.cached(_importance, run)
    for by, remark in remarks.items():
        figure = importance_bars(importance, by, for_class or None, scene.colours)
        chart(session, f"importance-{by}", fill(HEADING, f"The {by}s that count most", "", remark), figure)
    say("{}", MEANING, style="small")
    return Stage(scene.predictions)


def _chosen_class(session: Session, run: Run) -> str:
    driven = session.passing(Driven)
    for_class = driven.for_class if driven.for_class in run.classes else ""
    classes = {"": "All classes"} | {name: name for name in run.classes}
    choose(session, st.selectbox, "driven", "Class", classes, for_class, partial(setattr, driven, "for_class"))
    return for_class


def _importance(run: Run) -> Importance:
    with in_turn(Need(activation_bytes(run), "Weighing the features")):
        return run.importance
