"""Starting a training job, taking in its result, and telling when a run is out of date."""

from dataclasses import replace
from functools import partial
from itertools import starmap

import streamlit as st

from dcnn_viz.core.settings import RULES
from dcnn_viz.core.tasks import Task
from dcnn_viz.core.wording import counted
from dcnn_viz.learning.results.epochs import Epoch
from dcnn_viz.learning.results.run import Run
from dcnn_viz.learning.results.scores import measure, measure_name
from dcnn_viz.learning.train.pipeline import training_obstacle
from dcnn_viz.learning.train.split import TEST, VALIDATION
from dcnn_viz.ui.files.attempts import Review
from dcnn_viz.ui.state.scene import Scene, same_content
from dcnn_viz.ui.state.session import Notice, Session
from dcnn_viz.ui.widgets.controls import button
from dcnn_viz.ui.widgets.text import say
from dcnn_viz.worker.client import WORKER

QUICK_RUN = 0.3  # seconds; what comes this soon is shown without a second round trip
QUICK_CELLS = 1_000_000  # examples × features. A larger run does not end so soon, and shows its first frame instead.


def why_not_train(scene: Scene) -> str | None:
    """What stands in the way, in the data or on this host."""
    return training_obstacle(scene.task) or scene.session.orders.training.obstacle(scene.task)


def start_training(session: Session, stay: bool = False) -> None:
    """It opens the Train tab, unless asked to `stay`."""
    # Examples keep their parts from run to run, so that painting a label reshuffles nothing.
    split = session.run and session.run.carried_split(session.graph, session.settings)
    job = session.orders.training.start(session.graph, session.settings, split)
    session.notice = session.passing(Review).tab = None  # the import's panel would push the result out of view
    if stay:
        return
    session.look(tab="train")
    if WORKER.ready:
        task = Task(session.graph, session.settings)
        is_long = len(task.table) * len(task.feature_names) > QUICK_CELLS
        job.wait(QUICK_RUN, lambda updates: is_long and updates and isinstance(updates[-1], Epoch))


def collect_run(session: Session) -> None:
    """A failed job leaves the last run in place."""
    orders = session.orders
    order = orders.training.order
    if order is None or not order.job.done or orders.collected == order.token:
        return
    if order.job.error:
        session.notice = Notice(order.job.error)
        orders.training.cancel()
        return
    run: Run = order.job.outcome()
    session.change(run=run)
    orders.collected = order.token
    order.job.updates.clear()
    orders.runs.appendleft(_listed(run, is_edited=not same_content(run.graph, session.now.origin.graph)))


def _listed(run: Run, is_edited: bool) -> dict[str, str]:
    """A row of "Your runs". It goes by the measure that sees rare classes, since accuracy can flatter."""
    unusual = {name: value for name, value in run.settings.changed().items() if name not in ("hops", "threshold")}
    settings = [counted(run.settings.hops, "hop"), *starmap(_setting, unusual.items())]
    row = {"graph": run.graph.title + " (edited)" * is_edited, "settings": ", ".join(settings)}
    for name, part in {"validation": VALIDATION, "test": TEST}.items():
        rows, row[name] = run.parts == part, "–"
        if rows.any():
            found = measure(run.task.table.class_codes[rows], run.probabilities[rows])
            row[name] = f"{measure_name(len(run.classes))} {found:.3f}"
    return row | {"test accuracy": "–" if run.test_accuracy is None else f"{run.test_accuracy:.1%}"}


def is_training(session: Session) -> bool:
    order = session.orders.training.order
    return order is not None and order.token != session.orders.collected


def stale_notice(scene: Scene, offer_retraining: bool = True) -> None:
    """Say how the run differs from what the controls show."""
    session, run = scene.session, scene.session.run
    if run is None or is_training(session):
        return
    changed = session.settings.changed(replace(run.settings, task=session.settings.task))
    reasons = [scene.what_if] if isinstance(scene.what_if, str) else []
    if scene.is_edited_since_run and not reasons:
        reasons.append("The graph was edited: you see the old weights on the new graph.")
    if changed:
        was = (_setting(name, getattr(run.settings, name)) for name in changed)
        reasons.append(f"It was trained with {', '.join(was)}.")
    if reasons:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            say("<b>This result is stale.</b> {}", " ".join(reasons), style="warning")
            if offer_retraining:
                obstacle, retrain = why_not_train(scene), partial(start_training, session)
                button(session, "Retrain", retrain, disabled=bool(obstacle), help=obstacle, key="retrain")


def _setting(name: str, value: object) -> str:
    return f"{RULES[name].label.lower()} {_worded(value)}"


def _worded(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        return " + ".join(value) or "off"
    return "automatic" if value is None else f"{value:.3g}" if isinstance(value, float) else str(value)
