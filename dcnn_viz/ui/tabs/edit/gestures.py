"""What each gesture on the plot does. Edits go through the same functions as those made in the tables."""

from collections.abc import Callable

from dcnn_viz.core import editing
from dcnn_viz.core.graph import Graph
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.state.session import Session


def edit(session: Session, change: Callable[[Graph], Graph]) -> None:
    """One step to undo. The picture and the selection are fixed first, so that nothing else moves."""
    scene = Scene(session)
    edited = change(scene.picture.pinned())
    if not scene.is_empty:
        session.look(node=scene.row_id, feature=scene.feature if edited.nodes.features else session.view.feature)
    session.edit(edited)


def gesture_handlers(session: Session) -> dict[str, Callable[..., None]]:
    def add(id: str, at: list[float]) -> None:
        scene = Scene(session)
        beside = None if scene.is_empty else session.graph.nodes.frame.index[scene.node_row]
        edit(session, lambda graph: editing.add_node(graph, id, at, beside))
        session.select(id)

    def paint(ids: list[str], label: str | None) -> None:
        task = Scene(session).task
        rows = task.row_ids.get_indexer(ids)
        examples = task.example_of_row[rows[rows >= 0]]
        if (examples >= 0).any():
            edit(session, lambda graph: editing.set_label(graph, task.kind, examples[examples >= 0], label))

    def unlink(graph: Graph, source: str, target: str) -> Graph:
        return editing.remove_edges(graph, editing.edge_rows(graph, source, target))

    def replayed() -> None:
        session.orders.replayed = session.orders.collected

    return {
        "select": lambda id: session.select(id),
        "add": add,
        "paint": paint,
        "move": lambda id, at: edit(session, lambda graph: editing.move_node(graph, id, at)),
        "remove": lambda id: edit(session, lambda graph: editing.remove_nodes(graph, [id])),
        "link": lambda source, target: edit(session, lambda graph: editing.add_edge(graph, source, target)),
        "unlink": lambda source, target: edit(session, lambda graph: unlink(graph, source, target)),
        "weigh": lambda source, target, weight: edit(
            session, lambda graph: editing.set_edge_weight(graph, source, target, weight)
        ),
        "undo": session.undo,
        "redo": session.redo,
        "replayed": replayed,
    }
