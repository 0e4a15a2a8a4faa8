"""The whole page, from top to bottom."""

import threading
from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from dcnn_viz.learning.worker import WORKER
from dcnn_viz.reading.sources import Source
from dcnn_viz.ui.bridge import STYLE
from dcnn_viz.ui.controls import apply_changes, bind, button
from dcnn_viz.ui.gallery import gallery
from dcnn_viz.ui.graph_view import Stage, graph_view
from dcnn_viz.ui.keeper import keep, session_from_url
from dcnn_viz.ui.lessons import lesson_card
from dcnn_viz.ui.session import Session
from dcnn_viz.ui.sidebar import sidebar
from dcnn_viz.ui.subject import Subject
from dcnn_viz.ui.tabs import compare, diffuse, edit, explain, train
from dcnn_viz.ui.text import as_markdown, say
from dcnn_viz.ui.top_bar import top_bar
from dcnn_viz.ui.training import collect_run
from dcnn_viz.ui.uploads import import_panel, open_files

TABS = {"Diffuse": diffuse, "Train": train, "Explain": explain, "Compare": compare, "Edit": edit}
WARM_AFTER = 3  # seconds; TensorFlow takes a core while it loads, so the first paint goes first


def main(paths: Sequence[str] = ()) -> None:
    """`paths` are files from the command line, which each new visit opens."""
    st.set_page_config("dcnn-viz", "🕸️", "wide")
    st.html(f"<style>{STYLE}</style>")
    session = _session(paths)
    apply_changes(session)
    is_busy = session.work.busy  # read first: a job that ends during this rerun needs one more
    collect_run(session)
    subject = Subject(session)

    with st.container():
        lesson_card(session)
    top_bar(subject)
    plot, panel = st.columns(2, gap="medium")
    with panel:
        with st.container():
            _notice(session)
            import_panel(session)
        stage = _tabs(subject)
    with plot, st.container(key="plot"):
        graph_view(subject, stage)
        gallery(subject, stage)
    with st.sidebar:
        sidebar(subject, stage)
    keep(session, is_busy)
    _warm_soon()


def _session(paths: Sequence[str]) -> Session:
    if "session" not in st.session_state:
        query = st.query_params.to_dict()
        session = st.session_state["session"] = session_from_url(query)
        if paths and not session.page["opened"][1]:
            files = [Source(path.name, path.read_bytes()) for path in map(Path, paths) if path.is_file()]
            session.attempt(lambda: open_files(session, files))
            session.page["opened"] = session.now, ()
    _while_connected(st.session_state["session"])
    return st.session_state["session"]


@st.cache_resource(scope="session", on_release=Session.rest, show_spinner=False)
def _while_connected(_session: Session) -> Session:
    return _session


@st.cache_resource(show_spinner=False)
def _warm_soon() -> None:
    timer = threading.Timer(WARM_AFTER, WORKER.warm)
    timer.daemon = True
    timer.start()


def _notice(session: Session) -> None:
    if notice := session.notice:
        say("{}", notice.text, style=notice.kind)
        with st.container(horizontal=True):
            if notice.button:
                button(
                    session, as_markdown(notice.button[0]), notice.button[1], type="primary", size="small", key="remedy"
                )
            button(session, "Dismiss", lambda: setattr(session, "notice", None), size="small")


def _tabs(subject: Subject) -> Stage:
    session, title = subject.session, subject.session.view.tab.capitalize()
    key = bind(session, "tabs", title, lambda chosen: session.look(tab=chosen.lower()))
    tabs = dict(zip(TABS, st.tabs(list(TABS), default=title, key=key, on_change="rerun"), strict=True))
    with tabs[title]:
        if subject.is_empty and title != "Edit":
            say("The graph is empty. Draw one in the Edit tab, upload one, or choose a sample.", style="info")
            return Stage(subject.labels)
        with st.container(key=f"panel-{session.view.tab}"):
            return TABS[title].show(subject)
