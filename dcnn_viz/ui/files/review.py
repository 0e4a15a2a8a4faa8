"""The import on view: its questions, and the first rows of each table under their roles.

The other half is browser/files/review.js.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dcnn_viz.core.wording import counted
from dcnn_viz.reading.importer import Parsed
from dcnn_viz.reading.outcomes import outcomes
from dcnn_viz.reading.plan import Role
from dcnn_viz.reading.preview import SWITCHES, Preview
from dcnn_viz.reading.questions import Question
from dcnn_viz.reading.sources import Source
from dcnn_viz.ui.files.attempts import Review, draft_of
from dcnn_viz.ui.files.encodings import ENCODINGS, has_an_encoding
from dcnn_viz.ui.files.gestures import GESTURES, Shown, found_columns, movable, shown_import, table_key
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.widgets.bridge import Parcel, mount
from dcnn_viz.ui.widgets.controls import button
from dcnn_viz.ui.widgets.jobs import job_status
from dcnn_viz.ui.widgets.text import say

ROWS, COLUMNS = 3, 30
WIDE_FROM = 13  # columns
OUTCOMES_UP_TO = 4_000_000  # bytes of tables; each answer's graph is built to tell what it would give
FOR_ALL: dict[Role, str] = {"feature": "Use {} as features", "unused": "Leave out {}"}
KINDS = ("edges", "nodes", "graphs")


def reading_status(session: Session) -> None:
    if job := session.orders.reading:
        job_status(session, job, session.orders.cancel_reading, "reading", text="Reading…", in_worker=False)


def import_panel(session: Session) -> None:
    review, draft = session.passing(Review), draft_of(session)
    if review.tab != session.view.tab:
        review.tab = None
    if not (draft or review.tab) or (shown := shown_import(session)) is None:
        return
    if draft:
        ways_on: dict[str, Callable[[], None]] = {
            **draft.notice.buttons,
            "Dismiss": partial(setattr, session, "notice", None),
        }
        with _panel(session, "<b>Not opened yet</b>", ways_on):
            if draft.question is None:
                say("{}", draft.notice.text, style="error")
            _mount(session, shown, [draft.outcomes], is_blocked=True)
    else:
        heading = "<b>How the files were read.</b> Change a role, and the graph follows."
        with _panel(session, heading, {"Done": partial(setattr, review, "tab", None)}):
            _mount(session, shown, session.cached(_outcomes, shown.parsed, shown.questions), is_blocked=False)


def _panel(session: Session, heading: str, buttons: Mapping[str, Callable[[], None]]) -> DeltaGenerator:
    panel = st.container(border=True, key="import-panel")
    with panel, st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="import-heading"):
        say(heading)
        for label, action in buttons.items():
            button(session, label, action, size="small", key=f"import-{label}")
    return panel


def _outcomes(parsed: Parsed, questions: Sequence[Question]) -> list[tuple[str, ...]]:
    is_small = parsed.nbytes <= OUTCOMES_UP_TO
    return [outcomes(parsed, each) if is_small else ("",) * len(each.answers) for each in questions]


def _mount(session: Session, shown: Shown, given: Sequence[Sequence[str]], is_blocked: bool) -> None:
    def content() -> dict[str, Any]:
        return {
            "is_blocked": is_blocked,
            "questions": [_question(*each, is_blocked) for each in zip(shown.questions, given, strict=False)],
            "tables": [_table(session, each, shown.parsed.sources) for each in shown.previews],
        }

    parcels = {"review": Parcel((shown.parsed, dict(session.passing(Review).searches)), content)}
    handlers = {gesture.__name__: partial(gesture, session) for gesture in GESTURES}
    mount(session, "files/review", "review", {"is_reading": session.orders.reading is not None}, parcels, handlers)


def _question(question: Question, given: Sequence[str], is_blocking: bool) -> dict[str, Any]:
    answers = [
        {"label": answer.label, "outcome": outcome, "is_in_use": place == 0 and not is_blocking}
        for place, (answer, outcome) in enumerate(zip(question.answers, given, strict=True))
    ]
    return {"text": question.text, "answers": answers, "takes_number": question.number is not None}


def _table(session: Session, preview: Preview, sources: Sequence[Source]) -> dict[str, Any]:
    source, found = sources[preview.origin], found_columns(session, preview)
    is_wide = len(preview.roles) >= WIDE_FROM
    # Among thousands of features, the columns with a role of their own come first.
    chosen = sorted(found, key=lambda name: is_wide and preview.roles[name] in FOR_ALL)[:COLUMNS]
    columns = [
        {"name": name, "role": preview.roles[name], "roles": preview.offered(name), "cells": preview.cells(name, ROWS)}
        for name in chosen
    ]
    finder = {
        "search": session.passing(Review).searches.get(table_key(preview), ""),
        "found": f"{len(chosen):,} of {counted(len(found), 'column')}" if len(chosen) < len(found) else "",
        "for_all": [
            [role, label.format(f"{count:,}")]
            for role, label in FOR_ALL.items()
            if (count := len(movable(preview, found, role))) > 1
        ],
    }
    return {
        "table": table_key(preview),
        "name": preview.name,
        "size": f"{counted(len(preview.sheet), 'row')} · {counted(len(preview.roles), 'column')}",
        "kind": preview.kind,
        "kinds": KINDS[: max(2, len(sources))] if preview.is_whole_file else [],
        "encoding": source.choices.encoding or "",
        "encodings": [("", "Automatic encoding"), *ENCODINGS.items()] if has_an_encoding(source) else [],
        "switches": [[keyword, SWITCHES[keyword], is_on] for keyword, is_on in preview.switches.items()],
        "finder": finder if is_wide else None,
        "columns": columns,
    }
