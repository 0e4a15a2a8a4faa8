"""The settings of training, among them those that overrule what validation chooses."""

from functools import partial

import streamlit as st

from dcnn_viz.core.features.structure import STRUCTURAL
from dcnn_viz.learning.findings.summary import DIRECTIONS
from dcnn_viz.learning.train.recipes import RECIPES
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.widgets.controls import bind
from dcnn_viz.ui.widgets.setting_controls import setting
from dcnn_viz.ui.widgets.text import say

SHARES = (0.05, 0.1, 0.2, 1 / 3, 0.5, 2 / 3, 0.8)


def options(scene: Scene) -> None:
    session, graph = scene.session, scene.session.graph
    popover = st.popover("Settings", on_change="rerun", key="train-settings")
    if not popover.open:
        return
    shares = {share: f"{share:.0%} train" for share in sorted({*SHARES, session.settings.train_share})}
    with popover, st.container(width=400):
        _structure(scene)
        if graph.edges.features and scene.task.kind != "edge":
            setting(session, "edge_features")
        if graph.directed:
            ways = {None: "Automatic"} | {name: words.capitalize() for name, words in DIRECTIONS.items()}
            setting(session, "direction", st.selectbox, ways, placeholder="Automatic")
        setting(session, "recipe")
        with st.container(horizontal=True, wrap=False):
            setting(session, "learning_rate", placeholder="automatic", step=0.005, format="%g")
            setting(session, "epochs", placeholder=f"up to {RECIPES[session.settings.recipe].epochs}")
        with st.container(horizontal=True, wrap=False):
            setting(session, "train_share", st.selectbox, shares)
            setting(session, "seed")


def _structure(scene: Scene) -> None:
    """While the choice is automatic, the boxes show what was last chosen, and a click on one overrules it."""
    session, task = scene.session, scene.task
    is_automatic = session.settings.structure is None
    groups = (scene.run.task if is_automatic and scene.run else task).structure

    def automate(is_on: bool) -> None:
        session.set(structure=None if is_on else groups)

    def switch(group: str, _: bool) -> None:
        session.set(structure=tuple(set(groups) ^ {group}))

    say("<b>Structural features</b> are worked out from the edges.", style="small")
    st.toggle("Choose automatically", is_automatic, key=bind(session, "automatic-structure", is_automatic, automate))
    with st.container(horizontal=True, key="structure"):
        for name in task.offered_groups:
            group, is_on = STRUCTURAL[name], name in groups
            is_last = groups == (name,) and not task.graph.nodes.features
            key = bind(session, name, is_on, partial(switch, name))
            st.checkbox(group.label, is_on, key=key, help=group.meaning, disabled=is_last)
