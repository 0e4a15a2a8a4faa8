"""What the worker can be asked to do, and how much memory each takes. A job's function yields updates."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Any, Generic

from dcnn_viz.core.features.structure import SPECTRAL, STRUCTURAL
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.limits import MEGABYTE
from dcnn_viz.core.settings import Settings
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.compare.comparison import comparing
from dcnn_viz.learning.compare.size import comparing_bytes
from dcnn_viz.learning.compare.sweep import sweeping, sweeping_bytes
from dcnn_viz.learning.progress import Progress
from dcnn_viz.learning.results.run import Run
from dcnn_viz.learning.train.pipeline import refitting, training
from dcnn_viz.learning.train.size import training_bytes
from dcnn_viz.worker.budget import Need
from dcnn_viz.worker.client import WORKER
from dcnn_viz.worker.running import Job, Result, Update

JOB_BYTES = 20 * MEGABYTE  # a thread, and TensorFlow's working space


@dataclass(frozen=True)
class TaskJob(Generic[Update, Result]):
    """A function of a graph and settings. With a `peak` of its own, it leaves out the parts that would not fit."""

    action: str
    function: Callable[..., Generator[Update, None, Result]]
    peak: Callable[[Task, float], int] | None = None

    def obstacle(self, task: Task) -> str | None:
        """Why this host cannot do it, in plain words, or None."""
        return _obstacle(_training_need(self.action, task))

    def need(self, task: Task, most_bytes: float = inf) -> Need:
        need = _training_need(self.action, task)
        return need._replace(size=_overhead(task.graph) + self.peak(task, most_bytes)) if self.peak else need

    def start(self, graph: Graph, settings: Settings, *more: Any) -> Job[Update, Result]:
        most_bytes = 0.9 * _room_for(graph)  # the room may shrink a little while it waits
        function = partial(self.function, most_bytes=most_bytes) if self.peak else self.function
        return WORKER.start(self.need(Task(graph, settings), most_bytes), function, graph, settings, *more)


@dataclass(frozen=True)
class RunJob(Generic[Update, Result]):
    """A function of a finished run."""

    action: str
    function: Callable[[Run], Generator[Update, None, Result]]

    def obstacle(self, run: Run) -> str | None:
        return _obstacle(_training_need(self.action, run.task))

    def start(self, run: Run) -> Job[Update, Result]:
        return WORKER.start(_training_need(self.action, run.task), self.function, run)


def _obstacle(need: Need) -> str | None:
    return WORKER.obstacle() or (need.refusal(room) if need.size > (room := WORKER.room()) else None)


def _overhead(graph: Graph) -> int:
    """The worker has a copy of the graph."""
    return JOB_BYTES + sum(table.own_bytes for table in graph.tables)


def _room_for(graph: Graph) -> int:
    return WORKER.room() - _overhead(graph)


def _training_need(action: str, task: Task) -> Need:
    hops, room = task.settings.hops, _room_for(task.graph)
    size = training_bytes(task, hops)
    need = Need(_overhead(task.graph) + size, f"{action} with hops = {hops}")
    return need if size <= room else need._replace(remedy=_what_would_fit(task, room))


def _what_would_fit(task: Task, room: int) -> str:
    hops = task.settings.hops
    ways = [f"hops up to {fewer}" for fewer in range(hops - 1, 0, -1) if training_bytes(task, fewer) <= room][:1]
    narrow = task.having(structure=tuple(group for group in task.structure if group != SPECTRAL))
    if training_bytes(narrow, hops) <= room:
        ways.append(f'choosing the structural features yourself, without "{STRUCTURAL[SPECTRAL].label}"')
    if not ways:
        return f"Use a smaller part of the graph, or fewer than its {len(task.feature_names):,} features."
    return f"What would fit: {', or '.join(ways)}."


def keras_file(run: Run) -> Generator[Progress, None, bytes]:
    """Return a .keras file of stock layers that turns `run.examples()` into `run.probabilities`."""
    from dcnn_viz.learning.model.network import keras_bytes

    yield Progress(0, 1, "Building the Keras model")
    return keras_bytes(run.weights, run.classes, run.threshold)


TRAINING = TaskJob("Training", training)
COMPARISON = TaskJob("Comparing", comparing, comparing_bytes)
SWEEP = TaskJob("Sweeping", sweeping, sweeping_bytes)
REFITTING = RunJob("Refitting", refitting)
KERAS_FILE = RunJob("Building the Keras model", keras_file)
