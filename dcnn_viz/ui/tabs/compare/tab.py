"""The Compare tab: does the graph help, and which hops suit it?"""

import streamlit as st

from dcnn_viz.learning.train.split import FEW_LABELS
from dcnn_viz.ui.plot.graph_view import Stage
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.tabs.compare.hops import show_hops
from dcnn_viz.ui.tabs.compare.methods import show_methods
from dcnn_viz.ui.tabs.train.launch import why_not_train
from dcnn_viz.ui.widgets.text import say, table
from dcnn_viz.worker.client import WORKER


def show(scene: Scene) -> Stage:
    session = scene.session
    WORKER.warm()
    if obstacle := why_not_train(scene):
        say("{}", obstacle, style="info")
        return Stage(scene.labels)
    if scene.task.table.split is None and (scene.task.table.class_codes >= 0).sum() < FEW_LABELS:
        needed = f"Comparing needs labels to hold out: at least {FEW_LABELS}. Try the karate club or Cora"
        say("{}, or label more {}s in the Edit tab.", needed, scene.task.kind, style="info")
        return Stage(scene.predictions)
    with st.container(key="comparison"):
        show_methods(session)
    with st.container(key="sweep"):
        show_hops(session)
    if runs := session.orders.runs:
        with st.container(key="runs"):
            listing = table(list(runs[0]), [list(run.values()) for run in runs])
            say("<b>Your runs,</b> newest first. Choose by validation, so that the test stays fair.{}", listing)
    return Stage(scene.predictions)
