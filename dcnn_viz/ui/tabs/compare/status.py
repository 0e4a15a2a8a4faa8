"""How a job of this tab stands: running, failed, or overtaken by a change."""

from typing import Any

from dcnn_viz.core.graph import Graph
from dcnn_viz.core.settings import Settings
from dcnn_viz.ui.state.orders import Order, Slot
from dcnn_viz.ui.state.scene import same_content
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.widgets.jobs import job_status
from dcnn_viz.ui.widgets.text import say
from dcnn_viz.worker.running import CANCELLED


def is_current(order: Order[Any, Any], graph: Graph, settings: Settings, ignored: tuple[str, ...]) -> bool:
    return not settings.changed(order.settings).keys() - ignored and same_content(order.graph, graph)


def show_status(session: Session, slot: Slot[Any, Any], key: str, has_result: bool, ignored: tuple[str, ...]) -> None:
    """Cancel keeps the part of a result that has come. A change to the `ignored` settings leaves it current."""
    if (order := slot.order) is None:
        return
    job = order.job
    job_status(session, job, job.cancel, key)
    if job.error not in (None, CANCELLED):
        say("{}", job.error, style="error")
    if has_result and not is_current(order, session.graph, session.settings, ignored):
        say("<b>This result is stale.</b> The graph or a setting has changed since.", style="warning")
