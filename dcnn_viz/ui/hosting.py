"""What a shared host needs beside the page: a warm worker, and the memory of closed tabs back."""

import ctypes
import gc
import platform
import threading
import time

import pyarrow as pa
import streamlit as st

from dcnn_viz.ui.state.session import Session
from dcnn_viz.worker.client import WORKER

WARM_AFTER = 3  # seconds; TensorFlow takes a core while it loads, so the first paint goes first
SWEEP_EVERY = 5

_gone_since: dict[Session, float] = {}


def _on_disconnect(session: Session) -> None:
    session.rest()
    _gone_since[session] = time.monotonic()


@st.cache_resource(scope="session", on_release=_on_disconnect, show_spinner=False)
def watch_connection(_session: Session) -> Session:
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
        if _end_sessions(time.monotonic() - reconnect_within - 1):
            gc.collect()
        _return_free_memory()


def _return_free_memory() -> None:
    """Arrow and glibc hold on to what a large upload or export took, and the worker needs it more."""
    pa.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def _end_sessions(gone_before: float) -> bool:
    expired = [session for session, since in _gone_since.copy().items() if since < gone_before]
    for session in expired:
        if _gone_since.pop(session, None):
            session.end()
    return bool(expired)
