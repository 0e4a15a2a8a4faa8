"""The Edit tab: tables of the graph beside the drawing tools, and what an edit does to the predictions."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import streamlit as st

from dcnn_viz.core import editing
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.wording import counted
from dcnn_viz.saving.view import View
from dcnn_viz.saving.workspace import Workspace
from dcnn_viz.ui.plot.graph_view import Stage
from dcnn_viz.ui.state.scene import Scene, same_content
from dcnn_viz.ui.state.session import Notice, Session
from dcnn_viz.ui.tabs.edit.entries import Changes, with_changes
from dcnn_viz.ui.tabs.edit.flips import flip_tags, flips
from dcnn_viz.ui.tabs.edit.gestures import edit
from dcnn_viz.ui.tabs.edit.grids import WEIGHT, Grid, grid_of, repeats_remark
from dcnn_viz.ui.tabs.train.launch import stale_notice
from dcnn_viz.ui.widgets.controls import bind, choose, is_shown, renew
from dcnn_viz.ui.widgets.text import join, say

EDITOR = "grid"
UNTOUCHED = Changes(edited_rows={}, added_rows=[], deleted_rows=[])
REASONS_GIVEN = 3


class Draft(NamedTuple):
    """An open editor. It reports all its changes since `base`, so each report is applied to that graph."""

    grid: Grid
    about: tuple[object, ...]
    base: Graph
    changes: Changes
    result: Graph


@dataclass
class OpenTable:
    kind: str = "edge"
    draft: Draft | None = None


def start_empty(session: Session) -> None:
    session.load(Workspace(Graph.empty(), view=View(tab="edit")))


def show(scene: Scene) -> Stage:
    session, graph = scene.session, scene.session.graph
    kinds = {"edge": "Edges", "node": "Nodes"} | ({} if graph.members is None else {"graph": "Graphs"})
    opened = session.passing(OpenTable)
    kind = opened.kind if opened.kind in kinds else "edge"
    with st.container():
        stale_notice(scene)
        flips(scene)
    with st.container(horizontal=True, vertical_alignment="center"):
        change = partial(setattr, opened, "kind")
        choose(session, st.segmented_control, "table", "Table", kinds, kind, change, label_visibility="collapsed")
        direct = _editing(session, editing.set_directed)
        st.toggle("Directed", graph.directed, key=bind(session, "directed", graph.directed, direct))
        _columns(scene)
    grid = _editor(scene, kind)
    adding = "" if kind == "graph" else " Add a row at the bottom, or tick rows on the left and press Delete."
    repeats = repeats_remark(graph) if kind == "edge" else ""
    lines = [grid.remark, repeats, f"Double-click a cell to change it.{adding}"]
    say("{}", join([line for line in lines if line], "<br>"), style="small")
    return Stage(scene.predictions, tags=flip_tags(scene))


def _editing(session: Session, change: Callable[[Graph, Any], Graph]) -> Callable[[Any], None]:
    return lambda value: edit(session, lambda graph: change(graph, value))


def _about(scene: Scene, grid: Grid) -> tuple[object, ...]:
    """What decides the rows and columns of a table that lists only some."""
    if not grid.remark or scene.is_empty:
        return ()
    return scene.feature, scene.session.graph.nodes.identities[scene.node_row]


def _draft(scene: Scene, kind: str) -> Draft:
    """The editor stays, with its focus and scroll, until something other than itself changes what it lists."""
    session, opened = scene.session, scene.session.passing(OpenTable)
    draft = opened.draft
    is_current = draft and draft.result is session.graph and draft.grid.kind == kind and is_shown(session, EDITOR)
    if not (draft and is_current and draft.about == _about(scene, draft.grid)):
        grid = grid_of(scene, kind)
        renew(session, EDITOR)
        draft = opened.draft = Draft(grid, _about(scene, grid), scene.picture.pinned(), UNTOUCHED, session.graph)
    return draft


def _take(session: Session, draft: Draft, changes: Changes) -> None:
    edited, refusals = with_changes(draft.base, draft.grid, changes)
    if not same_content(edited, session.graph):
        edit(session, lambda _: edited)
    # After a refusal, or a weight that went to a mirrored row too, a fresh editor shows what the graph has.
    rows = changes["edited_rows"].values()
    is_mirrored = np.any(edited.edges.mirrored) and repeats_remark(edited) and any(WEIGHT in cells for cells in rows)
    is_faithful = not (refusals or is_mirrored)
    session.passing(OpenTable).draft = draft._replace(changes=changes, result=session.graph) if is_faithful else None
    if refusals:
        reasons = " ".join(list(dict.fromkeys(refusals))[:REASONS_GIVEN])
        session.notice = Notice(f"Left out {counted(len(refusals), 'row')}. {reasons}")


def _editor(scene: Scene, kind: str) -> Grid:
    session, draft = scene.session, _draft(scene, kind)
    grid = draft.grid
    columns = {
        key: st.column_config.TextColumn(title, alignment="right" if key in grid.numbers else "left")
        for key, title in grid.titles.items()
    }
    st.data_editor(
        grid.frame,
        key=bind(session, EDITOR, draft.changes, partial(_take, session, draft)),
        column_config=columns,
        num_rows="fixed" if kind == "graph" else "dynamic",
        disabled=grid.keys if kind == "graph" else False,
        hide_index=True,
        placeholder="",
        height=390,
    )
    return grid


def _columns(scene: Scene) -> None:
    session, features = scene.session, scene.session.graph.nodes.features
    popover = st.popover("Features", on_change="rerun", key="columns")
    if not popover.open:
        return
    with popover:
        add = _editing(session, editing.add_feature)
        st.text_input(
            "Add a number column to the nodes", placeholder="Its name", key=bind(session, "add-column", "", add)
        )
        remove = _editing(session, editing.remove_feature)
        choose(
            session, st.selectbox, "remove-column", "Remove a column", {name: name for name in features}, None, remove
        )
