"""Heavy work on the page: its place in the queue, its progress, and a way to cancel it."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any
from uuid import uuid4

import streamlit as st
from streamlit import runtime

from dcnn_viz.learning.progress import Progress
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.widgets.controls import button
from dcnn_viz.ui.widgets.text import say
from dcnn_viz.worker.budget import BUDGET, LIGHT_BYTES, Need
from dcnn_viz.worker.client import WORKER
from dcnn_viz.worker.running import Job, Result

WAITING = "Waiting for memory: place {} in the queue"
CLICKS_AGREE_WITHIN = 1  # seconds
FETCHED_WITHIN = 10  # seconds from when a file is ready until the browser asks for it
FILE_TYPE = "application/octet-stream"

# A held file belongs to no session, which Streamlit would warn of on each download.
logging.getLogger("streamlit.runtime.scriptrunner_utils.script_run_context").addFilter(
    lambda record: "missing ScriptRunContext" not in record.getMessage()
)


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


def download(
    session: Session, label: str, build: Callable[[], bytes], file_name: str, need: Need, **options: Any
) -> None:
    """A file that is built on click, in its turn."""

    def work(job: Job[None, bytes]) -> bytes:
        with job.turn(need):
            return build()

    if need.size <= LIGHT_BYTES:
        st.download_button(label, partial(_held, build, file_name), file_name, FILE_TYPE, on_click="ignore", **options)
    else:
        job_download(session, label, lambda: Job(work), bytes, file_name, BUDGET.obstacle(need), **options)


def job_download(
    session: Session,
    label: str,
    start: Callable[[], Job[Any, Result]],
    as_file: Callable[[Result], bytes],
    file_name: str,
    obstacle: str | None,
    **options: Any,
) -> None:
    """A file that is made from the result of a job, which starts on click."""
    if obstacle:
        options |= {"disabled": True, "help": obstacle}
    started = threading.Event()

    def fetch() -> bytes:
        job = session.orders.download = start()
        started.set()
        try:
            return as_file(job.outcome())
        finally:
            job.result = None  # Streamlit holds the file from here on

    def await_job() -> None:
        """A click both fetches and reruns, in either order, and the rerun is to show the job."""
        started.wait(CLICKS_AGREE_WITHIN)

    st.download_button(label, partial(_held, fetch, file_name), file_name, FILE_TYPE, on_click=await_job, **options)


def _held(build: Callable[[], bytes], file_name: str) -> bytes:
    """Streamlit deletes a file built on click after two reruns, whoever's they are, unless something refers to it."""
    data, files, place = build(), runtime.get_instance().media_file_mgr, uuid4().hex
    files.add(data, FILE_TYPE, place, file_name, is_for_static_download=True)
    release = threading.Timer(FETCHED_WITHIN, files.add, (b"", FILE_TYPE, place))
    release.daemon = True
    release.start()
    return data


def download_status(session: Session) -> None:
    if job := session.orders.download:
        job_status(session, job, job.cancel, "download", text="Preparing the file…", in_worker=False)
