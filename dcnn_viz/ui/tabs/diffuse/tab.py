"""The Diffuse tab: plain words, heatmaps of K and P·X, and the arithmetic of one cell."""

from dataclasses import replace

import streamlit as st

from dcnn_viz.saving.view import Cell
from dcnn_viz.ui.plot.graph_view import Stage
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.tabs.diffuse.ahead import feature_ahead, kernel_ahead
from dcnn_viz.ui.tabs.diffuse.cells import open_cell, worked_out
from dcnn_viz.ui.tabs.diffuse.heatmaps import all_features, kernel_and_feature
from dcnn_viz.ui.tabs.diffuse.lead import lead
from dcnn_viz.ui.tabs.diffuse.matrices import matrices
from dcnn_viz.ui.tabs.diffuse.stage import diffusion_stage
from dcnn_viz.ui.widgets.controls import button, choose, into
from dcnn_viz.ui.widgets.text import say

PANELS = {"kernel": "K and P·X", "matrices": "Matrices", "features": "All features"}


def prepare(scene: Scene) -> None:
    """The slow work, which `show` then finds in the cache."""
    _ = kernel_ahead(scene), feature_ahead(scene), diffusion_stage(scene)


def show(scene: Scene) -> Stage:
    session, panel, opened = scene.session, scene.session.view.panel, open_cell(scene)
    lead(scene)
    choose(
        session, st.segmented_control, "panel", "Show", PANELS, panel, into(session.look, "panel"),
        size="small", label_visibility="collapsed",
    )  # fmt: skip
    if panel == "matrices":
        worked = matrices(scene, opened)
    else:
        cell = opened or Cell("PX", session.settings.hops, scene.row_id)
        (all_features if panel == "features" else kernel_and_feature)(scene, cell)
        worked = worked_out(scene, cell, is_lit=opened is not None)
    hint = "" if opened else " Click any cell to open it here."
    say("<b>{}</b><small>{}{}</small>", worked.equation, worked.details, hint, style="formula")
    stage = diffusion_stage(scene)
    if opened is None:
        return stage
    button(session, "Close the cell", lambda: session.look(cell=None), type="tertiary", size="small")
    return replace(stage, tags=worked.tags, steps=worked.steps)
