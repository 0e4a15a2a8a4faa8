"""One visitor's jobs, and what they have produced."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic
from uuid import uuid4

from dcnn_viz.core.graph import Graph
from dcnn_viz.core.settings import Settings
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.progress import Progress
from dcnn_viz.worker import jobs
from dcnn_viz.worker.running import Job, Result, Update

RUNS_LISTED = 12
ABANDONED = "The work was stopped while this tab was away. Start it again."


@dataclass(frozen=True, eq=False)
class Order(Generic[Update, Result]):
    """A job with what it was asked about, so that its result can be told to be out of date."""

    job: Job[Update, Result]
    graph: Graph
    settings: Settings
    more: tuple[Any, ...]
    token: str = field(default_factory=lambda: uuid4().hex)


@dataclass
class Slot(Generic[Update, Result]):
    """The latest order of one kind."""

    kind: jobs.TaskJob[Update, Result]
    order: Order[Update, Result] | None = None

    @property
    def running(self) -> bool:
        return self.order is not None and not self.order.job.done

    def obstacle(self, task: Task) -> str | None:
        return self.kind.obstacle(task)

    def start(self, graph: Graph, settings: Settings, *more: Any) -> Job[Update, Result]:
        self.cancel()
        self.order = Order(self.kind.start(graph, settings, *more), graph, settings, more)
        return self.order.job

    def cancel(self) -> None:
        """Stop the job, or forget its result."""
        if self.order:
            self.order.job.cancel()
        self.order = None


@dataclass(eq=False)
class Download(Generic[Result]):
    """A file, from the click that asked for it until the browser has it."""

    file_name: str
    job: Job[Any, Result]
    as_file: Callable[[Result], bytes]
    token: str = field(default_factory=lambda: uuid4().hex)

    @property
    def is_ready(self) -> bool:
        return self.job.done and not self.job.error

    @cached_property
    def data(self) -> bytes:
        return self.as_file(self.job.outcome())


class Orders:
    def __init__(self) -> None:
        self.training = Slot(jobs.TRAINING)
        self.comparison = Slot(jobs.COMPARISON)
        self.sweep = Slot(jobs.SWEEP)
        self.reading: Job[Progress, Callable[[Any], None]] | None = None  # gives the change to make to the session
        self.after_reading: list[Callable[[Any], None]] = []  # files that were dropped meanwhile
        self.downloads: list[Download[Any]] = []
        self.replayed: str | None = None
        self.collected: str | None = None
        self.runs: deque[dict[str, Any]] = deque(maxlen=RUNS_LISTED)

    @property
    def _slots(self) -> tuple[Slot[Any, Any], ...]:
        return self.training, self.comparison, self.sweep

    @property
    def _jobs(self) -> list[Job[Any, Any]]:
        ordered = (slot.order.job for slot in self._slots if slot.order)
        return [*ordered, *(each.job for each in self.downloads), *filter(None, [self.reading])]

    @property
    def busy(self) -> bool:
        return any(not job.done for job in self._jobs)

    def cancel_all(self) -> None:
        """For a visitor who has gone. Results stay, and each job that is stopped says why."""
        for job in self._jobs:
            job.cancel(ABANDONED)

    def reset(self) -> None:
        for slot in self._slots:
            slot.cancel()
        self.cancel_reading()

    def cancel_reading(self) -> None:
        if self.reading:
            self.reading.cancel()
        self.reading, self.after_reading = None, []
