"""How much memory training takes, and whose turn it is to use it."""

import os
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from dcnn_viz.core.limits import MEGABYTE
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.train.size import training_bytes

TENSORFLOW_BYTES = 650 * MEGABYTE  # once imported, before any work
SHARED_BYTES = 400 * MEGABYTE  # fits run side by side up to this much; a larger one runs alone

# The limit and the use of a container, under version 2 and version 1 of cgroups.
CGROUP_FILES = (
    ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory.stat", "anon"),
    ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "/sys/fs/cgroup/memory/memory.stat", "total_rss"),
)


class Memory(NamedTuple):
    total: int
    free: int


def training_budget() -> int:
    """The most that one fit may take: a quarter of the host, which leaves room for TensorFlow and the page."""
    return host_memory().total // 4


def memory_obstacle(task: Task) -> str | None:
    """Why this host cannot train the task, in plain words, or None."""
    hops = task.settings.hops
    needed, budget = training_bytes(task, hops), training_budget()
    if needed <= budget:
        return None
    features = len(task.feature_names)
    fitting_hops = [fewer for fewer in range(1, hops) if training_bytes(task, fewer) <= budget]
    remedies = [f"hops up to {fitting_hops[-1]}"] if fitting_hops else []
    remedies.append(f"about {features * budget // needed:,} of its {features:,} features")
    return (
        f"Training this graph with hops = {hops} needs about {needed // MEGABYTE:,} MB, and this host's limit is "
        f"{budget // MEGABYTE} MB. What would fit: {', or '.join(remedies)}."
    )


def host_memory() -> Memory:
    """The least of the machine and its container, unless DCNN_VIZ_MEMORY_MB gives the figure."""
    with suppress(KeyError, ValueError):
        stated = int(os.environ["DCNN_VIZ_MEMORY_MB"]) * MEGABYTE
        return Memory(stated, stated)
    machine = psutil.virtual_memory()
    total, free = machine.total, machine.available
    for limit_file, statistics_file, in_use in CGROUP_FILES:
        with suppress(OSError, ValueError, KeyError):  # no such container, or a limit of "max"
            limit = int(Path(limit_file).read_text())
            used = dict(line.split() for line in Path(statistics_file).read_text().splitlines())[in_use]
            total, free = min(total, limit), min(free, limit - int(used))
    return Memory(total, free)


class Turns:
    """Lets fits run side by side while they fit in memory, and the others in the order that they asked."""

    def __init__(self, capacity: float = float("inf")) -> None:
        self.capacity = capacity
        self._used = 0
        self._waiting: deque[object] = deque()
        self._changed = threading.Condition()

    @contextmanager
    def holding(self, size: int) -> Iterator[None]:
        ticket = object()
        with self._changed:
            self._waiting.append(ticket)
            self._changed.wait_for(
                lambda: self._waiting[0] is ticket and (self._used == 0 or self._used + size <= self.capacity)
            )
            self._waiting.popleft()
            self._used += size
            self._changed.notify_all()
        try:
            yield
        finally:
            with self._changed:
                self._used -= size
                self._changed.notify_all()


TURNS = Turns()  # the worker gives it a capacity
