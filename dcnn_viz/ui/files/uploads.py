"""The uploader, the paste box, and the panel where each guess of the import can be changed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from dcnn_viz.core.limits import MAX_BYTES, MEGABYTE
from dcnn_viz.reading.samples import TEMPLATES
from dcnn_viz.reading.sources import Source
from dcnn_viz.ui.files.opening import open_files, read
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.widgets.controls import bind, button, choose
from dcnn_viz.ui.widgets.text import fill, join, say

CHOICES = {
    "source": "Source",
    "target": "Target",
    "weight": "Weight",
    "node_id": "Node id",
    "label": "Node class",
    "name": "Display name",
    "edge_label": "Edge class",
    "graph_id": "Graph id",
    "graph_label": "Graph class",
}
REQUIRED = ("source", "target")
ENCODINGS = ("utf_8", "utf_16", "cp1252", "cp1250", "cp1251", "mac_roman", "shift_jis", "gb18030", "big5", "euc_kr")
RENAMING = ("header", "node_header", "matrix")  # these change the columns' names, so choices of columns lapse
SWITCHES = {
    "directed": "Directed",
    "header": "Edges have a header row",
    "node_header": "Nodes have a header row",
    "matrix": "It is an adjacency matrix",
}
LISTS = {"features": "Node features", "edge_features": "Edge features"}
LISTED_UP_TO = 60
PREVIEW_COLUMNS = 12


@dataclass
class Panel:
    is_open: bool = False


def uploader(session: Session) -> None:
    """It empties after each drop, so that a file is never read twice and the next drop starts clean."""

    def receive(files: list[UploadedFile]) -> None:
        sources = [Source(file.name, file.getvalue()) for file in files]
        if context := get_script_run_ctx():
            for file in files:
                context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
        if sources:
            open_files(session, sources)

    st.file_uploader(
        "Your own graph",
        accept_multiple_files=True,
        key=bind(session, "upload", [], receive, any_graph=True, once=True),
        max_upload_size=MAX_BYTES // MEGABYTE,
        help="An edge list, with a node table if you have one: CSV, TSV, text, Excel or Parquet. Or an adjacency "
        "matrix, GraphML, GEXF, GML, Pajek, Matrix Market, SIF, JSON, a TU zip or a saved workspace.",
    )


def upload_error(session: Session) -> None:
    """On a phone the open sidebar covers the page's own notice."""
    if session.notice and session.notice.kind == "error":
        say('<span aria-hidden="true">{}</span>', session.notice.text, style="echo")


def paste_box(session: Session) -> None:
    popover = st.popover(
        "Paste rows", type="tertiary", size="small", on_change="rerun", key=f"paste-{session.now.origin.token}"
    )
    if not popover.open:
        return
    with popover:
        with st.form("pasted", border=False, width=320):
            text = st.text_area("One edge on each line, or a node table", placeholder="source,target\nAda,Bo\nBo,Cy")
            if st.form_submit_button("Open", type="primary") and text.strip():
                session.actions.append(lambda: open_files(session, [Source("pasted rows", text.encode())]))
                st.rerun()
        with st.container(horizontal=True, vertical_alignment="center"):
            say("Templates:", style="small")
            for name, data in TEMPLATES.items():
                st.download_button(name, data, name, on_click="ignore", size="small")


def import_summary(session: Session) -> None:
    """What the import guessed, merged or left out."""
    notes = () if session.now.origin.sample else session.graph.notes
    if notes:
        say("<ul>{}</ul>", join([fill("<li>{}</li>", note) for note in notes]), style="notes")
    if session.now.origin.upload:
        panel = session.lasting(Panel)
        toggle = partial(setattr, panel, "is_open", not panel.is_open)
        button(session, "Check the import", toggle, size="small", key="check-import")


def import_panel(session: Session) -> None:
    upload = session.now.origin.upload
    if upload is None or not session.lasting(Panel).is_open:
        return
    made, options = upload.imported.choices, upload.imported.options

    def changer(name: str) -> Any:
        kept = upload.choices
        if name in (*RENAMING, "encoding"):
            kept = replace(kept, **dict.fromkeys([*CHOICES, *LISTS]))
        return lambda value: read(session, upload.files, replace(kept, **{name: None if value == "" else value}))

    with st.container(border=True, key="import-panel"):
        with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center", wrap=False):
            say("<b>How the files were read.</b> Change any guess, and they are read again.")
            button(session, "Done", partial(setattr, session.lasting(Panel), "is_open", False), size="small")
        with st.container(horizontal=True):
            select = partial(choose, session, st.selectbox, width=160)
            for name, label in CHOICES.items():
                if options.get(name) and (chosen := getattr(made, name)) is not None:
                    columns = ({} if name in REQUIRED else {False: "(none)"}) | {each: each for each in options[name]}
                    select(f"read-{name}", label, columns, chosen, changer(name))
            encodings = {"": "Automatic"} | {each: each.replace("_", "-") for each in ENCODINGS}
            select("encoding", "Encoding", encodings, upload.choices.encoding or "", changer("encoding"))
        with st.container(horizontal=True):
            for name, label in SWITCHES.items():
                if (is_on := getattr(made, name, None)) is not None:
                    st.toggle(label, is_on, key=bind(session, f"read-{name}", is_on, changer(name)))
        for name, label in LISTS.items():
            if options.get(name) and getattr(made, name) is not None:
                _column_list(session, name, label, options[name], getattr(made, name), changer(name))
        for name, preview in upload.imported.previews.items():
            say("{}: its first rows", name, style="small")
            st.dataframe(preview.iloc[:5, :PREVIEW_COLUMNS], hide_index=True, row_height=26, placeholder="")


def _column_list(
    session: Session, name: str, label: str, columns: tuple[str, ...], used: tuple[str, ...], change: Any
) -> None:
    """Of very many columns, it is those left out that are worth listing."""
    inverted = len(used) > LISTED_UP_TO

    def flipped(chosen: Sequence[str]) -> tuple[str, ...]:
        among = set(chosen)
        return tuple(column for column in columns if (column in among) != inverted)

    shown = list(flipped(used))
    key = bind(session, f"read-{name}", shown, lambda chosen: change(flipped(chosen)))
    st.multiselect(f"{label} left out" if inverted else label, columns, shown, key=key)
