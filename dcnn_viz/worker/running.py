"""A job: work that waits for its turn in a thread of its own, while the page follows it and may cancel it."""

import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

from dcnn_viz.core.errors import GraphError
from dcnn_viz.worker.budget import BUDGET, Need

Update = TypeVar("Update")
Result = TypeVar("Result")

CANCELLED = "Cancelled."


class Cancelled(BaseException):
    """Ends a job's work. It is no Exception, so that a parser's error handling lets it pass."""


class Job(Generic[Update, Result]):
    def __init__(self, work: Callable[["Job[Update, Result]"], Result]) -> None:
        self.updates: list[Update] = []
        self.place = 0  # in the queue, from 1, while it waits
        self.done = False
        self.result: Result | None = None
        self.error: str | None = None
        self._changed = threading.Condition()
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def wait(self, timeout: float | None = None, until: Callable[[list[Update]], object] = lambda _: False) -> bool:
        """Block until the job is done or its updates are enough. Returns False if the time ran out first."""
        with self._changed:
            return self._changed.wait_for(lambda: self.done or bool(until(self.updates)), timeout)

    def outcome(self) -> Result:
        """Block for the result, and raise if there is none."""
        self.wait()
        if self.result is None:
            raise GraphError(self.error or CANCELLED)
        return self.result

    def cancel(self, reason: str = CANCELLED) -> None:
        """The job is done at once. Its memory stays booked until the work has noticed."""
        self._finish(None, reason)

    @contextmanager
    def turn(self, need: Need, is_long: bool = False) -> Iterator[None]:
        """For the work: go on once the budget allows it."""
        with BUDGET.turn(need, self._move_to, is_long):
            self._move_to(0)
            yield

    def report(self, update: Update) -> None:
        """For the work: hand over an update."""
        with self._changed:
            self.updates.append(update)
            self._changed.notify_all()

    def check(self) -> None:
        """For the work: stop here if cancelled."""
        if self.done:
            raise Cancelled

    def _move_to(self, place: int) -> None:
        self.check()
        self.place = place

    def _run(self, work: Callable[["Job[Update, Result]"], Result]) -> None:
        try:
            self._finish(work(self), None)
        except Cancelled:
            pass
        except Exception as error:
            self._finish(None, explained(error))

    def _finish(self, result: Result | None, error: str | None) -> None:
        with self._changed:
            if not self.done:
                self.result, self.error, self.done = result, error, True
                self._changed.notify_all()


def explained(error: Exception) -> str:
    """What the visitor is told of a failure. A fault of ours goes to the log."""
    if isinstance(error, GraphError):
        return str(error)
    traceback.print_exception(error)
    return f"The work failed ({type(error).__name__}). The server's log says why."
