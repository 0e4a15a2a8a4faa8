"""The server's side of the one worker process that trains for all visitors, and keeps TensorFlow out of the server."""

import itertools
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Generator
from contextlib import suppress
from importlib.util import find_spec
from queue import Empty, SimpleQueue
from typing import Any

import psutil

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.limits import MEGABYTE
from dcnn_viz.learning.train.pipeline import NO_TENSORFLOW
from dcnn_viz.worker import messages
from dcnn_viz.worker.budget import BUDGET, Need
from dcnn_viz.worker.memory import PROCESSES, free_bytes
from dcnn_viz.worker.running import Job, Result, Update

STOPPED = "The training process stopped, perhaps for lack of memory. Your graph is unchanged: try again."
LOADING = Need(690 * MEGABYTE, "Starting TensorFlow", "Diffusion still works. To train, open a smaller graph.")
LOADED_BYTES = 380 * MEGABYTE  # what stays of that
WATCH_EVERY = 0.05  # seconds
ENVIRONMENT = {
    "MALLOC_ARENA_MAX": "2",  # an arena for each thread would hoard freed memory
    "OPENBLAS_NUM_THREADS": "1",  # jobs already run side by side
}


class _Process:
    """One life of the worker. Any number of threads may call it at once."""

    def __init__(self) -> None:
        needs = {"KERAS_BACKEND": "tensorflow", "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
        self.popen = subprocess.Popen(
            [sys.executable, "-P", "-m", "dcnn_viz.worker.process"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=ENVIRONMENT | dict(os.environ) | needs,
        )
        self.warmed = threading.Event()  # also set if it has ended
        self._replies: dict[int, SimpleQueue[tuple[str, bytes]]] = {}
        self._numbers, self._sending = itertools.count(1), threading.Lock()
        threading.Thread(target=self._read, daemon=True).start()

    @property
    def alive(self) -> bool:
        return self.popen.poll() is None

    def call(self, function: Callable[..., object], arguments: tuple[Any, ...], job: Job[Any, Any]) -> Any:
        """Returns only once the worker has let go of the job, even a cancelled one."""
        first = next(iter(arguments), None)
        graph = first if isinstance(first, Graph) else getattr(first, "graph", None)
        number, is_wanted = next(self._numbers), True
        replies = self._replies[number] = SimpleQueue()
        try:
            self._send(number, pickle.dumps((function, arguments), pickle.HIGHEST_PROTOCOL))
            while self.alive:
                if job.done and is_wanted:
                    is_wanted = False
                    self._send(number, None)
                if free_bytes() < 0:  # an estimate was too low, and the host matters more than the job
                    self.popen.kill()
                with suppress(Empty):
                    kind, data = replies.get(timeout=WATCH_EVERY)
                    value = messages.with_graph(data, graph)
                    if kind == messages.RESULT:
                        return value
                    if kind == messages.ERROR:
                        raise GraphError(value)
                    job.report(value)
            raise GraphError(STOPPED)
        finally:
            del self._replies[number]

    def _send(self, number: int, call: bytes | None) -> None:
        assert self.popen.stdin
        with self._sending, suppress(OSError, ValueError):  # it has ended, and the caller is about to notice
            messages.send(self.popen.stdin, number, call)

    def _read(self) -> None:
        assert self.popen.stdout
        counted = psutil.Process(self.popen.pid)
        PROCESSES.add(counted)
        with suppress(OSError), self.popen:
            for number, kind, data in messages.received(self.popen.stdout):
                if kind == messages.READY:
                    self.warmed.set()
                elif replies := self._replies.get(number):
                    replies.put((kind, data))
                del data  # or an idle thread would hold the last result
        PROCESSES.discard(counted)
        self.warmed.set()


class Worker:
    def __init__(self) -> None:
        self._process: _Process | None = None
        self._starting: Job[None, _Process] | None = None
        self._lock = threading.Lock()

    @property
    def pid(self) -> int | None:
        """None while no process runs."""
        return self._process.popen.pid if self._process and self._process.alive else None

    @property
    def ready(self) -> bool:
        """Whether TensorFlow is loaded."""
        return self._process is not None and self._process.alive and self._process.warmed.is_set()

    def room(self) -> int:
        """The most that one job can have."""
        return BUDGET.room() - (0 if self.ready else LOADED_BYTES)

    def obstacle(self) -> str | None:
        """Why no worker can start, in plain words, or None."""
        if self.pid is not None:
            return None
        return BUDGET.obstacle(LOADING) if find_spec("tensorflow") else NO_TENSORFLOW

    def warm(self) -> Job[None, _Process]:
        """Start the process unless it runs already. Returns at once."""
        with self._lock:
            if self._starting is None or (self._starting.done and self.pid is None):
                self._starting = Job(self._load)
            return self._starting

    def _load(self, job: Job[None, _Process]) -> _Process:
        if obstacle := self.obstacle():
            raise GraphError(obstacle)
        with job.turn(LOADING):
            self._process = process = _Process()
            process.warmed.wait()
        if not process.alive:
            raise GraphError(STOPPED)
        return process

    def start(
        self, need: Need, function: Callable[..., Generator[Update, None, Result]], *arguments: Any
    ) -> Job[Update, Result]:
        """Run a generator in the worker, in its turn. A graph or a run goes first among the arguments."""

        def work(job: Job[Update, Result]) -> Result:
            while True:  # the process may end while this job waits, and another visitor's mishap is not its own
                process = self.warm().outcome()
                with job.turn(need, is_long=True):
                    if process.alive:
                        return process.call(function, arguments, job)

        return Job(work)

    def stop(self) -> None:
        """End the process now. It would also end by itself with this one."""
        if self._process:
            self._process.popen.kill()
            self._process.popen.wait()


WORKER = Worker()
