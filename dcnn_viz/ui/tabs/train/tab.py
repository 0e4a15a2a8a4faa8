"""The Train tab: start a run, read its result, and replay it epoch by epoch."""

import streamlit as st

from dcnn_viz.core.wording import counted
from dcnn_viz.ui.plot.graph_view import Stage
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.tabs.edit.flips import flips
from dcnn_viz.ui.tabs.train.launch import is_training, stale_notice, start_training, why_not_train
from dcnn_viz.ui.tabs.train.new_files import applied_card, apply_button
from dcnn_viz.ui.tabs.train.options import options
from dcnn_viz.ui.tabs.train.replay import replay_curves, replay_network, replay_of, replay_stage
from dcnn_viz.ui.tabs.train.result import confusion, result
from dcnn_viz.ui.tabs.train.threshold import threshold_curve
from dcnn_viz.ui.widgets.controls import button
from dcnn_viz.ui.widgets.jobs import job_status
from dcnn_viz.ui.widgets.text import say
from dcnn_viz.worker.client import WORKER


def show(scene: Scene) -> Stage:
    session = scene.session
    WORKER.warm()
    obstacle = why_not_train(scene)
    _controls(scene, can_train=not obstacle)
    with st.container():
        if obstacle:
            where = "" if scene.task.table.classes else " Paint or type labels in the Edit tab, or upload a node table."
            say("{}{}", obstacle, where, style="info")
        if session.run and not is_training(session):
            applied_card(session, session.run)
        stale_notice(scene, offer_retraining=False)
        if not is_training(session):
            flips(scene)
    replay = replay_of(session)
    if replay is None:
        _introduce(scene, invite=not obstacle and not is_training(session))
        return Stage(scene.labels)
    with st.container():
        if replay.run:
            result(replay.run)
            replay_network(scene, replay)
    replay_curves(session, replay)
    if replay.run:
        threshold_curve(session, replay.run)
        confusion(session, replay.run)
    return replay_stage(scene, replay)


def _controls(scene: Scene, can_train: bool) -> None:
    session, training = scene.session, scene.session.orders.training
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="train-controls"):
        button(session, "Train", lambda: start_training(session), type="primary", disabled=not can_train, key="train")
        options(scene)
        if training.order and is_training(session):
            job_status(session, training.order.job, training.cancel, "train", text="Training…")
        elif session.run:
            apply_button(session, session.run)
            button(session, "Forget the run", session.forget_run, type="tertiary", key="forget")


def _introduce(scene: Scene, invite: bool) -> None:
    task = scene.task
    say(
        "<b>Z = tanh(Wc ⊙ P·X)&emsp;→&emsp;scores = Wd · Z + bias&emsp;→&emsp;softmax</b>"
        "<small>The features are scaled first, and ⊙ multiplies cell by cell. "
        "Wd is a dense layer that turns Z into one score for each class, and softmax "
        "turns the scores into probabilities.</small>",
        style="formula",
    )
    rows, columns = task.settings.hops + 1, len(task.feature_names)
    say(
        "<b>Wc</b> has one weight for each hop and each of the F features: (H+1) × F = {} × {} = {}, "
        "however many nodes there are.",
        *(rows, f"{columns:,}", counted(rows * columns, "weight")),
    )
    if invite:
        what = f"{(task.table.class_codes >= 0).sum():,} of {counted(len(task.table), task.kind)} have a label"
        say("{}. Press <b>Train</b>, and watch the predictions settle on the graph.", what)
