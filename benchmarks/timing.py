"""What every speed benchmark shares: a timer, a result row and its table."""

import time
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import NamedTuple


class Row(NamedTuple):
    job: str
    seconds: float
    peer: str
    peer_seconds: float
    target: str


def best_of(job: Callable[[], object], repeats: int = 3) -> float:
    """The shortest of several timings, in seconds."""
    timings = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        timings.append(time.perf_counter() - start)
    return min(timings)


def rows_of(module: str) -> list[Row]:
    return import_module(f"benchmarks.{module}").measure()


def print_rows(rows: Iterable[Row]) -> None:
    print("| Job | Time | Beside | Its time | Ratio | Target |\n|---|--:|---|--:|---|---|")
    for row in rows:
        ratio = row.seconds / row.peer_seconds
        verdict = f"{1 / ratio:.1f}x faster" if ratio < 1 else f"{ratio:.1f}x as long"
        times = [f"{seconds * 1000:,.0f} ms" for seconds in (row.seconds, row.peer_seconds)]
        print(f"| {row.job} | {times[0]} | {row.peer} | {times[1]} | {verdict} | {row.target} |", flush=True)
