"""Heavy work on the page: its place in the queue, its progress, and a way to cancel it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from dcnn_viz.learning.progress import Progress
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.widgets.controls import button
from dcnn_viz.ui.widgets.text import say
from dcnn_viz.worker.budget import BUDGET, LIGHT_BYTES, Need
from dcnn_viz.worker.client import WORKER
from dcnn_viz.worker.running import Job

WAITING = "Waiting for memory: place {} in the queue"


def job_status(
    session: Session,
    job: Job[Any, Any],
    cancel: Callable[[], None],
    key: str,
    label: str = "Cancel",
    text: str = "Working…",
    in_worker: bool = True,
) -> None:
    """One row while the job lasts. `text` stands in while the job reports other things than Progress."""
    if job.done:
        return
    progress = next((update for update in reversed(job.updates[-2:]) if isinstance(update, Progress)), None)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key=f"status-{key}"):
        button(session, label, cancel, key=f"cancel-{key}")
        if job.place:
            say(WAITING, job.place, style="busy")
        elif progress:
            st.progress(min(progress.done / progress.total, 1.0), progress.text)
        else:
            is_starting = in_worker and not WORKER.ready
            say("{}", "Starting TensorFlow, which takes a few seconds…" if is_starting else text, style="busy")


@contextmanager
def in_turn(need: Need) -> Iterator[None]:
    """Guard a heavy step of a rerun. It raises GraphError if the step cannot fit."""
    if need.size <= LIGHT_BYTES:
        yield
        return
    note = st.empty()

    def show(place: int) -> None:
        with note:
            say(WAITING, place, style="busy")

    with BUDGET.turn(need, show):
        note.empty()
        yield
