"""All that one visitor has, and the changes that the page can make to it. Nothing here draws."""

from collections import deque
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar, TypeVarTuple
from uuid import uuid4

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.settings import Settings
from dcnn_viz.learning.results.run import Run
from dcnn_viz.saving.links import sample_workspace
from dcnn_viz.saving.view import View
from dcnn_viz.saving.workspace import Workspace
from dcnn_viz.ui.state.orders import Work
from dcnn_viz.ui.state.undo import History, Origin, Snapshot, Upload

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Notice(NamedTuple):
    text: str
    kind: str = "error"
    buttons: Mapping[str, Callable[[], None]] = {}


class LessonPlace(NamedTuple):
    name: str
    step: int
    before: Snapshot  # what leaving the lesson returns to
    history: History  # and its undo steps


@dataclass(eq=False)
class Session:
    now: Snapshot
    history: History = field(default_factory=History)
    work: Work = field(default_factory=Work)
    notice: Notice | None = None
    lesson: LessonPlace | None = None
    choices: dict[str, Any] = field(default_factory=dict)  # passing choices of a tab, forgotten with the graph
    token: str = field(default_factory=lambda: uuid4().hex)
    actions: deque[Callable[[], None]] = field(default_factory=deque)  # asked for, and not yet carried out
    page: dict[Hashable, Any] = field(default_factory=dict)  # what widgets and components were last told
    _memo: dict[str, tuple[object, Any]] = field(default_factory=dict)
    _passing: dict[type, Any] = field(default_factory=dict)
    _lasting: dict[type, Any] = field(default_factory=dict)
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

    def memo(self, slot: str, key: object, compute: Callable[[], T]) -> T:
        """Each slot keeps its last value only, so a visitor's cache cannot grow."""
        if slot not in self._memo or self._memo[slot][0] != key:
            self._memo.pop(slot, None)
            self._memo[slot] = key, compute()
        return self._memo[slot][1]

    def passing(self, kind: type[T]) -> T:
        """This visitor's one instance of a dataclass of choices, which are forgotten with the graph."""
        return self._passing.get(kind) or self._passing.setdefault(kind, kind())

    def lasting(self, kind: type[T]) -> T:
        """The same for what outlives the graph, such as what the browser was last told."""
        return self._lasting.get(kind) or self._lasting.setdefault(kind, kind())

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
        self.history.record(self.now)
        known = [name for table in (*self.graph.tables, *graph.tables) for name in table.classes]
        if any(old.classes != new.classes for old, new in zip(self.graph.tables, graph.tables, strict=True)):
            self.look(class_order=tuple(dict.fromkeys([*self.view.class_order, *known])))
        self.change(graph=graph)
        self.notice = None

    def load(self, workspace: Workspace, sample: str | None = None, upload: Upload | None = None) -> None:
        self.leave_lesson()
        self.history.record(self.now)
        self.show(Snapshot(Origin(workspace.graph, sample, upload), workspace))

    def read_again(self, workspace: Workspace, upload: Upload) -> None:
        """The same piece of work from other files or choices, so its jobs and choices stay."""
        self.history.record(self.now)
        self.show(Snapshot(Origin(workspace.graph, None, upload, self.now.origin.token), workspace))

    def load_sample(self, name: str) -> None:
        opening = sample_workspace(name)
        self.load(replace(opening, view=replace(opening.view, tab=self.view.tab)), name)

    def undo(self) -> None:
        self.show(self.history.undo(self.now))

    def redo(self) -> None:
        self.show(self.history.redo(self.now))

    def leave_lesson(self) -> None:
        if lesson := self.lesson:
            self.lesson, self.history = None, lesson.history
            self.show(lesson.before)

    def show(self, snapshot: Snapshot) -> None:
        if snapshot.origin.token != self.now.origin.token:
            self.work.reset()
            self.choices.clear()
            self._passing.clear()
            self._results.clear()
            self._memo.clear()
        self.now, self.notice = snapshot, None

    def rest(self) -> None:
        """The tab has gone, perhaps for good: drop what can be worked out again."""
        self._results.clear()
        self._memo.clear()

    def stop_jobs(self) -> None:
        self.work.cancel_all()

    @property
    def has_ended(self) -> bool:
        return not vars(self)

    def end(self) -> None:
        """Let go of everything. The tab can no longer come back to this session."""
        vars(self).clear()


def _is_same(one: object, other: object) -> bool:
    return one is other or (not hasattr(one, "shape") and not hasattr(other, "shape") and one == other)
