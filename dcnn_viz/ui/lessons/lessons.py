"""Guided walks through the live page. Their steps are data, in lessons.toml."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from dcnn_viz.core.errors import GraphError
from dcnn_viz.saving.links import OPENING_SAMPLE, sample_workspace
from dcnn_viz.saving.view import View
from dcnn_viz.saving.workspace import Workspace
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.state.snapshot import Origin, Snapshot
from dcnn_viz.ui.tabs.train.launch import is_training, start_training, why_not_train
from dcnn_viz.ui.widgets.bridge import mount
from dcnn_viz.ui.widgets.controls import button, choose
from dcnn_viz.ui.widgets.text import say

LESSONS: dict[str, dict[str, Any]] = tomllib.loads(Path(__file__).with_name("lessons.toml").read_text(encoding="utf-8"))


@dataclass
class Newcomer:
    has_seen_a_lesson: bool = False


def step_workspace(name: str, step: int) -> Workspace:
    """The page as a step sets it up."""
    lesson = LESSONS[name]
    opening, setup = sample_workspace(lesson["sample"]), lesson["steps"][step]
    return Workspace(
        opening.graph, replace(opening.settings, **setup.get("settings", {})), View(**setup.get("view", {}))
    )


def go_to(session: Session, name: str, step: int) -> None:
    """A run that the visitor trained stays from one step to the next."""
    lesson, workspace, sample = session.lesson, step_workspace(name, step), LESSONS[name]["sample"]
    is_continued = lesson is not None and lesson.name == name
    origin = session.now.origin if is_continued else Origin(workspace.graph, sample)
    session.enter_lesson(name, step, Snapshot(origin, replace(workspace, run=session.run if is_continued else None)))
    lacks_a_run = LESSONS[name]["steps"][step].get("trained") and session.run is None and not is_training(session)
    if lacks_a_run and not why_not_train(Scene(session)):  # or else the step's tab says why
        start_training(session, stay=True)
    session.lasting(Newcomer).has_seen_a_lesson = True


def follow_link(session: Session, query: Mapping[str, str]) -> None:
    if "lesson" not in query:
        return
    if query["lesson"] not in LESSONS:
        raise GraphError(f'There is no lesson "{query["lesson"][:40]}". Choose one in the sidebar.')
    steps = [str(step + 1) for step in range(len(LESSONS[query["lesson"]]["steps"]))]
    step = query.get("step", "1")
    go_to(session, query["lesson"], steps.index(step) if step in steps else 0)
    if step not in steps:
        raise GraphError(f'This lesson has no step "{step[:40]}", only steps 1 to {len(steps)}. Here is the first.')


def lesson_query(session: Session) -> dict[str, str]:
    return {"lesson": session.lesson.name, "step": str(session.lesson.step + 1)} if session.lesson else {}


def lesson_menu(session: Session) -> None:
    titles = {name: f"{number}. {lesson['title']}" for number, (name, lesson) in enumerate(LESSONS.items(), 1)}
    current, start = session.lesson.name if session.lesson else None, partial(go_to, session, step=0)
    with st.container(gap="xsmall"):
        menu = partial(choose, session, st.selectbox, any_graph=True, placeholder="Take a guided walk")
        menu("lesson", "Lesson", titles, current, start)
        _invitation(session, "invitation")


def _invitation(session: Session, key: str) -> None:
    if session.now.sample == OPENING_SAMPLE and not session.lasting(Newcomer).has_seen_a_lesson:
        first = partial(go_to, session, next(iter(LESSONS)), 0)
        button(session, "New here? Start lesson 1", first, type="primary", size="small", width="stretch", key=key)


def lesson_card(session: Session) -> None:
    if session.lesson is None:
        with st.container(key="first-lesson"):  # shown on a phone alone, where the sidebar is closed
            _invitation(session, "invitation-on-a-phone")
        return
    name, step = session.lesson[:2]
    title, steps = LESSONS[name]["title"], LESSONS[name]["steps"]
    later = list(LESSONS)[list(LESSONS).index(name) + 1 :]
    with st.container(horizontal=True, vertical_alignment="center", key="lesson-card"):
        say(
            "<b>{}</b> <small>step {} of {}</small><br>{} <b>Try it:</b> {}",
            *(title, step + 1, len(steps), steps[step]["text"], steps[step]["action"]),
        )
        button(session, "Back", partial(go_to, session, name, step - 1), disabled=step == 0, key="lesson-back")
        if step + 1 < len(steps) or later:
            label, place = ("Next", (name, step + 1)) if step + 1 < len(steps) else ("Next lesson", (later[0], 0))
            button(session, label, partial(go_to, session, *place), type="primary", key="lesson-next")
        button(
            session, "Leave", session.leave_lesson, type="tertiary", help="Back to your own graph.", key="lesson-leave"
        )
        target = {"selector": steps[step]["points_at"], "step": f"{name} {step}"}
    mount(session, "spotlight", "spotlight", target, {}, {})
