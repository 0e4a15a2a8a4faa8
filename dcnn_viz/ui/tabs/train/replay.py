"""A run played back epoch by epoch: on the plot, in the network and in its curves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from dcnn_viz.core.tasks import Task
from dcnn_viz.core.wording import counted
from dcnn_viz.drawing.picture import Picture
from dcnn_viz.figures import training as figures
from dcnn_viz.figures.basics import Figure
from dcnn_viz.figures.paints import Classes, prediction_paint
from dcnn_viz.learning.results.epochs import Epoch
from dcnn_viz.learning.results.run import Run
from dcnn_viz.learning.train.split import deal
from dcnn_viz.ui.plot.graph_view import Stage
from dcnn_viz.ui.state.orders import Order
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.tabs.explain.network import network, selected_example
from dcnn_viz.ui.tabs.train.launch import is_training
from dcnn_viz.ui.widgets.charts import chart
from dcnn_viz.ui.widgets.text import Html, fill, say


@dataclass(frozen=True)
class Replay:
    """A run under way, or a finished one. Two are equal if they have come equally far."""

    token: str
    length: int
    run: Run | None
    history: Sequence[Epoch] = field(compare=False)
    task: Task = field(compare=False)
    parts: np.ndarray = field(compare=False)

    @property
    def frames(self) -> list[Epoch]:
        """A finished run ends on the epoch whose weights it kept."""
        kept = [epoch for epoch in self.history[:-1] if self.run and epoch.number == self.run.best_epoch]
        return [*self.history, *kept]


def replay_of(session: Session) -> Replay | None:
    order, run = session.work.training.order, session.run
    if order and is_training(session):
        if not (history := [each for each in order.job.updates if isinstance(each, Epoch)]):
            return None
        task, parts = session.cached(_under_way, order)
        return Replay(order.token, len(history), None, history, task, parts)
    if run is None:
        return None
    return Replay(order.token if order else f"saved {id(run)}", len(run.history), run, run.history, run.task, run.parts)


def _under_way(order: Order) -> tuple[Task, np.ndarray]:
    task = Task(order.graph, order.settings)
    return task, deal(task, *order.more)


def size_of_Wc(task: Task) -> Html:
    rows, columns = task.settings.hops + 1, len(task.feature_names)
    size = f"{rows} × {columns:,} = {counted(rows * columns, 'weight')}"
    return fill("(H+1) × F = {}, however many nodes there are.", size)


def replay_network(scene: Scene, replay: Replay) -> None:
    run, example = scene.run, selected_example(scene)
    if replay.run is None or run is None or example is None:
        return
    why = scene.session.cached(Run.explain, run, scene.task.example_ids[example], None, None)
    say("<b>The network</b> at work on {} {}.", scene.task.kind, scene.task.example_names[example], style="heading")
    network(scene, run, why)


def replay_curves(session: Session, replay: Replay) -> None:
    curves, film = session.cached(_curves, replay)
    stopping = "" if replay.history[0].validation_loss is None else "; validation labels decide when to stop"
    chart(session, "curves", fill("<b>Learning curves:</b> training lowers the loss{}.", stopping), curves, film=film)


def _curves(replay: Replay) -> tuple[Figure, dict[str, Any]]:
    marks = [
        {"points": min(place + 1, replay.length), "shapes": figures.epoch_marks(epoch.number)}
        for place, epoch in enumerate(replay.frames)
    ]
    return figures.curves(replay.history), {"id": replay.token, "frames": marks}


def _paint(replay: Replay, colours: Mapping[str, str], items: np.ndarray) -> Classes:
    predicted, confidence = (
        np.stack([getattr(e, name) for e in replay.frames]) for name in ("predicted", "confidence")
    )
    task = replay.task
    return prediction_paint(task, items, colours, task.table.classes, (predicted, confidence), replay.parts)


def _picture_paint(replay: Replay, colours: Mapping[str, str], picture: Picture) -> Classes:
    return _paint(replay, colours, picture.items)


def replay_stage(scene: Scene, replay: Replay, is_playing: bool) -> Stage:
    frames, last = replay.frames, replay.history[-1].number
    paint = scene.session.cached(_picture_paint, replay, scene.colours, scene.picture)
    ticks = [f"epoch {epoch.number}" + (f" of {last}" if replay.run else "") for epoch in replay.history]
    ticks += [f"kept: epoch {epoch.number}" for epoch in frames[len(ticks) :]]
    film = {"id": replay.token, "name": "Epoch shown", "ticks": ticks, "pace": 2.5, "live": replay.run is None}
    film |= {"start": 0 if is_playing else len(ticks) - 1, "autoplay": is_playing, "report_end": is_playing}
    return Stage(paint, film, paint_of=partial(_paint, replay, scene.colours))
