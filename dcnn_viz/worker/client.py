"""The server's side of the one worker process that trains for all visitors, and keeps TensorFlow out of the server."""

import itertools
import os
import pickle
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Generator
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

from dcnn_viz.core.graph import Graph
from dcnn_viz.core.limits import MEGABYTE
from dcnn_viz.worker import messages
from dcnn_viz.worker.budget import TENSORFLOW_BYTES, host_memory

STOPPED = "The training process stopped, perhaps for lack of memory. Your graph is unchanged: try again."
CANCELLED = "Cancelled."
LEAST_FREE_BYTES = TENSORFLOW_BYTES + 150 * MEGABYTE  # and room to train a graph like Cora
ENVIRONMENT = {
    "TF_CPP_MIN_LOG_LEVEL": "3",
    "MALLOC_ARENA_MAX": "2",  # an arena for each thread would hoard freed memory
    "OPENBLAS_NUM_THREADS": "1",  # jobs already run side by side
}


class Job:
    """Work in progress. Dropping the last reference to it cancels it."""

    def __init__(self, graph: Graph | None, stop: Callable[[], None]) -> None:
        self.updates: list[Any] = []
        self.done = False
        self.result: Any = None
        self.error: str | None = None
        self._graph = graph
        self._changed = threading.Condition()
        self._stop = weakref.finalize(self, stop)

    def wait(self, timeout: float | None = None, updates: int | None = None) -> bool:
        """Block until the job is done or has that many updates. Returns False if the time ran out first."""
        with self._changed:
            return self._changed.wait_for(
                lambda: self.done or (updates is not None and len(self.updates) >= updates), timeout
            )

    def cancel(self) -> None:
        self._stop()
        self._receive(messages.ERROR, CANCELLED)

    def _receive(self, kind: str, value: Any) -> None:
        with self._changed:
            if self.done:
                return
            if kind == messages.UPDATE:
                self.updates.append(value)
            else:
                self.result, self.error = (value, None) if kind == messages.RESULT else (None, value)
                self.done = True
            self._changed.notify_all()


class _Process:
    """One life of the worker, with a thread for each pipe so that no caller ever blocks on one."""

    def __init__(self) -> None:
        needs = {"KERAS_BACKEND": "tensorflow", "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
        self.popen = subprocess.Popen(
            [sys.executable, "-P", "-m", "dcnn_viz.worker.process"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=ENVIRONMENT | dict(os.environ) | needs,
        )
        self.ready, self.ended = False, False
        self._jobs: weakref.WeakValueDictionary[int, Job] = weakref.WeakValueDictionary()
        self._numbers, self._lock = itertools.count(1), threading.Lock()
        self._outbox: SimpleQueue[tuple[int, bytes | None] | None] = SimpleQueue()  # safe to fill from a finalizer
        for target in (self._write, self._read):
            threading.Thread(target=target, daemon=True).start()

    @property
    def alive(self) -> bool:
        return not self.ended and self.popen.poll() is None

    def start(self, call: bytes, graph: Graph | None) -> Job:
        number = next(self._numbers)
        job = Job(graph, lambda: self._outbox.put((number, None)))
        with self._lock:
            if self.ended:
                job._receive(messages.ERROR, STOPPED)
            else:
                self._jobs[number] = job
                self._outbox.put((number, call))
        return job

    def _write(self) -> None:
        assert self.popen.stdin
        with suppress(OSError), self.popen.stdin as pipe:  # the reader reports a broken pipe
            while request := self._outbox.get():
                messages.send(pipe, *request)
                del request  # or an idle thread would hold the last graph

    def _read(self) -> None:
        assert self.popen.stdout
        try:
            with self.popen.stdout as pipe:
                for message in messages.received(pipe):
                    self._deliver(*message)
        finally:
            with self._lock:
                self.ended = True
                for job in list(self._jobs.values()):
                    job._receive(messages.ERROR, STOPPED)
            self._outbox.put(None)
            self.popen.wait()

    def _deliver(self, number: int, kind: str, data: bytes) -> None:
        if kind == messages.READY:
            self.ready = True
        elif job := self._jobs.get(number):
            job._receive(kind, messages.with_graph(data, job._graph))


class Worker:
    def __init__(self) -> None:
        self._process: _Process | None = None
        self._lock = threading.Lock()

    @property
    def pid(self) -> int | None:
        """None while no process runs."""
        return self._process.popen.pid if self._process and self._process.alive else None

    @property
    def ready(self) -> bool:
        """Whether a job would start at once."""
        return self._process is not None and self._process.alive and self._process.ready

    def obstacle(self) -> str | None:
        """Why no worker can start, in plain words, or None."""
        if self.pid is not None or (free := host_memory().free) >= LEAST_FREE_BYTES:
            return None
        return (
            f"Training needs about {LEAST_FREE_BYTES // MEGABYTE} MB of free memory for TensorFlow, and this host has "
            f"{max(free, 0) // MEGABYTE} MB. Diffusion still works. To train, run the app where there is more memory."
        )

    def warm(self) -> None:
        """Start the process unless it runs already or memory is lacking. Returns at once."""
        with self._lock:
            if self.pid is None and self.obstacle() is None:
                self._process = _Process()

    def submit(self, function: Callable[..., Generator], *arguments: Any) -> Job:
        """Start a job of jobs.py, whose first argument is a graph or a run. Returns at once."""
        self.warm()
        first = arguments[0] if arguments else None
        graph = first if isinstance(first, Graph) else getattr(first, "graph", None)
        if self._process and self._process.alive:
            return self._process.start(pickle.dumps((function, arguments), pickle.HIGHEST_PROTOCOL), graph)
        job = Job(graph, lambda: None)
        job._receive(messages.ERROR, self.obstacle() or STOPPED)
        return job

    def stop(self) -> None:
        """End the process now. It would also end by itself with this one."""
        if self._process:
            self._process.popen.kill()
            self._process.popen.wait()


WORKER = Worker()
