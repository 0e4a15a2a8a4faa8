"""A reload loses no work: it is kept in the visitor's own browser tab. The other half is browser/keeper.js."""

import base64
import json
from dataclasses import asdict
from functools import partial

from dcnn_viz.reading.archives import unzip
from dcnn_viz.reading.choices import Choices
from dcnn_viz.reading.importer import import_files
from dcnn_viz.reading.samples import SAMPLES, sample
from dcnn_viz.reading.sources import Source
from dcnn_viz.saving.bundles import refusing_damage
from dcnn_viz.saving.tables import zip_bytes
from dcnn_viz.saving.workspace import Part, pack, read_workspace
from dcnn_viz.ui.state.address import Address, navigate
from dcnn_viz.ui.state.exporting import Exporting
from dcnn_viz.ui.state.session import Notice, Session
from dcnn_viz.ui.state.undo import Origin, Snapshot, Upload
from dcnn_viz.ui.widgets.bridge import Parcel, mount

STORAGE_CHARACTERS = 4_800_000  # browsers give a tab about five million
NOT_WORTH_PACKING = 300_000  # rows
FILES_KEPT_UP_TO = 3_000_000  # bytes; with them, the import's guesses can still be changed after a reload
STORED = "The work kept in this browser tab"


def keep(session: Session, is_busy: bool) -> None:
    parts = _stored_parts(session)
    data = {
        "session": session.token,
        "busy": is_busy,
        "too_large": parts is None,
        "parts": list(parts or ()),
        "picture_requests": session.lasting(Exporting).picture_requests,
    }
    parcels = {f"part {name}": Parcel(text, partial(str, text)) for name, text in (parts or {}).items()}
    handlers = {"restore": partial(_restore, session), "navigate": partial(navigate, session)}
    mount(session, "keeper", "keeper", data, parcels, handlers, any_graph=True)


def _stored_parts(session: Session) -> dict[str, str] | None:
    """The latest work that no URL could bring back, even if a sample has replaced it. None if it is too large."""
    now, history = (session.lesson.before, session.lesson.history) if session.lesson else (session.now, session.history)
    work = next((snapshot for snapshot in [now, *reversed(history.past)] if snapshot.is_own_work), None)
    if work is None:
        return {}
    if sum(map(len, work.workspace.graph.tables)) > NOT_WORTH_PACKING:
        return None
    origin, upload = work.origin, work.origin.upload
    parts = {
        name: session.memo(f"stored {name}", part.version, partial(_packed, name, part))
        for name, part in work.workspace.parts().items()
    }
    page = {
        "sample": origin.sample,
        "is_edited": work.workspace.graph is not origin.graph,
        "is_open": work is session.now,
    }
    parts["page"] = json.dumps(page | {"choices": upload and asdict(upload.choices)})
    room = STORAGE_CHARACTERS - sum(map(len, parts.values()))
    if upload and sum(len(file.data) for file in upload.files) <= FILES_KEPT_UP_TO:
        files = session.memo("stored files", origin, lambda: _as_text(zip_bytes(dict(upload.files))))
        parts |= {"files": files} if len(files) <= room else {}
    return parts if room >= 0 else None


def _as_text(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _packed(name: str, part: Part) -> str:
    return _as_text(pack({name: part.bundle()}))


def _read(parts: dict[str, str]) -> tuple[Snapshot, bool]:
    """The stored work, and whether it was on the page."""
    with refusing_damage(STORED, "Open a saved workspace, or start again."):
        page = json.loads(parts.pop("page"))
        sources = {name: Source(STORED, base64.b64decode(text)) for name, text in parts.items()}
        zipped = sources.pop("files", None)
        workspace = read_workspace(*sources.values())
        name = page["sample"] if page["sample"] in SAMPLES else None
        first, upload = sample(name) if name else workspace.graph, None
        if zipped:
            files = tuple(Source(*file) for file in unzip(zipped).items())
            choices = Choices(**{key: tuple(v) if isinstance(v, list) else v for key, v in page["choices"].items()})  # type: ignore[arg-type]
            upload = Upload(files, choices, import_files(files, choices))
            first = upload.imported.graph
        origin = Origin(first if page["is_edited"] else workspace.graph, name, upload)
        return Snapshot(origin, workspace), bool(page["is_open"])


def _restore(session: Session, parts: dict[str, str]) -> None:
    """Reopen the stored work, or leave it one undo away if the URL asks for something else."""
    stored, was_open = _read(parts)
    if session.lesson:
        session.lesson = session.lesson._replace(before=stored)
        return
    if was_open and session.lasting(Address).opened is session.now:
        session.show(stored)
    elif was_open and stored.sample is not None and stored.sample == session.now.sample:
        session.change(run=session.run or stored.workspace.run)
    else:
        session.history.past.insert(0, stored)
        if was_open and session.notice is None:
            way_back = {"Go back to it": partial(_return_to, session, stored)}
            session.notice = Notice("Your earlier work in this tab is still here.", "info", way_back)


def _return_to(session: Session, stored: Snapshot) -> None:
    session.history.record(session.now)
    session.show(stored)
