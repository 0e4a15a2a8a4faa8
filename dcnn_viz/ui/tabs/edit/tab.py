"""The Edit tab: tables of the graph beside the drawing tools, and what an edit does to the predictions."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from dcnn_viz.core import editing
from dcnn_viz.core.graph import Graph
from dcnn_viz.saving.view import View
from dcnn_viz.saving.workspace import Workspace
from dcnn_viz.ui.plot.graph_view import Stage
from dcnn_viz.ui.state.scene import Scene, same_content
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.tabs.edit.flips import flip_tags, flips
from dcnn_viz.ui.tabs.edit.gestures import edit
from dcnn_viz.ui.tabs.edit.sheets import Sheet, apply_sheet, sheet_of
from dcnn_viz.ui.tabs.train.launch import stale_notice
from dcnn_viz.ui.widgets.controls import bind, choose, is_shown
from dcnn_viz.ui.widgets.text import say

EDITOR = "sheet-editor"
UNTOUCHED: dict[str, Any] = {"edited_rows": {}, "added_rows": [], "deleted_rows": []}


class Draft(NamedTuple):
    """An open editor. It reports all its changes since `base`, so each report is applied to that graph."""

    sheet: Sheet
    about: tuple[object, ...]
    base: Graph
    changes: dict[str, Any]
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
    kind = opened.kind
    with st.container():
        stale_notice(scene)
        flips(scene)
    with st.container(horizontal=True, vertical_alignment="center"):
        change = partial(setattr, opened, "kind")
        choose(session, st.segmented_control, "sheet", "Table", kinds, kind, change, label_visibility="collapsed")
        direct = _editing(session, editing.set_directed)
        st.toggle("Directed", graph.directed, key=bind(session, "directed", graph.directed, direct))
        _columns(scene)
    sheet = _editor(scene, kind)
    adding = "" if kind == "graph" else " Add a row at the bottom, or tick rows on the left and press Delete."
    say("{} Double-click a cell to change it.{}", sheet.remark, adding, style="small")
    return Stage(scene.predictions, tags=flip_tags(scene))


def _editing(session: Session, change: Callable[[Graph, Any], Graph]) -> Callable[[Any], None]:
    return lambda value: edit(session, lambda graph: change(graph, value))


def _draft(scene: Scene, kind: str) -> Draft:
    """The editor stays, with its focus and scroll, until something other than itself changes what it lists."""
    session, opened = scene.session, scene.session.passing(OpenTable)
    draft = opened.draft

    def about(sheet: Sheet) -> tuple[object, ...]:
        return kind, scene.feature, scene.row_id if sheet.remark and not scene.is_empty else None

    if not (
        draft and draft.result is session.graph and draft.about == about(draft.sheet) and is_shown(session, EDITOR)
    ):
        sheet = sheet_of(scene, kind)
        draft = opened.draft = Draft(sheet, about(sheet), scene.picture.pinned(), UNTOUCHED, session.graph)
    return draft


def _editor(scene: Scene, kind: str) -> Sheet:
    session, draft = scene.session, _draft(scene, kind)
    sheet = draft.sheet

    def apply(changes: dict[str, Any]) -> None:
        session.passing(OpenTable).draft = None  # so that a refused value gives way to a fresh editor
        edited = apply_sheet(draft.base, sheet, changes)
        if not same_content(edited, session.graph):  # a row that is still being typed changes nothing
            edit(session, lambda _: edited)
        session.passing(OpenTable).draft = draft._replace(changes=changes, result=session.graph)

    columns = {
        key: (st.column_config.TextColumn if sheet.frame[key].dtype == "str" else st.column_config.NumberColumn)(title)
        for key, title in sheet.titles.items()
    }
    st.data_editor(
        sheet.frame,
        key=bind(session, EDITOR, draft.changes, apply),
        column_config=columns,
        num_rows="fixed" if sheet.kind == "graph" else "dynamic",
        disabled=sheet.keys if sheet.kind == "graph" else False,
        hide_index=True,
        placeholder="",
        height=390,
    )
    return sheet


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
