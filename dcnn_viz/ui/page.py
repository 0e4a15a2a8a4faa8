"""The whole page: a frame that seldom changes, around a live part that reruns by itself."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.errors import StreamlitInvalidLayoutContextError

from dcnn_viz.core.tasks import available_tasks
from dcnn_viz.reading.sources import Source
from dcnn_viz.ui.files.attempts import Review, collect_reading, draft_of
from dcnn_viz.ui.files.opening import open_files
from dcnn_viz.ui.files.review import import_panel, reading_status
from dcnn_viz.ui.hosting import start_housekeeping, watch_connection
from dcnn_viz.ui.lessons.lessons import lesson_card
from dcnn_viz.ui.plot.gallery import gallery
from dcnn_viz.ui.plot.graph_view import Stage, graph_view
from dcnn_viz.ui.plot.top_bar import top_bar
from dcnn_viz.ui.preparing import prepare
from dcnn_viz.ui.sidebar.sidebar import counts, sidebar
from dcnn_viz.ui.state.address import is_awaiting, names_a_graph, navigate, session_from_url, update_url
from dcnn_viz.ui.state.browser_copy import awaiting_status, browser_copy
from dcnn_viz.ui.state.exporting import Exporting
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.tabs.compare import tab as compare
from dcnn_viz.ui.tabs.diffuse import tab as diffuse
from dcnn_viz.ui.tabs.edit import tab as edit
from dcnn_viz.ui.tabs.explain import tab as explain
from dcnn_viz.ui.tabs.train import tab as train
from dcnn_viz.ui.tabs.train.launch import collect_run
from dcnn_viz.ui.widgets.bridge import mount
from dcnn_viz.ui.widgets.controls import apply_changes, bind, button
from dcnn_viz.ui.widgets.downloads import collect_failed_downloads, download_status, hand_over_downloads
from dcnn_viz.ui.widgets.text import as_markdown, say

TABS = {"diffuse": diffuse, "train": train, "explain": explain, "compare": compare, "edit": edit}


class Slots(NamedTuple):
    """The places in the frame that the live part fills."""

    top: DeltaGenerator
    reading: DeltaGenerator
    panel: DeltaGenerator
    plot: DeltaGenerator
    counts: DeltaGenerator


def main(paths: Sequence[str] = ()) -> None:
    """`paths` are files from the command line, which each new visit opens."""
    session = _session(paths)
    with session.lock:
        watch_connection(session, session.token)
        mount(session, "connection", "connection", {}, {}, {"navigate": partial(navigate, session)}, any_graph=True)
        apply_changes(session)
        if is_awaiting(session):
            awaiting_status(session)
            browser_copy(session, is_busy=False)
        else:
            _frame(session)
    start_housekeeping()


def _frame(session: Session) -> None:
    _collect(session)
    lesson_card(session)
    top = st.container(horizontal=True, gap="medium", key="top-bar")
    plot, panel = st.columns(2, gap="medium")
    with panel:
        reading_slot = st.container()
        with st.container():
            _notice(session)
            import_panel(session)
        tab = _open_tab(session)
    with st.sidebar:
        counts_slot = sidebar(Scene(session))
    _live(session, Slots(top, reading_slot, tab, plot.container(key="plot"), counts_slot), _frame_content(session))


def _collect(session: Session) -> None:
    """Take in what the jobs that have ended left behind."""
    collect_reading(session)
    collect_run(session)
    collect_failed_downloads(session)


def _frame_content(session: Session) -> tuple[object, ...]:
    """All that the frame shows. While it stays the same, a change reruns the live part alone."""
    graph, now = session.graph, session.now
    options = available_tasks(graph), len(graph.nodes) == 0
    taken_away = session.workspace if session.lasting(Exporting).is_open else None
    settings = replace(session.settings, hops=0)
    lesson = session.lesson and session.lesson[:2]
    files = now.origin, session.orders.reading, session.passing(Review).tab
    return files, now.sample, options, settings, session.view.tab, session.notice, lesson, taken_away


@st.fragment
def _live(session: Session, slots: Slots, frame_content: tuple[object, ...]) -> None:
    with session.lock:
        apply_changes(session)
        is_busy = session.orders.busy  # read first: a job that ends during this rerun needs one more
        _collect(session)
        if session.has_ended or is_awaiting(session) or _frame_content(session) != frame_content:
            st.rerun()
        try:
            _fill(session, slots)
        except StreamlitInvalidLayoutContextError:  # a whole rerun has taken the slots away, and perhaps not finished
            st.rerun()
        update_url(session)
        browser_copy(session, is_busy)
        hand_over_downloads(session)


def _fill(session: Session, slots: Slots) -> None:
    scene, tab = Scene(session), session.view.tab
    with slots.plot:
        if not prepare(scene):
            st.rerun()
    with slots.top:
        top_bar(scene)
    with slots.reading:
        reading_status(session)
    with slots.panel:
        if scene.is_empty and tab != "edit":
            say("The graph is empty. Draw one in the Edit tab, upload one, or choose a sample.", style="info")
            stage = Stage(scene.labels)
        else:
            stage = TABS[tab].show(scene)
    with slots.plot:
        graph_view(scene, stage)
        gallery(scene, stage)
    with slots.counts:
        counts(scene)
        download_status(session)
    session.lasting(Exporting).paint = stage.paint


def _session(paths: Sequence[str]) -> Session:
    if "session" not in st.session_state or st.session_state["session"].has_ended:
        query = st.query_params.to_dict()
        session = session_from_url(query)
        if paths and not names_a_graph(query):
            files = [Source(path.name, path.read_bytes()) for path in map(Path, paths) if path.is_file()]
            session.actions.append(partial(open_files, session, files))
        st.session_state["session"] = session
    return st.session_state["session"]


def _notice(session: Session) -> None:
    if (notice := session.notice) and not draft_of(session):
        say("{}", notice.text, style=notice.kind)
        with st.container(horizontal=True):
            for place, (label, action) in enumerate(notice.buttons.items()):
                button(session, as_markdown(label), action, type="primary", size="small", key=f"remedy-{place}")
            button(session, "Dismiss", lambda: setattr(session, "notice", None), size="small")


def _open_tab(session: Session) -> DeltaGenerator:
    title, titles = session.view.tab.capitalize(), [name.capitalize() for name in TABS]
    key = bind(session, "tabs", title, lambda chosen: session.look(tab=chosen.lower()), any_graph=True)
    tabs = st.tabs(titles, default=title, key=key, on_change="rerun")
    return tabs[titles.index(title)].container(key=f"panel-{session.view.tab}")
