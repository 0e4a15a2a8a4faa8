"""Undo and redo: lists of immutable snapshots, bounded by the bytes that they hold."""

from dataclasses import dataclass, field, replace

from dcnn_viz.core.limits import MEGABYTE
from dcnn_viz.ui.state.selection import with_graph
from dcnn_viz.ui.state.snapshot import Snapshot

UNDO_BYTES = 64 * MEGABYTE
BYTES_OF_A_STEP = 20_000  # the objects around the arrays, which bound the steps of a tiny graph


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
    if then.workspace.graph is now.workspace.graph:  # the step forgot the run
        return Snapshot(now.origin, replace(now.workspace, run=then.workspace.run))
    return Snapshot(now.origin, with_graph(now.workspace, then.workspace.graph))


def _sizes(snapshot: Snapshot, counted: set[int]) -> dict[int, int]:
    """Snapshots share most of their tables, and each is counted once."""
    workspace, upload = snapshot.workspace, snapshot.origin.upload
    held = [*workspace.graph.tables, *snapshot.origin.graph.tables, workspace.graph.positions, workspace.run]
    sizes = {id(each): each.nbytes for each in held if each is not None and id(each) not in counted}
    return sizes | {key: size for key, size in (upload.sizes() if upload else {}).items() if key not in counted}
