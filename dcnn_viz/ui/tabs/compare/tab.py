"""The Compare tab: does the graph help, and which hops suit it?"""

from collections.abc import Callable, Generator
from typing import Any

import pandas as pd
import streamlit as st

from dcnn_viz.core.operators import OPERATORS
from dcnn_viz.core.tasks import Task
from dcnn_viz.core.wording import counted
from dcnn_viz.figures import comparison as figures
from dcnn_viz.learning.train.split import FEW_LABELS
from dcnn_viz.saving.tables import baseline_csv
from dcnn_viz.ui.plot.graph_view import Stage
from dcnn_viz.ui.state.scene import Scene, same_content
from dcnn_viz.ui.tabs.train.launch import why_not_train
from dcnn_viz.ui.widgets.charts import chart
from dcnn_viz.ui.widgets.controls import button, choose, into
from dcnn_viz.ui.widgets.text import Html, fill, say, table
from dcnn_viz.worker import jobs
from dcnn_viz.worker.client import WORKER

SEEDS = {count: f"{count} seeds" for count in (3, 5, 10)}
METHODS = {
    "majority": "always the commonest class",
    "features only": "logistic regression",
    "label propagation": "labels spread along edges",
    "crf": "a conditional random field, which uses both",
}


def show(scene: Scene) -> Stage:
    session = scene.session
    WORKER.warm()
    if obstacle := why_not_train(scene):
        say("{}", obstacle, style="info")
        return Stage(scene.labels)
    if scene.task.table.split is None and (scene.task.table.class_codes >= 0).sum() < FEW_LABELS:
        needed = f"Comparing needs labels to hold out: at least {FEW_LABELS}. Try the karate club or Cora"
        say("{}, or label more {}s in the Edit tab.", needed, scene.task.kind, style="info")
        return Stage(scene.predictions)
    seeds = session.choices.get("seeds", 5)
    with st.container(key="comparison"):
        say("<b>Does the graph help?</b> The DCNN beside simpler methods, all on the same splits.")
        with st.container(horizontal=True, vertical_alignment="center"):
            _start_button(scene, "compare", "Run the comparison", jobs.comparing, seeds, type="primary")
            change = into(session.choices.update, "seeds")
            choose(session, st.segmented_control, "seeds", "Seeds", SEEDS, seeds, change, label_visibility="collapsed")
        if comparison := _outcome(scene, "compare", ()):
            _comparison(scene, comparison)
    with st.container(key="sweep"):
        say("<b>How many hops?</b> Each normalization at several hop counts, judged on validation labels alone.")
        with st.container(horizontal=True):
            _start_button(scene, "sweep", "Sweep the hops", jobs.sweeping)
        if sweep := _outcome(scene, "sweep", ("hops", "normalization")):
            _sweep(scene, sweep)
    if runs := session.work.runs:
        rows: list[list[object]] = [[_shown(value) for value in run.values()] for run in runs]
        say("<b>Your runs,</b> newest first, with their accuracy.{}", table(list(runs[0]), rows))
    return Stage(scene.predictions)


def _shown(value: object) -> object:
    return "–" if value is None else f"{value:.1%}" if isinstance(value, float) else value


def _start_button(
    scene: Scene,
    kind: str,
    label: str,
    function: Callable[..., Generator[Any, None, Any]],
    *more: Any,
    **style: Any,
) -> None:
    session, order = scene.session, scene.session.work.orders.get(kind)

    def start() -> None:
        session.work.start(kind, function, session.graph, session.settings, *more)

    if order and not order.job.done:
        button(session, "Cancel", lambda: session.work.cancel(kind), key=f"cancel-{kind}")
    else:
        button(session, label, start, key=f"start-{kind}", **style)


def _outcome(scene: Scene, kind: str, varied: tuple[str, ...]) -> Any:
    """Show a job's progress or error, or return its result. A change to the `varied` settings leaves it current."""
    session, order = scene.session, scene.session.work.orders.get(kind)
    if order is None:
        return None
    if not order.job.done:
        done, total, text = order.job.updates[-1] if order.job.updates else (0, 1, "Waiting for TensorFlow…")
        st.progress(done / total, text)
    elif order.job.error:
        say("{}", order.job.error, style="error")
    elif session.settings.changed(order.settings).keys() - varied or not same_content(order.graph, session.graph):
        say("<b>This result is stale.</b> The graph or a setting has changed since.", style="warning")
    return order.job.result


def _comparison(scene: Scene, comparison: jobs.Comparison) -> None:
    session, results = scene.session, comparison.table
    say("{}", " ".join(comparison.verdict), style="info")
    meanings = "; ".join(f"{method}: {METHODS[method]}" for method in results.index if method in METHODS)
    heading = fill(
        "<b>Mean and standard deviation</b> over {} <small>{}.</small>",
        counted(len(comparison.scores), "seed"),
        meanings,
    )
    chart(session, "methods", heading, figures.methods(results))
    if (winner := comparison.winner) != "dcnn":
        order = session.work.orders["compare"]
        predictions: pd.DataFrame = comparison.predictions[winner]
        st.download_button(
            f"Predictions of {winner}",
            lambda: baseline_csv(Task(order.graph, order.settings), predictions),
            f"{winner.replace(' ', '-')}-predictions.csv",
            on_click="ignore",
            icon=":material/download:",
        )


def _sweep(scene: Scene, sweep: jobs.Sweep) -> None:
    session = scene.session
    best = {"hops": sweep.best_hops, "normalization": sweep.best_normalization}
    chart(session, "sweep-chart", Html("<b>Accuracy against hops</b>"), figures.sweep(sweep.table))
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        name = OPERATORS[sweep.best_normalization].title.lower()
        say("Validation recommends <b>{}</b> with <b>{}</b>.", counted(sweep.best_hops, "hop"), name)
        is_applied = all(getattr(session.settings, setting) == value for setting, value in best.items())
        button(
            session, "Applied" if is_applied else "Apply", lambda: session.set(**best), disabled=is_applied, key="apply"
        )
