"""A job is a generator that yields updates and returns its result. These are the ways to run one in Python."""

import sys
import threading
from collections.abc import Callable, Generator
from typing import NamedTuple, TypeVar

T = TypeVar("T")

QUIET_SECONDS, REDRAW_SECONDS = 1.0, 0.2


class Progress(NamedTuple):
    done: int
    total: int
    text: str


def finish(job: Generator[object, None, T], on_update: Callable[[object], None] = lambda _: None) -> T:
    """Run a job to its end."""
    while True:
        try:
            update = next(job)
        except StopIteration as end:
            return end.value
        on_update(update)


def within(job: Generator[object, None, T], step: Progress) -> Generator[Progress, None, T]:
    """Run a job as one step of a larger one, which can still be cancelled at each of its updates."""
    while True:
        yield step
        try:
            next(job)
        except StopIteration as end:
            return end.value


def watched(job: Generator[object, None, T], title: str) -> T:
    """Finish a job. If it takes long and a terminal or notebook is watching, show its progress meanwhile."""
    in_notebook = "ipykernel" in sys.modules
    if not (in_notebook or (sys.stderr and sys.stderr.isatty())):
        return finish(job)
    from tqdm import tqdm

    plain, filling = "{desc} [{elapsed}]", "{desc} {percentage:3.0f}%|{bar:20}| [{elapsed}]"
    screen = sys.stdout if in_notebook else sys.stderr  # a notebook would leave an empty red box of stderr
    bar = tqdm(desc=title, file=screen, bar_format=plain, delay=QUIET_SECONDS, miniters=0, leave=False)
    ended = threading.Event()

    def note(update: object) -> None:
        if isinstance(update, Progress):
            bar.n, bar.total, bar.desc, bar.bar_format = update.done, update.total, f"{title}: {update.text}", filling
        else:  # such as an epoch, of which nobody knows how many there will be
            number = getattr(update, "number", None)
            bar.desc, bar.bar_format = f"{title}: epoch {number}" if number else title, plain

    def redraw() -> None:
        """From a thread of its own, so that the clock moves during a long step too."""
        with bar:
            while not ended.wait(REDRAW_SECONDS):
                bar.update(0)

    drawing = threading.Thread(target=redraw, daemon=True)
    drawing.start()
    try:
        return finish(job, note)
    finally:
        ended.set()
        drawing.join()
