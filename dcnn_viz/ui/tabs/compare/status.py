"""How a job of this tab stands: running, failed, or overtaken by a change."""

from typing import Any

from dcnn_viz.core.graph import Graph
from dcnn_viz.core.settings import Settings
from dcnn_viz.ui.state.orders import Order, Slot
from dcnn_viz.ui.state.scene import same_content
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.widgets.jobs import job_status
from dcnn_viz.ui.widgets.text import say


def is_current(order: Order[Any, Any], graph: Graph, settings: Settings, ignored: tuple[str, ...]) -> bool:
    return not settings.changed(order.settings).keys() - ignored and same_content(order.graph, graph)


def show_status(session: Session, slot: Slot[Any, Any], key: str, ignored: tuple[str, ...]) -> None:
    """A change to the `ignored` settings leaves the result current."""
    if (order := slot.order) is None:
        return
    job_status(session, order.job, slot.cancel, key)
    if order.job.error:
        say("{}", order.job.error, style="error")
    elif not is_current(order, session.graph, session.settings, ignored):
        say("<b>This result is stale.</b> The graph or a setting has changed since.", style="warning")
