"""What a shared host needs beside the page: a warm worker, and the time and memory of closed tabs back."""

import gc
import threading
import time

import streamlit as st

from dcnn_viz.ui.state.session import Session
from dcnn_viz.worker.budget import BUDGET
from dcnn_viz.worker.client import WORKER
from dcnn_viz.worker.memory import release_freed

WARM_AFTER = 3  # seconds; TensorFlow takes a core while it loads, so the first paint goes first
SWEEP_EVERY = 3
# How long the jobs of a tab that has gone run on, in case it was a reload or a short cut; and if others wait for them.
AWAY_FOR, BLOCKING_FOR = 45, 15

_gone_since: dict[Session, float] = {}


def _on_disconnect(session: Session) -> None:
    session.rest()
    _gone_since[session] = time.monotonic()


@st.cache_resource(scope="session", on_release=_on_disconnect, show_spinner=False)
def watch_connection(_session: Session, token: str) -> Session:
    """Streamlit releases this cache when the tab disconnects, and runs the function again if it comes back."""
    _gone_since.pop(_session, None)
    return _session


@st.cache_resource(show_spinner=False)
def start_housekeeping() -> None:
    threading.Thread(target=_housekeep, args=(st.get_option("server.disconnectedSessionTTL"),), daemon=True).start()


def _housekeep(reconnect_within: float) -> None:
    """Streamlit drops an expired session only when another visitor comes, so an idle host would keep its graph."""
    time.sleep(WARM_AFTER)
    WORKER.warm()
    while True:
        time.sleep(SWEEP_EVERY)
        if _sweep(time.monotonic(), reconnect_within):
            gc.collect()
        release_freed()


def _sweep(now: float, reconnect_within: float) -> bool:
    """Returns whether a session was ended."""
    has_ended = False
    for session, since in _gone_since.copy().items():
        if now - since > reconnect_within + 1 and _gone_since.pop(session, None) is not None:
            session.end()
            has_ended = True
        elif now - since > (BLOCKING_FOR if BUDGET.is_contended else AWAY_FOR):
            session.stop_jobs()
    return has_ended
