"""The Edit tab: tables of the graph beside the drawing tools, and what an edit does to the predictions."""

from functools import partial
from typing import Any

import streamlit as st

from dcnn_viz.core import editing
from dcnn_viz.core.graph import Graph
from dcnn_viz.saving.view import View
from dcnn_viz.saving.workspace import Workspace
from dcnn_viz.ui.controls import bind, button, choose
from dcnn_viz.ui.gestures import edit
from dcnn_viz.ui.graph_view import Stage
from dcnn_viz.ui.session import Session
from dcnn_viz.ui.subject import Subject
from dcnn_viz.ui.tabs.flips import flip_tags, flips
from dcnn_viz.ui.tabs.sheets import Sheet, apply_sheet, sheet_of
from dcnn_viz.ui.text import say
from dcnn_viz.ui.training import stale_notice

UNTOUCHED: dict[str, Any] = {"edited_rows": {}, "added_rows": [], "deleted_rows": []}


def start_empty(session: Session) -> None:
    session.load(Workspace(Graph.empty(), view=View(tab="edit")))


def show(subject: Subject) -> Stage:
    session, graph = subject.session, subject.session.graph
    kinds = {"edge": "Edges", "node": "Nodes"} | ({} if graph.members is None else {"graph": "Graphs"})
    kind = session.choices.get("sheet", "edge")
    with st.container():
        stale_notice(subject)
        flips(subject)
    with st.container(horizontal=True, vertical_alignment="center"):
        change = lambda chosen: session.choices.update(sheet=chosen)  # noqa: E731
        choose(session, st.segmented_control, "sheet", "Table", kinds, kind, change, label_visibility="collapsed")
        direct = lambda is_on: edit(session, partial(editing.set_directed, directed=is_on))  # noqa: E731
        st.toggle("Directed", graph.directed, key=bind(session, "directed", graph.directed, direct))
        st.space("stretch")
        _columns(subject)
        button(
            session, "New graph", lambda: start_empty(session), help="Start from nothing. Undo brings this one back."
        )
    sheet = session.memo("sheet", (graph.tables, kind, subject.row, subject.feature), lambda: sheet_of(subject, kind))
    _editor(session, sheet)
    adding = "" if kind == "graph" else " Add a row at the bottom, or tick rows on the left and press Delete."
    say("{} Double-click a cell to change it.{}", sheet.remark, adding, style="small")
    return Stage(subject.predictions, tags=flip_tags(subject))


def _editor(session: Session, sheet: Sheet) -> None:
    """The editor reports changes against the table that it was given, so a new table needs a new editor."""
    given, unfinished = session.page.get("sheet", (None, UNTOUCHED))
    is_same = given is not None and given.titles == sheet.titles and given.frame.equals(sheet.frame)

    def apply(changes: dict[str, Any]) -> None:
        is_waiting = any(not all(row.get(key) for key in sheet.keys) for row in changes["added_rows"])
        if is_waiting and not changes["edited_rows"] and not changes["deleted_rows"]:
            session.page["sheet"] = sheet, changes
            return
        session.page["sheet"] = None, UNTOUCHED
        edit(session, lambda graph: apply_sheet(graph, sheet, changes))

    if not is_same:
        session.page["sheet"] = sheet, (unfinished := UNTOUCHED)
        session.page["editors"] = session.page.get("editors", 0) + 1
    columns = {
        key: (st.column_config.TextColumn if sheet.frame[key].dtype == "str" else st.column_config.NumberColumn)(title)
        for key, title in sheet.titles.items()
    }
    st.data_editor(
        sheet.frame,
        key=bind(session, "sheet-editor", unfinished, apply, version=session.page["editors"]),
        column_config=columns,
        num_rows="fixed" if sheet.kind == "graph" else "dynamic",
        disabled=sheet.keys if sheet.kind == "graph" else False,
        hide_index=True,
        placeholder="",
        height=min(35 * len(sheet.frame) + 74, 390),
    )


def _columns(subject: Subject) -> None:
    session, features = subject.session, subject.session.graph.nodes.features
    popover = st.popover("Features", on_change="rerun", key="columns")
    if not popover.open:
        return
    with popover:
        add = lambda name: edit(session, partial(editing.add_feature, name=name))  # noqa: E731
        st.text_input(
            "Add a number column to the nodes", placeholder="Its name", key=bind(session, "add-column", "", add)
        )
        remove = lambda name: edit(session, partial(editing.remove_feature, name=name))  # noqa: E731
        choose(
            session, st.selectbox, "remove-column", "Remove a column", {name: name for name in features}, None, remove
        )
