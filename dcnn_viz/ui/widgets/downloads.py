"""Files that are built on click, and kept until the browser has them. The other half is browser/downloads.js.

st.download_button can build on click too, but it loses a click that crosses a rerun, and it cannot say why it failed.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from streamlit import runtime

from dcnn_viz.core.limits import MEGABYTE
from dcnn_viz.ui.state.orders import Download
from dcnn_viz.ui.state.session import Notice, Session
from dcnn_viz.ui.widgets.bridge import mount
from dcnn_viz.ui.widgets.controls import button
from dcnn_viz.ui.widgets.jobs import job_status
from dcnn_viz.ui.widgets.text import say
from dcnn_viz.worker.budget import BUDGET, Need
from dcnn_viz.worker.running import Job, Result

QUICK = 0.3  # seconds; a file that is ready by then goes with the rerun of its click


def download(
    session: Session, label: str, build: Callable[[], bytes], file_name: str, need: Need, **options: Any
) -> None:
    """A button for a file that is built in its turn."""

    def work(job: Job[None, bytes]) -> bytes:
        with job.turn(need):
            return build()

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
    """A button for a file that is made from the result of a job."""

    def order() -> None:
        if all(each.file_name != file_name or each.job.done for each in session.orders.downloads):
            job = start()
            session.orders.downloads.append(Download(file_name, job, as_file))
            job.wait(QUICK)

    if obstacle:
        options |= {"disabled": True, "help": obstacle}
    button(session, label, order, **options)


def collect_failed_downloads(session: Session) -> None:
    for each in [each for each in session.orders.downloads if each.job.error]:
        session.notice = Notice(f"{each.file_name} was not made. {each.job.error}")
        _drop(session, each.token)


def download_status(session: Session) -> None:
    for each in session.orders.downloads:
        text = f"Preparing {each.file_name}…"
        job_status(session, each.job, partial(_drop, session, each.token), each.token, text=text, in_worker=False)
        if each.is_ready and len(each.data) > MEGABYTE:
            say("Sending {}…", each.file_name, style="busy")


def hand_over_downloads(session: Session) -> None:
    """Streamlit stops serving a file that a rerun leaves out, so each rerun offers it again."""
    if files := [_offered(each) for each in session.orders.downloads if each.is_ready]:
        handlers = {"saved": partial(_drop, session)}
        mount(session, "downloads", "downloads", {"files": files}, {}, handlers, any_graph=True)


def _offered(file: Download) -> dict[str, Any]:
    return {"token": file.token, "name": file.file_name, "path": _serve(file.token, file.data), "size": len(file.data)}


def _serve(token: str, data: bytes) -> str:
    """Return the path of `data`, which takes the place of what was served under this token."""
    # Streamlit tells large files apart by a sample of their bytes and by their name, so the token is the name too.
    return runtime.get_instance().media_file_mgr.add(data, "application/octet-stream", token, file_name=token)


def _drop(session: Session, token: str) -> None:
    for each in [each for each in session.orders.downloads if each.token == token]:
        each.job.cancel()
        session.orders.downloads.remove(each)
        _serve(token, b"")
