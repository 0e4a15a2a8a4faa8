"""A tab that comes back to a new session: after a reload, a long time offline, or a restart of the server."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from dcnn_viz.ui.state.address import Address, Query, Wanted, follow, open_work, query_of
from dcnn_viz.ui.state.session import Notice, Session
from dcnn_viz.ui.state.snapshot import Snapshot, new_token

INTERRUPTED = (
    "The job that was running has stopped: the server restarted, or this tab was away too long. Start it again."
)
NOT_HERE = (
    "This address names work that this browser does not have: it was made in another one, or has been forgotten. "
    "To pass work on, use Share or Save."
)

SESSIONS: WeakValueDictionary[str, Session] = WeakValueDictionary()  # by token


def resume(session: Session, earlier: str, home: Query, work: str | None, was_busy: bool) -> None:
    """Go on with the tab's `earlier` session, jobs and all. If that has ended, go on from what the browser has.

    `home` is the address that the tab was at, or would have left its lesson for, and `work` the token of its own work.
    """
    if session.orders.reading:  # this visit is opening files, and the earlier work stays in the list
        return
    old, address = SESSIONS.pop(earlier, None), session.told(Address)
    if old and old is not session and not old.has_ended:
        _come_back(session, partial(session.take_over, old))
        return
    if address.wanted is None and work:
        address.wanted = Wanted(work, is_awaited=False)
    elif address.wanted is None and session.lesson:
        _come_back(session, partial(follow, session, home))
    if was_busy:
        session.notice = Notice(INTERRUPTED, "warning")


def open_recent(session: Session, token: str, tab: str | None) -> None:
    """`tab` is None for this tab's own version."""
    if tab or not open_work(session, token):
        session.told(Address).wanted = Wanted(token, tab=tab)


def receive(session: Session, stored: Snapshot | None) -> None:
    """The browser's answer to what the session wanted."""
    address, notice = session.told(Address), session.notice
    wanted = address.wanted
    if wanted is None or (stored and stored.origin.token != wanted.token):  # the visitor has moved on since
        return
    address.wanted = None
    if stored is None:
        session.notice = Notice(NOT_HERE, "info") if wanted.is_awaited else notice
        return
    if any(each.origin.token == stored.origin.token for each in session.pieces_of_work()):
        stored = stored._replace(origin=replace(stored.origin, token=new_token()))  # another tab's version of it
    if not wanted.is_awaited:
        _come_back(session, partial(session.show, stored))
        return
    session.leave_lesson()
    has_just_opened = not session.undo_steps.past and not session.now.is_own_work
    session.show(stored) if has_just_opened else session.open(stored)
    if wanted.query:
        follow(session, wanted.query | {"work": stored.origin.token})
    session.notice = session.notice or (notice if has_just_opened else None)


def _come_back(session: Session, put_back: Callable[[], None]) -> None:
    """Put the earlier work back, and from there go to what this visit has opened."""
    opened, query, notice = session.now, query_of(session), session.notice
    is_own_graph = opened.sample is None and session.lesson is None
    session.leave_lesson()
    put_back()
    earlier = session.now
    if is_own_graph:
        session.open(opened)
        if session.run is None and earlier.sample and earlier.sample == opened.origin.sample:
            session.change(run=earlier.workspace.run)
    else:
        follow(session, query)
    session.notice = notice or session.notice
    is_left = earlier.is_own_work and earlier.origin.token != session.now.origin.token
    if is_left and not (session.notice or session.lesson):
        way_back = {"Go back to it": partial(open_recent, session, earlier.origin.token, None)}
        session.notice = Notice("Your earlier work in this tab is still here.", "info", way_back)
