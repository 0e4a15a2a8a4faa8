"""Undo and redo: lists of immutable snapshots, bounded by the bytes that they hold."""

import secrets
from dataclasses import dataclass, field
from typing import NamedTuple

from dcnn_viz.core.graph import Graph
from dcnn_viz.core.limits import MEGABYTE
from dcnn_viz.saving.workspace import Workspace
from dcnn_viz.ui.files.upload import Upload
from dcnn_viz.ui.state.selection import with_graph

UNDO_BYTES = 64 * MEGABYTE
BYTES_OF_A_STEP = 20_000  # the objects around the arrays, which bound the steps of a tiny graph


def new_token() -> str:
    return secrets.token_hex(5)


@dataclass(frozen=True, eq=False)
class Origin:
    """Where a graph came from. Its edits share one origin."""

    graph: Graph
    sample: str | None = None
    upload: Upload | None = None
    token: str = field(default_factory=new_token)  # names the piece of work, in the URL and in the browser


class Snapshot(NamedTuple):
    origin: Origin
    workspace: Workspace

    @property
    def is_edited(self) -> bool:
        return self.workspace.graph is not self.origin.graph

    @property
    def title(self) -> str:
        return self.workspace.graph.title + " (edited)" * (self.is_edited and len(self.origin.graph.nodes) > 0)

    @property
    def sample(self) -> str | None:
        """The sample's name, until it is edited."""
        return None if self.is_edited else self.origin.sample

    @property
    def is_own_work(self) -> bool:
        """Whether a URL could not bring it back."""
        return self.sample is None or self.workspace.run is not None


@dataclass
class UndoSteps:
    past: list[Snapshot] = field(default_factory=list)
    future: list[Snapshot] = field(default_factory=list)

    def record(self, before: Snapshot) -> None:
        """The last step can always be undone, whatever its size."""
        self.future.clear()
        self.past.append(before)
        counted: set[int] = set()
        total = 0
        for kept, snapshot in enumerate(reversed(self.past)):
            sizes = _sizes(snapshot, counted)
            total += BYTES_OF_A_STEP + sum(sizes.values())
            counted |= sizes.keys()
            if kept and total > UNDO_BYTES:
                del self.past[:-kept]
                return

    def undo(self, now: Snapshot) -> Snapshot:
        return _travel(now, self.past, self.future)

    def redo(self, now: Snapshot) -> Snapshot:
        return _travel(now, self.future, self.past)


def _travel(now: Snapshot, source: list[Snapshot], destination: list[Snapshot]) -> Snapshot:
    """Undoing an edit changes the graph alone; undoing a load brings back its settings and run too."""
    if not source:
        return now
    destination.append(now)
    then = source.pop()
    if then.origin is not now.origin:
        return then
    return Snapshot(now.origin, with_graph(now.workspace, then.workspace.graph))


def _sizes(snapshot: Snapshot, counted: set[int]) -> dict[int, int]:
    """Snapshots share most of their tables, and each is counted once."""
    workspace, upload = snapshot.workspace, snapshot.origin.upload
    held = [*workspace.graph.tables, *snapshot.origin.graph.tables, workspace.graph.positions, workspace.run]
    sizes = {id(each): each.nbytes for each in held if each is not None and id(each) not in counted}
    return sizes | {key: size for key, size in (upload.sizes() if upload else {}).items() if key not in counted}
