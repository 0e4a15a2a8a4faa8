"""What passes between the server and its worker, over private pipes.

The server sends (job number, pickled call) to start a job, and (job number, None) to cancel it.
The worker sends (job number, kind, pickled value).
"""

import io
import pickle
from collections.abc import Iterator
from typing import IO, Any

from dcnn_viz.core.graph import Graph

READY, UPDATE, RESULT, ERROR = "ready", "update", "result", "error"


def send(pipe: IO[bytes], *message: object) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def received(pipe: IO[bytes]) -> Iterator[Any]:
    """Each message, until the other process is gone."""
    while True:
        try:
            yield pickle.load(pipe)
        except (EOFError, OSError, pickle.UnpicklingError):
            return


def without_graph(value: object) -> bytes:
    """Pickle a value with a placeholder for its graph, which the server already has."""
    buffer = io.BytesIO()
    _Pickler(buffer, pickle.HIGHEST_PROTOCOL).dump(value)
    return buffer.getvalue()


def with_graph(data: bytes, graph: Graph | None) -> Any:
    unpickler = _Unpickler(io.BytesIO(data))
    unpickler.graph = graph
    return unpickler.load()


class _Pickler(pickle.Pickler):
    def persistent_id(self, obj: object) -> str | None:
        return "graph" if isinstance(obj, Graph) else None


class _Unpickler(pickle.Unpickler):
    graph: Graph | None

    def persistent_load(self, pid: object) -> Graph | None:
        return self.graph
