"""Does the graph help? The verdict, and the table of methods behind it."""

from dataclasses import dataclass, replace
from functools import partial

import pandas as pd
import streamlit as st

from dcnn_viz.core.tasks import Task
from dcnn_viz.figures.comparison import Line, judged_by, lines
from dcnn_viz.learning.compare.methods import DCNN, METHODS
from dcnn_viz.learning.compare.tally import Comparison
from dcnn_viz.saving.sizes import csv_peak_bytes
from dcnn_viz.saving.tables import baseline_csv
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.tabs.compare.status import is_current, show_status
from dcnn_viz.ui.widgets.controls import button, choose
from dcnn_viz.ui.widgets.downloads import download
from dcnn_viz.ui.widgets.text import Html, fill, join, say
from dcnn_viz.worker.budget import Need

SEEDS = {count: f"{count} seeds" for count in (3, 5, 10)}
IGNORED = ("threshold",)  # validation chooses one for each method


@dataclass
class Choices:
    seeds: int = 5


def show_methods(session: Session) -> None:
    slot = session.orders.comparison
    choices = session.passing(Choices)

    def start() -> None:
        slot.start(session.graph, replace(session.settings, threshold=None), choices.seeds)

    def set_seeds(count: int) -> None:
        choices.seeds = count

    say("<b>Does the graph help?</b> The DCNN beside other methods, all tuned and tested on the same splits.")
    if not slot.running:
        with st.container(horizontal=True, vertical_alignment="center"):
            button(session, "Run the comparison", start, key="start-compare", type="primary")
            control = st.segmented_control
            choose(session, control, "seeds", "Seeds", SEEDS, choices.seeds, set_seeds, label_visibility="collapsed")
    comparison = _latest(session)
    show_status(session, slot, "compare", comparison is not None, IGNORED)
    if comparison and (order := slot.order):
        _show_result(comparison, slot.running)
        if comparison.winner != DCNN and not slot.running:
            _offer_predictions(session, comparison, Task(order.graph, order.settings))


def current_table(session: Session) -> pd.DataFrame | None:
    """The comparison's table, if it was made on the graph and settings of the session's run."""
    order, run, comparison = session.orders.comparison.order, session.run, _latest(session)
    if order and run and comparison and is_current(order, run.graph, run.settings, IGNORED):
        return comparison.table
    return None


def _latest(session: Session) -> Comparison | None:
    """The result, or else the rows that have come so far."""
    if (order := session.orders.comparison.order) is None:
        return None
    return order.job.result or next((each for each in order.job.updates[::-1] if isinstance(each, Comparison)), None)


def _show_result(comparison: Comparison, is_running: bool) -> None:
    table, (answer, _, reasons) = comparison.table, " ".join(comparison.verdict).partition(":")
    lead = "" if comparison.is_final else "So far: "
    say("{}<b>{}:</b>{}", lead, answer, reasons, style="info")
    rows = {line.method: _row(line) for line in lines(table)}
    rows |= {method: _pending_row(method, is_running) for method in comparison.pending}
    measure = judged_by(table)
    say(
        '<table class="dv-methods"><tr><th>Method</th><th>Test {}</th><th>Test accuracy</th></tr>{}</table>',
        measure.name,
        join([rows[method] for method in METHODS if method in rows]),
    )
    say("{} {}", measure.meaning, " ".join(comparison.remarks), style="small")


def _offer_predictions(session: Session, comparison: Comparison, task: Task) -> None:
    name, predictions = METHODS[comparison.winner].name, comparison.predictions
    need = Need(csv_peak_bytes(len(predictions), 2 * predictions.shape[1]), f"Exporting the predictions of {name}")
    file_name = f"{comparison.winner.replace(' ', '-')}-predictions.csv"
    build = partial(baseline_csv, task, predictions)
    download(session, f"Predictions of {name}", build, file_name, need, icon=":material/download:")


def _row(line: Line) -> Html:
    bar = fill('<div class="dv-meter"><i style="width: {}"></i></div>', f"{line.measure:.1%}")
    return fill(
        '<tr class="{}">{}<td><div>{}{}</div></td><td>{}</td></tr>',
        "dv-ours" if line.method == DCNN else "",
        _named(line.method),
        bar,
        f"{line.measure:.3f}",
        line.accuracy,
    )


def _pending_row(method: str, is_running: bool) -> Html:
    state = Html('<span class="dv-busy">to come</span>' if is_running else "not finished")
    return fill('<tr>{}<td colspan="2">{}</td></tr>', _named(method), state)


def _named(method: str) -> Html:
    return fill('<th scope="row">{}<small>{}</small></th>', METHODS[method].title, METHODS[method].meaning)
