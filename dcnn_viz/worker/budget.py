"""The one memory budget. Every heavy action asks it first, and then runs, waits its turn, or is refused."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MEGABYTE
from dcnn_viz.worker.memory import free_bytes, release_freed

LIGHT_BYTES = 16 * MEGABYTE  # an action up to this size does not ask
SPARE_BYTES = 40 * MEGABYTE  # which is what this much is kept free for
BESIDE_BYTES = 400 * MEGABYTE  # of long jobs beside the largest one; more at once would only share the same cores
REPORT_EVERY = 0.1  # seconds


class Need(NamedTuple):
    """An estimate of an action's peak, with the words for refusing it."""

    size: int  # bytes
    action: str  # "Exporting GraphML"
    remedy: str = "Use a smaller part of the graph."

    def refusal(self, room: int) -> str:
        return (
            f"{self.action} needs about {self.size // MEGABYTE:,} MB of memory, and this host has "
            f"{max(room, 0) // MEGABYTE:,} MB to give. {self.remedy} Or run the app where there is more memory."
        )


@dataclass(eq=False)
class _Turn:
    size: int
    is_long: bool


class Budget:
    """Actions run side by side while they fit. The others wait in the order that they asked, brief ones first."""

    def __init__(self, free: Callable[[], int] = free_bytes) -> None:
        self._free = lambda: free() - SPARE_BYTES
        self._room = 0
        self._running: list[_Turn] = []
        self._waiting: list[_Turn] = []
        self._changed = threading.Condition()

    @property
    def is_contended(self) -> bool:
        return bool(self._waiting)

    def room(self) -> int:
        """The most that one action can have: what was free when last none ran."""
        with self._changed:
            self._room = max(self._room, self._free()) if self._running else self._free()
            return self._room

    def obstacle(self, need: Need) -> str | None:
        """Why no wait would help, in plain words, or None."""
        return None if need.size <= LIGHT_BYTES or need.size <= (room := self.room()) else need.refusal(room)

    @contextmanager
    def turn(
        self, need: Need, on_wait: Callable[[int], None] = lambda place: None, is_long: bool = False
    ) -> Iterator[None]:
        """While it waits, `on_wait` is told its place in the queue, from 1, and may raise to leave it."""
        if need.size <= LIGHT_BYTES:
            yield
            return
        turn = _Turn(need.size, is_long)
        with self._changed:
            self._waiting = sorted([*self._waiting, turn], key=lambda each: each.is_long)
        try:
            while place := self._place(turn, need):
                on_wait(place)
                with self._changed:
                    self._changed.wait(REPORT_EVERY)
            yield
        finally:
            release_freed()
            with self._changed:
                (self._running if turn in self._running else self._waiting).remove(turn)
                self._changed.notify_all()

    def _place(self, turn: _Turn, need: Need) -> int:
        """0 if the turn starts now."""
        with self._changed:
            if obstacle := self.obstacle(need):
                raise GraphError(obstacle)
            if turn is not self._waiting[0] or not self._fits(turn):
                return self._waiting.index(turn) + 1
            self._running.append(self._waiting.pop(0))
            self._changed.notify_all()
            return 0

    def _fits(self, turn: _Turn) -> bool:
        long = sorted(each.size for each in (*self._running, turn) if each.is_long)
        unpromised = self._room - sum(each.size for each in self._running)
        return turn.size <= min(unpromised, self._free()) and sum(long[:-1]) <= BESIDE_BYTES


BUDGET = Budget()
