"""All that one visitor has, and the changes that the page can make to it. Nothing here draws."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from threading import RLock
from typing import Any, Literal, NamedTuple, TypeVar, TypeVarTuple
from uuid import uuid4

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.settings import Settings
from dcnn_viz.learning.results.run import Run
from dcnn_viz.saving.links import sample_workspace
from dcnn_viz.saving.view import View
from dcnn_viz.saving.workspace import Workspace
from dcnn_viz.ui.files.upload import Upload
from dcnn_viz.ui.state.orders import Orders
from dcnn_viz.ui.state.selection import with_graph
from dcnn_viz.ui.state.snapshot import Origin, Snapshot
from dcnn_viz.ui.state.undo import UndoSteps

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Notice(NamedTuple):
    text: str
    kind: Literal["error", "warning", "info"] = "error"
    buttons: Mapping[str, Callable[[], None]] = {}


class Aside(NamedTuple):
    """What a lesson puts aside, and leaving it gives back. Its jobs go on meanwhile."""

    now: Snapshot
    undo_steps: UndoSteps
    orders: Orders
    passing: dict[type, Any]


class LessonPlace(NamedTuple):
    name: str
    step: int
    aside: Aside


@dataclass(eq=False)
class Session:
    now: Snapshot
    undo_steps: UndoSteps = field(default_factory=UndoSteps)
    orders: Orders = field(default_factory=Orders)
    notice: Notice | None = None
    lesson: LessonPlace | None = None
    token: str = field(default_factory=lambda: uuid4().hex)  # a secret: whoever shows it takes the session over
    actions: deque[Callable[[], None]] = field(default_factory=deque)  # asked for, and not yet carried out
    lock: RLock = field(default_factory=RLock)  # held by a rerun, since the next may start before it has stopped
    has_ended: bool = False
    _passing: dict[type, Any] = field(default_factory=dict)
    _lasting: dict[type, Any] = field(default_factory=dict)
    _told: dict[type, Any] = field(default_factory=dict)
    _results: dict[Callable[..., Any], tuple[tuple[object, ...], Any]] = field(default_factory=dict)

    @property
    def workspace(self) -> Workspace:
        return self.now.workspace

    @property
    def graph(self) -> Graph:
        return self.workspace.graph

    @property
    def settings(self) -> Settings:
        return self.workspace.settings

    @property
    def view(self) -> View:
        return self.workspace.view

    @property
    def run(self) -> Run | None:
        return self.workspace.run

    @property
    def home(self) -> Snapshot:
        """What is on view, or will be once the lesson is left."""
        return self.lesson.aside.now if self.lesson else self.now

    def pieces_of_work(self) -> Iterator[Snapshot]:
        """The latest state of each graph that undo and redo can reach, from the one on view outwards."""
        seen: set[str] = set()
        for held in (self, self.lesson.aside) if self.lesson else (self,):
            for snapshot in chain([held.now], reversed(held.undo_steps.future), reversed(held.undo_steps.past)):
                if snapshot.origin.token not in seen:
                    seen.add(snapshot.origin.token)
                    yield snapshot

    def passing(self, kind: type[T]) -> T:
        """This visitor's one instance of a dataclass of choices, which are forgotten with the graph."""
        return self._passing.get(kind) or self._passing.setdefault(kind, kind())

    def lasting(self, kind: type[T]) -> T:
        """The same for what outlives the graph."""
        return self._lasting.get(kind) or self._lasting.setdefault(kind, kind())

    def told(self, kind: type[T]) -> T:
        """The same for what the browser was last told, which alone does not outlive a reload."""
        return self._told.get(kind) or self._told.setdefault(kind, kind())

    def cached(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Each module-level function keeps its last result only, so a visitor's cache cannot grow.

        The arguments are the whole key, so no result can be stale. Arrays count as equal only to themselves.
        """
        known = self._results.get(function)
        if known is None or not all(map(_is_same, known[0], arguments)):
            del known
            self._results.pop(function, None)  # first, so that two large results are never held at once
            known = self._results[function] = arguments, function(*arguments)
        return known[1]

    def attempt(self, action: Callable[[], None]) -> None:
        """Bad input becomes a notice, and the graph and run stay as they were."""
        try:
            action()
        except GraphError as error:
            self.notice = Notice(str(error))

    def change(self, **parts: Any) -> None:
        self.now = self.now._replace(workspace=replace(self.workspace, **parts))

    def set(self, **settings: Any) -> None:
        self.change(settings=replace(self.settings, **settings))

    def look(self, **view: Any) -> None:
        self.change(view=replace(self.view, **view))

    def select(self, node: str) -> None:
        self.look(node=node, cell=None)

    def edit(self, graph: Graph) -> None:
        """Classes that the edit adds take new colours, and the others keep theirs."""
        if graph is self.graph:
            return
        self.undo_steps.record(self.now)
        known = [name for table in (*self.graph.tables, *graph.tables) for name in table.classes]
        if any(old.classes != new.classes for old, new in zip(self.graph.tables, graph.tables, strict=True)):
            self.look(class_order=tuple(dict.fromkeys([*self.view.class_order, *known])))
        self.show(Snapshot(self.now.origin, with_graph(self.workspace, graph)))

    def forget_run(self) -> None:
        self.undo_steps.record(self.now)
        self.orders.training.cancel()
        self.change(run=None)

    def load(self, workspace: Workspace, sample: str | None = None, upload: Upload | None = None) -> None:
        """Start a new piece of work."""
        self.open(Snapshot(Origin(workspace.graph, sample, upload), workspace))

    def open(self, snapshot: Snapshot) -> None:
        self.leave_lesson()
        if snapshot is not self.now:
            self.undo_steps.record(self.now)
            self.show(snapshot)

    def read_again(self, workspace: Workspace, unedited: Graph, upload: Upload) -> None:
        """The same piece of work from other files or choices, so its jobs and choices stay."""
        self.undo_steps.record(self.now)
        self.show(Snapshot(Origin(unedited, None, upload, self.now.origin.token), workspace))

    def load_sample(self, name: str) -> None:
        opening = sample_workspace(name)
        self.load(replace(opening, view=replace(opening.view, tab=self.view.tab)), name)

    def undo(self) -> None:
        self.show(self.undo_steps.undo(self.now))

    def redo(self) -> None:
        self.show(self.undo_steps.redo(self.now))

    def enter_lesson(self, name: str, step: int, snapshot: Snapshot) -> None:
        if self.lesson:
            aside = self.lesson.aside
        else:
            aside = Aside(self.now, self.undo_steps, self.orders, self._passing)
            self.orders, self._passing = Orders(), {}
        self.lesson, self.undo_steps = LessonPlace(name, step, aside), UndoSteps()
        self.show(snapshot)

    def leave_lesson(self) -> None:
        if lesson := self.lesson:
            self.lesson = None
            self.show(lesson.aside.now)
            _, self.undo_steps, self.orders, self._passing = lesson.aside

    def show(self, snapshot: Snapshot) -> None:
        if snapshot.origin.token != self.now.origin.token:
            self.orders.reset()
            self._passing.clear()
            self._results.clear()
        self.now, self.notice = snapshot, None

    def rest(self) -> None:
        """The tab has gone, perhaps for good: drop what can be worked out again."""
        self._results.clear()

    def stop_jobs(self) -> None:
        self.orders.cancel_all()
        if self.lesson:
            self.lesson.aside.orders.cancel_all()

    def take_over(self, old: "Session") -> None:
        """Go on where the same tab's earlier session was, with its jobs."""
        self.stop_jobs()
        with old.lock:
            self.now, self.undo_steps, self.orders, self.lesson = old.now, old.undo_steps, old.orders, old.lesson
            self._passing, self._lasting, self._results = old._passing, old._lasting, old._results
            old.orders, old.lesson = Orders(), None
            old.end()

    def end(self) -> None:
        """Let go of everything. The tab can no longer come back to this session."""
        self.stop_jobs()
        nothing = Workspace(Graph.empty())
        vars(self).update(vars(Session(Snapshot(Origin(nothing.graph), nothing), lock=self.lock, has_ended=True)))


def _is_same(one: object, other: object) -> bool:
    return one is other or (not hasattr(one, "shape") and not hasattr(other, "shape") and one == other)
