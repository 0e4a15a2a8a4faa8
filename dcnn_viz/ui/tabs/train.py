"""The Train tab: start a run, replay it epoch by epoch, and read its result."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import streamlit as st

from dcnn_viz.core.tasks import Task
from dcnn_viz.figures import training as figures
from dcnn_viz.figures.paints import prediction_paint
from dcnn_viz.learning.history import Epoch
from dcnn_viz.learning.jobs import structure_options, training_obstacle
from dcnn_viz.learning.recipes import RECIPES
from dcnn_viz.learning.run import Run
from dcnn_viz.learning.splits import deal
from dcnn_viz.learning.worker import WORKER
from dcnn_viz.saving.tables import predictions_csv
from dcnn_viz.ui.charts import chart
from dcnn_viz.ui.controls import button
from dcnn_viz.ui.graph_view import Stage
from dcnn_viz.ui.session import Session
from dcnn_viz.ui.setting_controls import setting
from dcnn_viz.ui.subject import Subject, same_content
from dcnn_viz.ui.tabs.flips import flip_tags, flips
from dcnn_viz.ui.text import Html, counted, fill, say
from dcnn_viz.ui.training import is_training, stale_notice, start_training
from dcnn_viz.ui.work import Order

SHARES = (0.05, 0.1, 0.2, 1 / 3, 0.5, 2 / 3, 0.8)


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


def show(subject: Subject) -> Stage:
    session, work = subject.session, subject.session.work
    WORKER.warm()
    obstacle = training_obstacle(subject.diffusion.task) or WORKER.obstacle()
    replay = _replay(session)
    with st.container(horizontal=True, vertical_alignment="center", key="train-controls"):
        button(session, "Train", lambda: start_training(session), type="primary", disabled=bool(obstacle), key="train")
        _settings(session)
        if is_training(session):
            button(session, "Stop", lambda: work.cancel("train"), key="stop")
            waiting = "Preparing the features…" if WORKER.ready else "Starting TensorFlow, which takes a few seconds…"
            say("{}", "Training…" if replay else waiting, style="busy")
        elif session.run:
            button(session, "Forget the run", lambda: _forget(session), type="tertiary", key="forget")
    with st.container():
        if obstacle:
            where = (
                "" if subject.task.table.classes else " Paint or type labels in the Edit tab, or upload a node table."
            )
            say("{}{}", obstacle, where, style="info")
        stale_notice(subject, offer_retraining=False)
        if not is_training(session):
            flips(subject)
    if replay is None:
        _introduce(subject)
        return Stage(subject.labels)

    is_playing = replay.run is None or (work.replayed != replay.token and "train" in work.orders)
    _charts(session, replay)
    if replay.run and not is_playing:
        _result(session, replay.run)
    applies = replay.task.kind == subject.task.kind and same_content(replay.task.graph, session.graph)
    if not applies or replay.history[0].predicted is None:
        work.replayed = work.collected
        return Stage(subject.predictions, tags=flip_tags(subject))
    return _stage(subject, replay, is_playing)


def _forget(session: Session) -> None:
    session.work.cancel("train")
    session.change(run=None)


def _replay(session: Session) -> Replay | None:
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


def _settings(session: Session) -> None:
    popover = st.popover("Settings", on_change="rerun", key="train-settings")
    if not popover.open:
        return
    recipe = RECIPES[session.settings.recipe]
    shares = {share: f"{share:.0%} train" for share in sorted({*SHARES, session.settings.train_share})}
    with popover:
        setting(session, "recipe")
        setting(session, "seed")
        setting(session, "learning_rate", placeholder=f"{recipe.learning_rate:g}", step=0.005, format="%g")
        setting(session, "epochs", placeholder=f"up to {recipe.epochs}")
        setting(session, "train_share", st.selectbox, shares)


def _size_of_Wc(task: Task) -> Html:
    rows, columns = task.settings.hops + 1, len(task.feature_names)
    size = f"{rows} × {columns:,} = {counted(rows * columns, 'weight')}"
    return fill("(H+1) × F = {}, however many nodes there are.", size)


def _introduce(subject: Subject) -> None:
    task = subject.diffusion.task
    say(
        "<b>Z = tanh(Wc ⊙ P·X)&emsp;→&emsp;scores = Wd · Z + bias&emsp;→&emsp;softmax</b>"
        "<small>The features are standardised first, and ⊙ multiplies cell by cell. "
        "Wd is a dense layer that turns Z into one score for each class, and softmax "
        "turns the scores into probabilities.</small>",
        style="formula",
    )
    say("<b>Wc</b> has one weight for each hop and each of the F features: {}", _size_of_Wc(task))
    if labelled := int((task.table.class_codes >= 0).sum()):
        what = f"{labelled:,} of {counted(len(task.table), task.kind)} have a label"
        say("{}. Press <b>Train</b>, and watch the predictions settle on the graph.", what)


def _charts(session: Session, replay: Replay) -> None:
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
        "<b>Wc:</b> {} <small>{}</small>", _size_of_Wc(replay.task), "A sample, from largest to smallest." * is_excerpt
    )
    chart(session, "weights", heading, Wc, film=weights)


def _result(session: Session, run: Run) -> None:
    part = "train" if run.test_accuracy is None else "test"
    right, total = run.score(part)
    with st.container(horizontal=True, vertical_alignment="center", key="result"):
        name = "Training accuracy" if run.test_accuracy is None else "Test accuracy"
        st.metric(name, f"{right / total:.1%} ({right:,} of {total:,})", width="content")
        if run.macro_f1 is not None:
            meaning = "The mean F1 score over the classes, in which a small class counts as much as a large one."
            st.metric("Macro-F1", f"{run.macro_f1:.3f}", help=meaning, width="content")
        st.space("stretch")
        st.download_button(
            "Predictions",
            lambda: predictions_csv(run),
            "predictions.csv",
            on_click="ignore",
            icon=":material/download:",
        )
    if run.notes:
        say("{}", " ".join(run.notes), style="small")
    heading = fill("<b>Confusion matrix:</b> {} {}s by label and prediction.", part, run.task.kind)
    chart(session, "confusion", heading, figures.confusion(run.confusion, run.classes))


def _stage(subject: Subject, replay: Replay, is_playing: bool) -> Stage:
    frames, last = replay.frames, replay.history[-1].number

    def compute() -> Stage:
        predicted, confidence = (np.stack([getattr(e, name) for e in frames]) for name in ("predicted", "confidence"))
        classes, items = replay.task.table.classes, subject.picture.items
        paint = prediction_paint(subject.task, items, subject.colours, classes, (predicted, confidence), replay.parts)
        return Stage(paint, by_example=(predicted, confidence))

    stage = subject.session.memo("replay", (replay.token, len(frames), subject.picture), compute)
    ticks = [f"epoch {epoch.number}" + (f" of {last}" if replay.run else "") for epoch in replay.history]
    ticks += [f"kept: epoch {epoch.number}" for epoch in frames[len(ticks) :]]
    film = {"id": replay.token, "name": "Epoch shown", "ticks": ticks, "pace": 2.5, "live": replay.run is None}
    film |= {"start": 0 if is_playing else len(ticks) - 1, "autoplay": is_playing, "report_end": is_playing}
    return Stage(stage.paint, film, by_example=stage.by_example)
