"""The worker process: it runs each job in a thread, and ends when its server's pipe closes, however that happens."""

import os
import pickle
import signal
import sys
import threading
import traceback
from contextlib import closing, suppress
from dataclasses import replace
from typing import IO

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.worker import messages
from dcnn_viz.worker.budget import SHARED_BYTES, TURNS, training_budget


class Jobs:
    def __init__(self, replies: IO[bytes]) -> None:
        self._replies, self._sending = replies, threading.Lock()
        self._wanted: set[int] = set()
        self._warm = threading.Event()
        self._edges = Graph.empty().edges

    def serve(self, requests: IO[bytes]) -> None:
        threading.Thread(target=self._warm_up, daemon=True).start()
        for number, call in messages.received(requests):
            if call is None:
                self._wanted.discard(number)
            else:
                self._wanted.add(number)
                threading.Thread(target=self._run, args=(number, call), daemon=True).start()

    def _reply(self, number: int, kind: str, value: object) -> None:
        data = messages.without_graph(value)
        with self._sending, suppress(OSError):  # the server has gone, and serve() is about to notice
            messages.send(self._replies, number, kind, data)

    def _warm_up(self) -> None:
        """Import TensorFlow and trace the training step, so that no visitor waits for either."""
        try:
            import dcnn_viz.worker.jobs  # noqa: F401
            from dcnn_viz.learning.train.descent import warm_up

            warm_up()
            self._reply(0, messages.READY, None)
        finally:
            self._warm.set()  # if that failed, each job fails the same way and says so

    def _with_known_edges(self, argument: object) -> object:
        """Swap in the last job's edge table if it is equal: its cache holds structural features that take seconds."""
        if not isinstance(argument, Graph):
            return argument
        known = self._edges
        self._edges = edges = known if known.fingerprint == argument.edges.fingerprint else argument.edges
        return replace(argument, edges=edges)

    def _run(self, number: int, call: bytes) -> None:
        self._warm.wait()
        try:
            function, arguments = pickle.loads(call)
            with closing(function(*map(self._with_known_edges, arguments))) as job:
                while number in self._wanted:
                    self._reply(number, messages.UPDATE, next(job))
        except StopIteration as end:
            self._reply(number, messages.RESULT, end.value)
        except GraphError as error:
            self._reply(number, messages.ERROR, str(error))
        except Exception as error:
            traceback.print_exc()
            self._reply(number, messages.ERROR, f"The work failed ({type(error).__name__}). The server's log says why.")
        finally:
            self._wanted.discard(number)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, whose end then ends this process
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # whatever a library prints must not mix with the replies
    TURNS.capacity = min(SHARED_BYTES, training_budget())
    Jobs(replies).serve(sys.stdin.buffer)
    os._exit(0)  # without waiting for TensorFlow's threads


if __name__ == "__main__":
    main()
