"""The browser keeps a copy of the work, which outlives the session. The other half is browser/keeping/.

Small parts go with the rerun that made them. The browser fetches a large one, piece by piece, once the visitor rests.
"""

import base64
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import streamlit as st

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MEGABYTE
from dcnn_viz.saving.workspace import MAX_UNPACKED_BYTES
from dcnn_viz.ui.state.address import Address, query_of_snapshot
from dcnn_viz.ui.state.exporting import Exporting
from dcnn_viz.ui.state.returning import SESSIONS, open_recent, receive, resume
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.state.snapshot import Snapshot
from dcnn_viz.ui.state.stored import (
    Record,
    StoredPart,
    parts_of,
    record_of,
    refusing_a_damaged_copy,
    restored,
    restoring_bytes,
)
from dcnn_viz.ui.widgets.bridge import Parcel, mount
from dcnn_viz.ui.widgets.controls import button
from dcnn_viz.ui.widgets.jobs import in_turn
from dcnn_viz.ui.widgets.text import say
from dcnn_viz.worker.budget import Need
from dcnn_viz.worker.running import Job

SMALL_BYTES = MEGABYTE
PIECE_BYTES = 3 * MEGABYTE  # a multiple of three, so that the pieces' base64 joins up
WORKS_OFFERED = 2  # the one on view, and the one before it, whose last change may not have been stored yet
PEAK_PER_BYTE = 3  # while a part is packed


class Fetch(NamedTuple):
    part: str
    piece: int
    packing: Job[None, bytes]


@dataclass
class Transfers:
    fetch: Fetch | None = None
    received: dict[str, bytearray] = field(default_factory=dict)  # by the id of the part


def browser_copy(session: Session, is_busy: bool) -> None:
    """While a job runs, the browser also asks for news."""
    SESSIONS[session.token] = session
    fetch, wanted, home = session.told(Transfers).fetch, session.told(Address).wanted, session.home
    offered = _offered(session)
    parcels = {
        part.id: Parcel(part.id, partial(_whole, part))
        for _, parts in offered
        for part in parts.values()
        if part.size <= SMALL_BYTES
    }
    is_packing = fetch is not None and not fetch.packing.done
    if fetch and not is_packing:
        parcels["piece"] = Parcel(fetch, partial(_piece, fetch))
    data = {
        "place": {"home": query_of_snapshot(home), "work": home.origin.token if home.is_own_work else None},
        "records": [record_of(work, parts) for work, parts in offered],
        "wanted": wanted and wanted._asdict(),
        "busy": is_busy,
        "packing": is_packing,
        "picture_requests": session.lasting(Exporting).picture_requests,
    }
    handlers: dict[str, Callable[..., None]] = {
        "resume": partial(resume, session),
        "open": partial(open_recent, session),
        "fetch": partial(_fetch, session),
        "piece": partial(_take_piece, session),
        "restore": partial(_restore, session),
    }
    mount(session, "keeping/browser-copy", "browser-copy", data, parcels, handlers, any_graph=True)


def awaiting_status(session: Session) -> None:
    """In place of the page, whose controls would act on another graph than the one that the address names."""
    megabytes = sum(map(len, session.told(Transfers).received.values())) // MEGABYTE
    with st.container(key="awaiting"):
        say("Opening the work that this browser has kept… {}", f"{megabytes} MB" if megabytes else "", style="busy")
        button(session, "Cancel", partial(_give_up, session))


def _give_up(session: Session) -> None:
    session.told(Address).wanted = None
    session.told(Transfers).received.clear()


def _offered(session: Session) -> list[tuple[Snapshot, dict[str, StoredPart]]]:
    """A lesson trains again by itself, so its run alone is not worth keeping."""
    is_lesson = session.lesson is not None and session.now.sample is not None
    works = (each for each in islice(session.pieces_of_work(), is_lesson, None) if each.is_own_work)
    return [(work, parts_of(work)) for work in islice(works, WORKS_OFFERED)]


def _as_text(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _whole(part: StoredPart) -> str:
    return _as_text(part.pack())


def _piece(fetch: Fetch) -> dict[str, Any]:
    """It has no text if the part could not be packed."""
    data, start = fetch.packing.result, fetch.piece * PIECE_BYTES
    text = data and _as_text(data[start : start + PIECE_BYTES])
    return {"part": fetch.part, "number": fetch.piece, "text": text, "is_last": len(data or b"") <= start + PIECE_BYTES}


def _fetch(session: Session, part: str | None, piece: int = 0) -> None:
    """A part is packed beside the page, which stays alive meanwhile. None ends the transfer."""
    transfers = session.told(Transfers)
    if transfers.fetch and transfers.fetch.part == part:
        transfers.fetch = transfers.fetch._replace(piece=piece)
        return
    if transfers.fetch:
        transfers.fetch.packing.cancel()
    found = next((each for _, parts in _offered(session) for each in parts.values() if each.id == part), None)
    transfers.fetch = found and Fetch(found.id, piece, Job(partial(_pack, found)))


def _pack(part: StoredPart, job: Job[None, bytes]) -> bytes:
    with job.turn(Need(PEAK_PER_BYTE * part.size, "Keeping a copy")):
        return part.pack()


def _take_piece(session: Session, part: str, is_first: bool, text: str) -> None:
    received = session.told(Transfers).received
    if session.told(Address).wanted and sum(map(len, received.values())) <= MAX_UNPACKED_BYTES:
        with refusing_a_damaged_copy():
            received[part] = bytearray() if is_first else received[part]
            received[part] += base64.b64decode(text)


def _restore(session: Session, record: Record | None) -> None:
    """None if the browser does not have what was wanted. The pieces of its parts have come before."""
    transfers = session.told(Transfers)
    packed = {id: bytes(transfers.received.pop(id)) for id in list(transfers.received)}
    need = Need(restoring_bytes(packed), "Opening this work", "It stays in the list of recent work: try again later.")
    try:
        with in_turn(need):
            receive(session, record and restored(record, packed))
    except GraphError:
        _give_up(session)
        raise
