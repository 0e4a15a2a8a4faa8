"""The Explain tab: why one example got its label, which examples to look at, and what drives the run overall."""

from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from dcnn_viz.core.errors import GraphError
from dcnn_viz.ui.plot.graph_view import Stage
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.tabs.explain import example, overall, ranked
from dcnn_viz.ui.tabs.train.launch import is_training, stale_notice, start_training, why_not_train
from dcnn_viz.ui.tabs.train.replay import seen_now
from dcnn_viz.ui.widgets.controls import button, choose
from dcnn_viz.ui.widgets.text import say

PANELS = {"example": example, "ranked": ranked, "overall": overall}


@dataclass
class OpenPanel:
    name: str = "example"


def show(scene: Scene) -> Stage:
    session, run = scene.session, scene.run
    with st.container():
        stale_notice(scene)
    if run is None:
        if session.run is None:
            _offer_training(scene)
        return Stage(scene.labels)
    panel = session.passing(OpenPanel)
    titles = dict(zip(PANELS, (f"This {scene.task.kind}", "Ranked list", "What drives it"), strict=True))
    choose(
        session, st.segmented_control, "explained", "Explain", titles, panel.name, partial(setattr, panel, "name"),
        label_visibility="collapsed", size="small",
    )  # fmt: skip
    try:
        stage = PANELS[panel.name].show(scene, run)
    except GraphError as error:  # the host has too little memory
        say("{}", error, style="info")
        stage = Stage(scene.predictions)
    return replace(stage, seen=seen_now(scene))


def _offer_training(scene: Scene) -> None:
    session = scene.session
    if is_training(session):
        say("Training the network…", style="busy")
    elif obstacle := why_not_train(scene):
        say("{}", obstacle, style="info")
    else:
        say("Train a network first. This tab then shows why each {} got its label.", scene.task.kind, style="info")
        button(session, "Train now", lambda: start_training(session), type="primary")
