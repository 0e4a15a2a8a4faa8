"""The Train tab: start a run, replay it epoch by epoch, and read its result."""

import streamlit as st

from dcnn_viz.core.wording import counted
from dcnn_viz.figures import training as figures
from dcnn_viz.learning.results.run import Run
from dcnn_viz.learning.train.recipes import RECIPES
from dcnn_viz.saving.tables import predictions_csv
from dcnn_viz.ui.plot.graph_view import Stage
from dcnn_viz.ui.state.scene import Scene, same_content
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.tabs.edit.flips import flip_tags, flips
from dcnn_viz.ui.tabs.train.launch import is_training, stale_notice, start_training, why_not_train
from dcnn_viz.ui.tabs.train.replay import replay_curves, replay_network, replay_of, replay_stage, size_of_Wc
from dcnn_viz.ui.widgets.charts import chart
from dcnn_viz.ui.widgets.controls import button
from dcnn_viz.ui.widgets.jobs import job_status
from dcnn_viz.ui.widgets.setting_controls import setting
from dcnn_viz.ui.widgets.text import fill, say
from dcnn_viz.worker.client import WORKER

SHARES = (0.05, 0.1, 0.2, 1 / 3, 0.5, 2 / 3, 0.8)


def show(scene: Scene) -> Stage:
    session, work = scene.session, scene.session.work
    WORKER.warm()
    obstacle = why_not_train(scene)
    replay = replay_of(session)
    with st.container(horizontal=True, vertical_alignment="center", key="train-controls"):
        button(session, "Train", lambda: start_training(session), type="primary", disabled=bool(obstacle), key="train")
        _settings(session)
        if (order := work.training.order) and is_training(session):
            job_status(session, order.job, work.training.cancel, "train", text="Training…")
        elif session.run:
            button(session, "Forget the run", lambda: _forget(session), type="tertiary", key="forget")
    with st.container():
        if obstacle:
            where = "" if scene.task.table.classes else " Paint or type labels in the Edit tab, or upload a node table."
            say("{}{}", obstacle, where, style="info")
        stale_notice(scene, offer_retraining=False)
        if not is_training(session):
            flips(scene)
    if replay is None:
        _introduce(scene)
        return Stage(scene.labels)

    is_playing = replay.run is None or (work.replayed != replay.token and work.training.order is not None)
    replay_network(scene, replay)
    replay_curves(session, replay)
    if replay.run and not is_playing:
        _result(session, replay.run)
    applies = replay.task.kind == scene.task.kind and same_content(replay.task.graph, session.graph)
    if not applies or replay.history[0].predicted is None:
        work.replayed = work.collected
        return Stage(scene.predictions, tags=flip_tags(scene))
    return replay_stage(scene, replay, is_playing)


def _forget(session: Session) -> None:
    session.work.training.cancel()
    session.change(run=None)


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


def _introduce(scene: Scene) -> None:
    task = scene.diffusion.task
    say(
        "<b>Z = tanh(Wc ⊙ P·X)&emsp;→&emsp;scores = Wd · Z + bias&emsp;→&emsp;softmax</b>"
        "<small>The features are standardised first, and ⊙ multiplies cell by cell. "
        "Wd is a dense layer that turns Z into one score for each class, and softmax "
        "turns the scores into probabilities.</small>",
        style="formula",
    )
    say("<b>Wc</b> has one weight for each hop and each of the F features: {}", size_of_Wc(task))
    if labelled := int((task.table.class_codes >= 0).sum()):
        what = f"{labelled:,} of {counted(len(task.table), task.kind)} have a label"
        say("{}. Press <b>Train</b>, and watch the predictions settle on the graph.", what)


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
