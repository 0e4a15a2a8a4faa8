"""One visitor's jobs at the worker, and what they have produced."""

from collections import deque
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from uuid import uuid4

from dcnn_viz.core.graph import Graph
from dcnn_viz.core.settings import Settings
from dcnn_viz.worker.client import WORKER, Job

RUNS_LISTED = 12


class Order(NamedTuple):
    """A job with what it was asked about, so that its result can be told to be out of date."""

    job: Job
    graph: Graph
    settings: Settings
    more: tuple[Any, ...]
    token: str


@dataclass
class Work:
    orders: dict[str, Order] = field(default_factory=dict)  # the latest of each kind: "train", "compare", "sweep"
    replayed: str | None = None  # the token of the training whose replay has reached its end
    collected: str | None = None  # the token of the training whose run the workspace has taken
    runs: deque[dict[str, Any]] = field(default_factory=lambda: deque(maxlen=RUNS_LISTED))

    @property
    def busy(self) -> bool:
        return any(not order.job.done for order in self.orders.values())

    def start(
        self,
        kind: str,
        function: Callable[..., Generator[Any, None, Any]],
        graph: Graph,
        settings: Settings,
        *more: Any,
    ) -> Job:
        self.cancel(kind)
        self.orders[kind] = Order(WORKER.submit(function, graph, settings, *more), graph, settings, more, uuid4().hex)
        return self.orders[kind].job

    def cancel(self, kind: str) -> None:
        if order := self.orders.pop(kind, None):
            order.job.cancel()

    def cancel_all(self) -> None:
        for kind in [kind for kind, order in self.orders.items() if not order.job.done]:
            self.cancel(kind)

    def reset(self) -> None:
        self.cancel_all()
        self.orders.clear()
