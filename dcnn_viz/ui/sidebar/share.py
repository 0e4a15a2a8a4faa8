"""The link that Share shows."""

from urllib.parse import urlencode

import streamlit as st

from dcnn_viz.saving.links import share_query
from dcnn_viz.ui.lessons.lessons import lesson_query
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.widgets.bridge import mount
from dcnn_viz.ui.widgets.text import say


def share_panel(session: Session) -> None:
    is_lesson = session.lesson is not None and session.now.sample is not None
    query = lesson_query(session) if is_lesson else share_query(session.workspace, session.now.sample)
    if query is None:
        say("This graph is too large for a link. Press <b>Save</b>, and send the workspace file.", style="info")
        return
    if "graph" in query:
        say("<b>This link contains the whole graph,</b> names and labels included, for anyone who has it.")
    else:
        say("This link opens {}.", "this step of the lesson" if is_lesson else "the same sample, view and settings")
    with st.container(key="link", gap="xsmall"):
        st.code(f"{st.context.url or ''}?{urlencode(query)}", None, wrap_lines=True, height=120)
        # Streamlit's own Copy button goes with the tables' CSV export, which is off.
        mount(session, "copy/copy", "copy", {"selector": ".st-key-link code"}, {}, {})
    if session.run:
        say("A link holds no trained weights. The workspace file does.", style="small")
