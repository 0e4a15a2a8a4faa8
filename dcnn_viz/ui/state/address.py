"""The page's URL: it opens a session, follows the view, and answers the browser's Back and Forward."""

from dataclasses import dataclass, replace
from typing import NamedTuple
from urllib.parse import parse_qsl

import streamlit as st

from dcnn_viz.saving.links import OPENING_SAMPLE, open_query, sample_workspace, view_query, with_query
from dcnn_viz.saving.view import View
from dcnn_viz.saving.workspace import Workspace
from dcnn_viz.ui.lessons.lessons import follow_link, lesson_query
from dcnn_viz.ui.state.session import Notice, Session
from dcnn_viz.ui.state.snapshot import Origin, Snapshot

Query = dict[str, str]


class Wanted(NamedTuple):
    """Work that the session lacks, and that the browser is asked for."""

    token: str
    query: Query | None = None  # the address that names it
    tab: str | None = None  # whose version of it, if not this tab's or else the newest
    is_awaited: bool = True  # or else the page goes on, as this is only what the tab had open before


@dataclass
class Address:
    query: Query | None = None  # what the URL stands for
    wanted: Wanted | None = None


def session_from_url(query: Query) -> Session:
    workspace, sample, problems = open_query({} if "work" in query else query)
    session = Session(Snapshot(Origin(workspace.graph, sample), workspace))
    _report(session, problems)
    if query.keys() & {"lesson", "work"}:
        session.attempt(lambda: follow(session, query))
    # The URL stays as it was opened until something changes, but a packed graph leaves it at once.
    session.told(Address).query = None if "graph" in query else query_of(session)
    return session


def names_a_graph(query: Query) -> bool:
    return bool(query.keys() & {"sample", "graph", "lesson", "work"})


def is_awaiting(session: Session) -> bool:
    wanted = session.told(Address).wanted
    return wanted is not None and wanted.is_awaited


def query_of(session: Session) -> Query:
    wanted = session.told(Address).wanted
    return (wanted and wanted.query) or lesson_query(session) or query_of_snapshot(session.now)


def query_of_snapshot(snapshot: Snapshot) -> Query:
    """The visitor's own graph goes by a token, which means something to their browser alone."""
    own = {} if snapshot.sample else {"work": snapshot.origin.token}
    return own | view_query(snapshot.workspace, snapshot.sample)


def update_url(session: Session) -> None:
    address = session.told(Address)
    if (query := query_of(session)) != address.query:
        st.query_params.from_dict(query)
        address.query = query


def navigate(session: Session, query: str) -> None:
    """The visitor went back or forward."""
    follow(session, dict(parse_qsl(query.removeprefix("?"))))
    session.told(Address).query = query_of(session)  # writing the URL again would cut off the way forward


def follow(session: Session, query: Query) -> None:
    """Show what an address names. A change of graph is a load like any other, so it can be undone."""
    session.told(Address).wanted = None
    if query == query_of(session):
        return
    if "lesson" in query:
        follow_link(session, query)
        return
    if "work" in query:
        if not open_work(session, query["work"]):
            session.told(Address).wanted = Wanted(query["work"], query)
            return
    elif "graph" in query:
        opened = open_query(query)
        session.load(opened.workspace, opened.sample)
    else:
        name = query.get("sample", OPENING_SAMPLE)[:60]
        session.leave_lesson()
        earlier = next((each for each in session.pieces_of_work() if each.sample == name), None)
        session.open(earlier) if earlier else session.load_sample(name)
    if query != query_of(session):
        _show_view(session, query)


def open_work(session: Session, token: str) -> bool:
    """Returns whether the session has it."""
    session.leave_lesson()
    found = next((each for each in session.pieces_of_work() if each.origin.token == token), None)
    if found:
        session.open(found)
    return found is not None


def _show_view(session: Session, query: Query) -> None:
    sample, view = session.now.sample, session.view
    own = Workspace(session.graph, view=View(node=view.node, feature=view.feature, cell=view.cell))
    shown, problems = with_query(sample_workspace(sample) if sample else own, query)
    session.change(settings=shown.settings, view=replace(shown.view, class_order=view.class_order))
    _report(session, problems)


def _report(session: Session, problems: tuple[str, ...]) -> None:
    if problems:
        session.notice = Notice(" ".join(problems[:3]))
