"""How much memory training takes, and whose turn it is to use it."""

import os
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from dcnn_viz.core.limits import MEGABYTE
from dcnn_viz.core.tasks import Task

TENSORFLOW_BYTES = 650 * MEGABYTE  # once imported, before any work
TRAINING_BYTES = 450 * MEGABYTE  # for all fits that run at one time

# The limit and the use of a container, under version 2 and version 1 of cgroups.
CGROUP_FILES = (
    ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory.stat", "anon"),
    ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "/sys/fs/cgroup/memory/memory.stat", "total_rss"),
)


def training_bytes(task: Task, hops: int) -> int:
    """An estimate of the peak of one fit, in float32."""
    features, classes, examples = len(task.feature_names), len(task.table.classes), len(task.table)
    labelled = int((task.table.class_codes >= 0).sum())
    inputs = (hops + 1) * features * (examples + labelled)  # all examples, and TensorFlow's copy of those it sees
    diffusing = 3 * task.row_count * features
    return 4 * (inputs + diffusing + 4 * examples * classes + 12 * (hops + 1) * features * classes)


def free_bytes() -> int:
    """What a new process could take: DCNN_VIZ_MEMORY_MB if set, or else the least of the host and its container."""
    with suppress(KeyError, ValueError):
        return int(os.environ["DCNN_VIZ_MEMORY_MB"]) * MEGABYTE
    free = [psutil.virtual_memory().available]
    for limit, statistics, in_use in CGROUP_FILES:
        with suppress(OSError, ValueError, KeyError):  # no such container, or a limit of "max"
            used = dict(line.split() for line in Path(statistics).read_text().splitlines())[in_use]
            free.append(int(Path(limit).read_text()) - int(used))
    return min(free)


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
