"""Where files come in: the uploader and the paste box."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from dcnn_viz.core.limits import MAX_BYTES, MEGABYTE
from dcnn_viz.reading.samples import TEMPLATES
from dcnn_viz.reading.sources import Source
from dcnn_viz.ui.files.opening import open_files
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.widgets.controls import bind
from dcnn_viz.ui.widgets.text import say

FORMATS = (
    "An edge list, with a node table if you have one: CSV, TSV, text, Excel or Parquet. Or an adjacency matrix, "
    "GraphML, GEXF, GML, Pajek, Matrix Market, SIF, JSON, NumPy's .npz, a TU zip or a saved workspace."
)


def file_drop(
    session: Session, name: str, label: str, on_files: Callable[[list[Source]], None], **options: Any
) -> None:
    """It empties after each drop, so that a file is never read twice and the next drop starts clean."""

    def receive(dropped: list[object]) -> None:
        files = [file for file in dropped if isinstance(file, UploadedFile)]
        if context := get_script_run_ctx():
            for file in files:
                context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
        if files:
            on_files([Source(file.name, file.getvalue()) for file in files])

    key = bind(session, name, [], receive, any_graph=True, once=True)
    st.file_uploader(label, accept_multiple_files=True, key=key, max_upload_size=MAX_BYTES // MEGABYTE, **options)


def uploader(session: Session) -> None:
    file_drop(session, "upload", "Your own graph", partial(open_files, session), help=FORMATS)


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
