"""The uploader, the paste box, and the panel where each guess of the import can be changed."""

from dataclasses import dataclass
from functools import partial

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from dcnn_viz.core.limits import MAX_BYTES, MEGABYTE
from dcnn_viz.reading.samples import TEMPLATES
from dcnn_viz.reading.sources import Source
from dcnn_viz.ui.files.opening import open_files
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.widgets.controls import bind, button
from dcnn_viz.ui.widgets.text import fill, join, say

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
    with st.container(border=True, key="import-panel"):
        with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center", wrap=False):
            say("<b>How the files were read.</b>")
            button(session, "Done", partial(setattr, session.lasting(Panel), "is_open", False), size="small")
        for preview in upload.imported.previews:
            say("{}: its first rows", preview.name, style="small")
            st.dataframe(preview.rows.iloc[:5, :PREVIEW_COLUMNS], hide_index=True, row_height=26, placeholder="")
