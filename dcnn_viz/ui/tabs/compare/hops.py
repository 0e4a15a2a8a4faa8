"""How many hops? The sweep, and what it recommends."""

import streamlit as st

from dcnn_viz.core.operators import OPERATORS
from dcnn_viz.core.wording import counted
from dcnn_viz.figures import comparison as figures
from dcnn_viz.learning.compare.sweep import Sweep
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.tabs.compare.status import show_status
from dcnn_viz.ui.widgets.charts import chart
from dcnn_viz.ui.widgets.controls import button
from dcnn_viz.ui.widgets.text import fill, say


def show_hops(session: Session) -> None:
    slot = session.orders.sweep

    def start() -> None:
        """With the split that Train would use, so that none of its test examples has a say."""
        graph, settings = session.graph, session.settings
        slot.start(graph, settings, session.run and session.run.carried_split(graph, settings))

    say("<b>How many hops?</b> Each normalization at several hop counts, judged on validation labels alone.")
    if not slot.running:
        button(session, "Sweep the hops", start, key="start-sweep")
    sweep = slot.order.job.result if slot.order else None
    show_status(session, slot, "sweep", sweep is not None, ignored=("hops", "normalization", "threshold"))
    if sweep:
        _show_result(session, sweep)


def _show_result(session: Session, sweep: Sweep) -> None:
    best = {"hops": sweep.best_hops, "normalization": sweep.best_normalization}
    remark = "Any structural features see the graph even at 0 hops."
    if sweep.left_out:
        remark += f" {counted(sweep.left_out[0], 'hop')} or more would not fit in this host's memory."
    heading = fill("<b>Validation {} against hops</b> <small>{}</small>", sweep.measure_name, remark)
    chart(session, "sweep-chart", heading, figures.sweep(sweep.table, sweep.measure_name))
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        name = OPERATORS[sweep.best_normalization].title.lower()
        say("Validation recommends <b>{}</b> with <b>{}</b>.", counted(sweep.best_hops, "hop"), name)
        is_applied = all(getattr(session.settings, setting) == value for setting, value in best.items())
        label = "Applied" if is_applied else "Apply"
        button(session, label, lambda: session.set(**best), disabled=is_applied, key="apply")
