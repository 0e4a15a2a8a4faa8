"""The worker process: it runs each job in a thread, and ends when its server's pipe closes, however that happens."""

import os
import pickle
import signal
import sys
import threading
from contextlib import closing, suppress
from pathlib import Path
from typing import IO

import numpy as np

from dcnn_viz.core.features.structure import known_structure
from dcnn_viz.core.graph import Graph
from dcnn_viz.worker import messages
from dcnn_viz.worker.memory import release_freed, release_library_pages
from dcnn_viz.worker.running import CANCELLED, explained


class Jobs:
    def __init__(self, replies: IO[bytes]) -> None:
        self._replies, self._sending = replies, threading.Lock()
        self._wanted: set[int] = set()
        self._calls: dict[int, bytes] = {}  # held here alone, so that a large one is freed once it is unpickled
        self._warm = threading.Event()
        self._structure: dict[str, dict[str, np.ndarray]] = {}  # of the last job's edges, by their fingerprint

    def serve(self, requests: IO[bytes]) -> None:
        threading.Thread(target=self._warm_up, daemon=True).start()
        for number, call in messages.received(requests):
            if call is None:
                self._wanted.discard(number)
            else:
                self._wanted.add(number)
                self._calls[number] = call
                threading.Thread(target=self._run, args=(number,), daemon=True).start()
            del call

    def _reply(self, number: int, kind: str, data: bytes = b"") -> None:
        with self._sending, suppress(OSError):  # the server has gone, and serve() is about to notice
            messages.send(self._replies, number, kind, data)

    def _warm_up(self) -> None:
        """Import TensorFlow and trace the training step, so that no visitor waits for either."""
        try:
            import dcnn_viz.worker.jobs  # noqa: F401
            from dcnn_viz.learning.train.descent import warm_up

            warm_up()
            release_library_pages()
        finally:
            self._warm.set()  # if that failed, each job fails the same way and says so
            self._reply(0, messages.READY)

    def _with_known_structure(self, argument: object) -> object:
        """Structural features take seconds, so the next job on equal edges finds them. All else is quick to rebuild."""
        if isinstance(argument, Graph):
            key = argument.edges.fingerprint
            self._structure = {key: known_structure(argument.edges, self._structure.get(key, {}))}
        return argument

    def _run(self, number: int) -> None:
        """Every job ends in a reply, upon which the server gives its memory to the next."""
        self._warm.wait()
        last = self._work(number)
        self._wanted.discard(number)
        release_freed()
        self._reply(number, *last)

    def _work(self, number: int) -> tuple[str, bytes]:
        try:
            function, arguments = pickle.loads(self._calls.pop(number))
            with closing(function(*map(self._with_known_structure, arguments))) as job:
                while number in self._wanted:
                    self._reply(number, messages.UPDATE, messages.without_graph(next(job)))
            return messages.ERROR, messages.without_graph(CANCELLED)
        except StopIteration as end:
            return messages.RESULT, messages.without_graph(end.value)
        except Exception as error:
            return messages.ERROR, messages.without_graph(explained(error))


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, whose end then ends this process
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # whatever a library prints must not mix with the replies
    with suppress(OSError):  # should Linux ever run out of memory, it ends this process and spares the server
        Path("/proc/self/oom_score_adj").write_text("1000")
    Jobs(replies).serve(sys.stdin.buffer)
    os._exit(0)  # without waiting for TensorFlow's threads


if __name__ == "__main__":
    main()
