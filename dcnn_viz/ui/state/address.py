"""The page's URL: it opens a session, follows the view, and answers the browser's Back and Forward."""

from dataclasses import dataclass, replace
from urllib.parse import parse_qsl

import streamlit as st

from dcnn_viz.saving.links import open_query, sample_workspace, view_query, with_query
from dcnn_viz.saving.view import View
from dcnn_viz.saving.workspace import Workspace
from dcnn_viz.ui.lessons.lessons import follow_link, lesson_query
from dcnn_viz.ui.state.session import Notice, Session
from dcnn_viz.ui.state.undo import Origin, Snapshot


@dataclass
class Address:
    query: dict[str, str] | None = None  # as the browser was last told
    opened: Snapshot | None = None  # what an address that names no graph opened


def session_from_url(query: dict[str, str]) -> Session:
    workspace, sample, problems = open_query(query)
    session = Session(Snapshot(Origin(workspace.graph, sample), workspace))
    session.attempt(lambda: follow_link(session, query))
    if problems:
        session.notice = Notice(" ".join(problems[:3]))
    # The URL stays as it was opened until something changes, but a packed graph leaves it at once.
    session.lasting(Address).query = None if "graph" in query else _query(session)
    return session


def names_a_graph(query: dict[str, str]) -> bool:
    return bool(query.keys() & {"sample", "graph", "lesson"})


def update_url(session: Session) -> None:
    if (query := _query(session)) != session.lasting(Address).query:
        st.query_params.from_dict(query)
        session.lasting(Address).query = query


def navigate(session: Session, query: str) -> None:
    """A change of graph is a load like any other, so it can be undone."""
    asked = dict(parse_qsl(query.removeprefix("?")))
    if "lesson" in asked:
        follow_link(session, asked)
    else:
        session.leave_lesson()
        if asked.get("sample", session.now.sample) != session.now.sample:
            session.load_sample(asked["sample"])
        sample, view = session.now.sample, session.view
        own = Workspace(session.graph, view=View(node=view.node, feature=view.feature))
        shown, _ = with_query(sample_workspace(sample) if sample else own, asked)
        session.change(settings=shown.settings, view=replace(shown.view, class_order=view.class_order))
    session.lasting(Address).query = _query(session)  # writing the URL again would cut off the way forward


def _query(session: Session) -> dict[str, str]:
    return lesson_query(session) or view_query(session.workspace, session.now.sample)
