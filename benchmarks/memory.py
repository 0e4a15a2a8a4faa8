"""The memory of a running server together with its worker."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

from tests.driver import Server


def megabytes(server: Server) -> float:
    process = psutil.Process(server.process.pid)
    return sum(each.memory_info().rss for each in (process, *process.children())) / 2**20


@contextmanager
def sampling(server: Server) -> Iterator[list[float]]:
    """A list that gains the resident size, in MB, twenty times a second."""
    samples: list[float] = []
    stop = threading.Event()

    def sample() -> None:
        while not stop.wait(0.05):
            with suppress(psutil.Error):
                samples.append(megabytes(server))

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield samples
    finally:
        stop.set()
