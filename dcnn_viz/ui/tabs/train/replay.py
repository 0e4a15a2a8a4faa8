"""A run played back epoch by epoch: on the plot, in the network and in its curves."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from dcnn_viz.core.tasks import Task
from dcnn_viz.drawing.picture import Picture
from dcnn_viz.figures import training as figures
from dcnn_viz.figures.basics import Figure
from dcnn_viz.figures.paints import Classes, prediction_paint
from dcnn_viz.learning.results.epochs import Epoch, Plan
from dcnn_viz.learning.results.run import Run
from dcnn_viz.learning.train.frames import final_places
from dcnn_viz.ui.plot.graph_view import Stage
from dcnn_viz.ui.state.scene import Scene, same_content
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.tabs.edit.flips import flip_tags
from dcnn_viz.ui.tabs.explain.network import network, selected_example
from dcnn_viz.ui.tabs.train.launch import is_training
from dcnn_viz.ui.widgets.charts import chart
from dcnn_viz.ui.widgets.text import fill, say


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

    def plays_on(self, scene: Scene) -> bool:
        """Whether its frames are of what the plot shows."""
        is_same = self.task.kind == scene.task.kind and same_content(self.task.graph, scene.session.graph)
        return is_same and self.history[0].predicted is not None


def replay_of(session: Session) -> Replay | None:
    order, run = session.orders.training.order, session.run
    if order and is_training(session):
        updates = list(order.job.updates)
        if not (history := [update for update in updates if isinstance(update, Epoch)]):
            return None
        [plan] = (update for update in updates if isinstance(update, Plan))
        return Replay(order.token, len(history), None, history, Task(order.graph, plan.settings), plan.parts)
    if run is None:
        return None
    token = order.token if order else f"saved {id(run.weights)}"
    return Replay(token, len(run.history), run, run.history, run.task, run.parts)


def replay_network(scene: Scene, replay: Replay) -> None:
    run, example = scene.run, selected_example(scene)
    if run is None or example is None:
        return
    why = scene.session.cached(Run.explain, run, example, None, None)
    epochs = [epoch.weights for epoch in replay.frames[:-1] if epoch.weights] if replay.plays_on(scene) else []
    name = scene.task.example_names[scene.task.example_ids.get_loc(example)]
    say("<b>The network</b> at work on {} {}{}.", scene.task.kind, name, ", epoch by epoch" * bool(epochs))
    network(scene, run, why, epochs, replay.token)


def replay_curves(session: Session, replay: Replay) -> None:
    curves, film = session.cached(_curves, replay)
    stopping = "" if replay.history[0].validation_loss is None else ". Validation says when to stop"
    chart(session, "curves", fill("<b>Learning curves:</b> loss and accuracy{}.", stopping), curves, film=film)


def _curves(replay: Replay) -> tuple[Figure, dict[str, Any]]:
    marks = [
        {"points": min(place + 1, replay.length), "shapes": figures.epoch_marks(epoch.number)}
        for place, epoch in enumerate(replay.frames)
    ]
    return figures.curves(replay.history), {"id": replay.token, "frames": marks}


def replay_stage(scene: Scene, replay: Replay) -> Stage:
    session, orders = scene.session, scene.session.orders
    if not replay.plays_on(scene):
        orders.replayed = orders.collected
        return Stage(scene.predictions, tags=flip_tags(scene), seen=seen_now(scene))
    frames, last = replay.frames, replay.history[-1].number
    ticks = [f"epoch {epoch.number}" + (f" of {last}" if replay.run else "") for epoch in replay.history]
    ticks += [f"kept: epoch {epoch.number}" for epoch in frames[len(ticks) :]]
    is_playing = orders.training.order is not None and orders.replayed != replay.token
    film = {"id": replay.token, "name": "Epoch shown", "ticks": ticks, "pace": 2.5, "live": replay.run is None}
    film |= {"start": 0 if is_playing else len(ticks) - 1, "autoplay": is_playing, "report_end": is_playing}
    has_places = replay.task.kind == "node" and frames[0].places is not None
    return Stage(
        session.cached(_picture_paint, replay, scene.colours, scene.picture),
        film,
        paint_of=partial(_paint, replay, scene.colours),
        seen=partial(_stacked, frames, "places") if has_places else None,
    )


def seen_now(scene: Scene) -> Callable[[], np.ndarray] | None:
    """Where the trained network sees each node of the graph as it is now, as one frame."""
    if (run := scene.run) is None or scene.task.kind != "node":
        return None
    return lambda: scene.session.cached(final_places, run)[None]


def _stacked(frames: Sequence[Epoch], name: str) -> np.ndarray:
    return np.stack([getattr(epoch, name) for epoch in frames])


def _paint(replay: Replay, colours: Mapping[str, str], items: np.ndarray) -> Classes:
    predicted, confidence = _stacked(replay.frames, "predicted"), _stacked(replay.frames, "confidence")
    if replay.run:  # whose threshold may have moved since
        predicted[-1], confidence[-1] = replay.run.predicted, np.rint(255 * replay.run.confidence)
    task = replay.task
    return prediction_paint(task, items, colours, task.table.classes, (predicted, confidence), replay.parts)


def _picture_paint(replay: Replay, colours: Mapping[str, str], picture: Picture) -> Classes:
    return _paint(replay, colours, picture.items)
