"""A reload loses nothing: the view is kept in the URL, and the visitor's work in their own browser tab."""

import base64
import json
from dataclasses import replace
from functools import partial
from urllib.parse import parse_qsl

import streamlit as st

from dcnn_viz.reading.samples import SAMPLES
from dcnn_viz.reading.sources import Source
from dcnn_viz.saving.bundles import refusing_damage
from dcnn_viz.saving.links import open_query, sample_workspace, view_query, with_query
from dcnn_viz.saving.view import View
from dcnn_viz.saving.workspace import Part, Workspace, pack, read_workspace
from dcnn_viz.ui.bridge import Parcel, mount
from dcnn_viz.ui.history import Origin, Snapshot
from dcnn_viz.ui.lessons import follow_link, lesson_query
from dcnn_viz.ui.session import Notice, Session

STORAGE_CHARACTERS = 4_800_000  # browsers give a tab about five million
NOT_WORTH_PACKING = 300_000  # rows
STORED = "The work kept in this browser tab"


def session_from_url(query: dict[str, str]) -> Session:
    workspace, sample, problems = open_query(query)
    session = Session(Snapshot(Origin(workspace.graph, sample), workspace))
    session.attempt(lambda: follow_link(session, query))
    if problems:
        session.notice = Notice(" ".join(problems[:3]))
    # The URL stays as it was opened until something changes, but a packed graph leaves it at once.
    session.page["url"] = None if "graph" in query else _query(session)
    session.page["opened"] = session.now, query.keys() & {"sample", "graph", "lesson"}
    return session


def keep(session: Session, is_busy: bool) -> None:
    if (query := _query(session)) != session.page["url"]:
        st.query_params.from_dict(query)
        session.page["url"] = query
    parts = _stored_parts(session)
    data = {
        "session": session.token,
        "busy": is_busy,
        "too_large": parts is None,
        "parts": list(parts or ()),
        "picture_requests": session.page.get("picture requests", 0),
    }
    parcels = {f"part {name}": Parcel(text, partial(str, text)) for name, text in (parts or {}).items()}
    handlers = {"restore": partial(_restore, session), "navigate": partial(_navigate, session)}
    mount(session, "keeper", "keeper", data, parcels, handlers)


def _query(session: Session) -> dict[str, str]:
    return lesson_query(session) or view_query(session.workspace, session.now.sample)


def _stored_parts(session: Session) -> dict[str, str] | None:
    """The latest work that no URL could bring back, even if a sample has replaced it. None if it is too large."""
    now, history = (session.lesson.before, session.lesson.history) if session.lesson else (session.now, session.history)
    candidates = [now, *reversed(history.past)]
    work = next((snapshot for snapshot in candidates if snapshot.is_own_work), None)
    if work is None:
        return {}
    if sum(map(len, work.workspace.graph.tables)) > NOT_WORTH_PACKING:
        return None
    parts = {
        name: session.memo(f"stored {name}", part.subject, partial(_packed, name, part))
        for name, part in work.workspace.parts().items()
    }
    parts["page"] = json.dumps({"sample": work.sample, "is_open": work is session.now})
    return parts if sum(map(len, parts.values())) <= STORAGE_CHARACTERS else None


def _packed(name: str, part: Part) -> str:
    return base64.b64encode(pack({name: part.bundle()})).decode()


def _restore(session: Session, parts: dict[str, str]) -> None:
    """Reopen the stored work, or leave it one undo away if the URL asks for something else."""
    with refusing_damage(STORED, "Open a saved workspace, or start again."):
        page = json.loads(parts.pop("page"))
        workspace = read_workspace(*(Source(STORED, base64.b64decode(text)) for text in parts.values()))
        sample = page["sample"] if page["sample"] in SAMPLES else None
    stored = Snapshot(Origin(workspace.graph, sample), workspace)
    opened, asked_for = session.page.pop("opened", (None, ()))
    if page["is_open"] and opened is session.now and not session.lesson:
        if not asked_for:
            session.show(stored)
            return
        if sample is not None and sample == session.now.sample:
            session.change(run=workspace.run)
            return
    if session.lesson:
        session.lesson = session.lesson._replace(before=stored)
        return
    session.history.past.insert(0, stored)
    if page["is_open"] and session.notice is None:
        way_back = ("Go back to it", partial(_return_to, session, stored))
        session.notice = Notice("Your earlier work in this tab is still here.", "info", way_back)


def _return_to(session: Session, stored: Snapshot) -> None:
    session.history.record(session.now)
    session.show(stored)


def _navigate(session: Session, query: str) -> None:
    """The browser's Back and Forward. A change of graph is a load like any other, so it can be undone."""
    asked = dict(parse_qsl(query.removeprefix("?")))
    if "lesson" in asked:
        follow_link(session, asked)
    else:
        session.leave_lesson()
        if asked.get("sample", session.now.sample) != session.now.sample:
            session.load_sample(asked["sample"])
        sample, view = session.now.sample, session.view
        base = (
            sample_workspace(sample)
            if sample
            else Workspace(session.graph, view=View(node=view.node, feature=view.feature))
        )
        shown, _ = with_query(base, asked)
        session.change(settings=shown.settings, view=replace(shown.view, class_order=view.class_order))
    # Writing the URL again would cut off the way forward.
    session.page["url"] = _query(session)
