"""A run played back epoch by epoch: on the plot, in its curves and in Wc."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dcnn_viz.core.tasks import Task
from dcnn_viz.core.wording import counted
from dcnn_viz.figures import training as figures
from dcnn_viz.figures.paints import Classes, prediction_paint
from dcnn_viz.learning.results.epochs import Epoch
from dcnn_viz.learning.results.run import Run
from dcnn_viz.learning.train.split import deal
from dcnn_viz.ui.plot.graph_view import Stage
from dcnn_viz.ui.state.orders import Order
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.tabs.train.launch import is_training
from dcnn_viz.ui.widgets.charts import chart
from dcnn_viz.ui.widgets.text import Html, fill
from dcnn_viz.worker.jobs import structure_options


class Replay(NamedTuple):
    """A run under way, or a finished one."""

    token: str
    history: Sequence[Epoch]
    task: Task
    parts: np.ndarray
    run: Run | None

    @property
    def frames(self) -> list[Epoch]:
        """A finished run ends on the epoch whose weights it kept."""
        kept = [epoch for epoch in self.history[:-1] if self.run and epoch.number == self.run.best_epoch]
        return [*self.history, *kept]


def replay_of(session: Session) -> Replay | None:
    order, run = session.work.orders.get("train"), session.run
    if order and is_training(session):
        if not (history := list(order.job.updates)):
            return None
        task, parts = session.memo("training", order.token, lambda: _under_way(order, history[0]))
        return Replay(order.token, history, task, parts, None)
    if run is None:
        return None
    return Replay(order.token if order else f"saved {id(run)}", run.history, run.task, run.parts, run)


def _under_way(order: Order, first: Epoch) -> tuple[Task, np.ndarray]:
    """The task and split of a run that has only sent frames. Their width tells which features validation chose."""
    asked = Task(order.graph, order.settings)
    width = None if first.Wc is None else first.Wc.shape[1]
    chosen = (option for option in structure_options(asked) if len(option.feature_names) == width)
    return next(chosen, asked), deal(asked, *order.more)


def size_of_Wc(task: Task) -> Html:
    rows, columns = task.settings.hops + 1, len(task.feature_names)
    size = f"{rows} × {columns:,} = {counted(rows * columns, 'weight')}"
    return fill("(H+1) × F = {}, however many nodes there are.", size)


def replay_charts(session: Session, replay: Replay) -> None:
    def compute() -> list[tuple[dict, dict]]:
        frames, history = replay.frames, replay.history
        marks = [
            {"points": min(place + 1, len(history)), "shapes": figures.epoch_marks(epoch.number)}
            for place, epoch in enumerate(frames)
        ]
        final = replay.run.Wc if replay.run else frames[-1].Wc
        assert final is not None
        columns = figures.weight_columns(final)
        shown = [final if epoch.Wc is None else epoch.Wc for epoch in frames]
        weights = [{"z": Wc[:, columns].astype(float).round(3).tolist()} for Wc in shown]
        return [
            (figures.curves(history), {"id": replay.token, "frames": marks}),
            (figures.weights(final, replay.task.feature_names), {"id": replay.token, "frames": weights}),
        ]

    (curves, marks), (Wc, weights) = session.memo("curves", (replay.token, len(replay.history), replay.run), compute)
    stopping = "" if replay.history[0].validation_loss is None else "; validation labels decide when to stop"
    meaning = f"training lowers the loss{stopping}."
    chart(session, "curves", fill("<b>Learning curves:</b> {}", meaning), curves, film=marks)
    is_excerpt = len(Wc["data"][0]["z"][0]) < len(replay.task.feature_names)
    heading = fill(
        "<b>Wc:</b> {} <small>{}</small>", size_of_Wc(replay.task), "A sample, from largest to smallest." * is_excerpt
    )
    chart(session, "weights", heading, Wc, film=weights)


def replay_stage(scene: Scene, replay: Replay, is_playing: bool) -> Stage:
    frames, last = replay.frames, replay.history[-1].number

    def paint_of(items: np.ndarray) -> Classes:
        predicted, confidence = (np.stack([getattr(e, name) for e in frames]) for name in ("predicted", "confidence"))
        classes = replay.task.table.classes
        return prediction_paint(scene.task, items, scene.colours, classes, (predicted, confidence), replay.parts)

    key = (replay.token, len(frames), scene.picture)
    paint = scene.session.memo("replay", key, lambda: paint_of(scene.picture.items))
    ticks = [f"epoch {epoch.number}" + (f" of {last}" if replay.run else "") for epoch in replay.history]
    ticks += [f"kept: epoch {epoch.number}" for epoch in frames[len(ticks) :]]
    film = {"id": replay.token, "name": "Epoch shown", "ticks": ticks, "pace": 2.5, "live": replay.run is None}
    film |= {"start": 0 if is_playing else len(ticks) - 1, "autoplay": is_playing, "report_end": is_playing}
    return Stage(paint, film, paint_of=paint_of)
