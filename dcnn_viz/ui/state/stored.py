"""A piece of work as the browser stores it: parts that are each packed once, and a record that lists them."""

import hashlib
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypedDict
from uuid import uuid4
from weakref import WeakKeyDictionary

from dcnn_viz.core.graph import Graph
from dcnn_viz.core.table import Table
from dcnn_viz.core.wording import counted
from dcnn_viz.reading.samples import SAMPLES, sample
from dcnn_viz.reading.sources import Source
from dcnn_viz.saving.bundles import TABLES, refusing_damage
from dcnn_viz.saving.sizes import opening_bytes
from dcnn_viz.saving.workspace import Part, Workspace, pack, read_workspace
from dcnn_viz.ui.files.upload import Upload
from dcnn_viz.ui.state.snapshot import Origin, Snapshot

STORED = "The work kept in this browser"
MANIFEST, UPLOAD, ORIGIN = "workspace", "upload", "origin-"

# Graphs, tables and runs never change, so each keeps the id of its packed form for as long as it lives.
_ids: WeakKeyDictionary[object, dict[str, str]] = WeakKeyDictionary()


class Record(TypedDict):
    token: str
    title: str
    summary: str
    sample: str | None  # that it began as
    is_edited: bool
    kind: str  # the browser keeps a few of each
    parts: dict[str, str]  # the id of each, by name


class StoredPart(NamedTuple):
    id: str
    size: int  # bytes in memory
    pack: Callable[[], bytes]


def parts_of(work: Snapshot) -> dict[str, StoredPart]:
    """Nothing is packed until it is asked for."""
    origin = work.origin
    parts = {name: _stored(name, part) for name, part in work.workspace.parts().items()}
    if work.is_edited and origin.sample is None:
        unedited = Workspace(origin.graph).parts()
        parts |= {ORIGIN + name: _stored(name, part) for name, part in unedited.items()}
    if origin.upload:
        parts[UPLOAD] = StoredPart(_id(origin, UPLOAD), origin.upload.nbytes, origin.upload.to_bytes)
    return parts


def record_of(work: Snapshot, parts: Mapping[str, StoredPart]) -> Record:
    graph = work.workspace.graph
    return {
        "token": work.origin.token,
        "title": work.title,
        "summary": counted(len(graph.nodes), "node") + ", trained" * (work.workspace.run is not None),
        "sample": work.origin.sample,
        "is_edited": work.is_edited,
        "kind": "sample" if work.sample else "graph" if len(graph.nodes) else "empty",
        "parts": {name: part.id for name, part in parts.items()},
    }


def refusing_a_damaged_copy() -> AbstractContextManager[None]:
    return refusing_damage(STORED, "Open a saved workspace, or start again.")


def restoring_bytes(packed: Mapping[str, bytes]) -> int:
    return sum(len(data) + opening_bytes(Source(STORED, data)) for data in packed.values())


def restored(record: Record, packed: Mapping[str, bytes]) -> Snapshot:
    """`packed` holds each part by its id."""
    with refusing_a_damaged_copy():
        ids = record["parts"]
        sources = {name: Source(STORED, packed[id]) for name, id in ids.items()}
        upload = Upload.from_bytes(sources.pop(UPLOAD).data) if UPLOAD in sources else None
        unedited = [sources.pop(name) for name in ids if name.startswith(ORIGIN)]
        workspace = read_workspace(*sources.values())
        name, graph = record["sample"] if record["sample"] in SAMPLES else None, workspace.graph
        if unedited:
            shared = {table: getattr(graph, table) for table in TABLES if ids.get(table) == ids.get(ORIGIN + table)}
            graph = replace(read_workspace(*unedited).graph, **shared)
        elif name and record["is_edited"]:
            graph = sample(name)
        work = Snapshot(Origin(graph, name, upload, str(record["token"])), workspace)
        _remember_ids(work, ids)
        return work


def _remember_ids(work: Snapshot, ids: Mapping[str, str]) -> None:
    """So that what the browser has just sent is not packed and sent back."""
    versions = {name: part.version for name, part in work.workspace.parts().items()} | {UPLOAD: work.origin}
    versions |= {ORIGIN + name: part.version for name, part in Workspace(work.origin.graph).parts().items()}
    for name, version in versions.items():
        if name in ids and (own_name := name.removeprefix(ORIGIN)) != MANIFEST:
            _ids.setdefault(version, {}).setdefault(own_name, str(ids[name]))


def _stored(name: str, part: Part) -> StoredPart:
    version = part.version
    id = hashlib.sha256(repr(version).encode()).hexdigest() if name == MANIFEST else _id(version, name)
    return StoredPart(id, _size(version), partial(_packed, name, part))


def _size(version: object) -> int:
    if isinstance(version, Graph):
        return 24 * len(version.nodes)
    return version.own_bytes if isinstance(version, Table) else getattr(version, "nbytes", 0)


def _packed(name: str, part: Part) -> bytes:
    return pack({name: part.bundle()})


def _id(version: object, name: str) -> str:
    return _ids.setdefault(version, {}).setdefault(name, uuid4().hex)
