"""The view names nodes and edges by their ids, which an edit can change. It follows them by their identities."""

from dataclasses import replace

import numpy as np

from dcnn_viz.core.graph import Graph
from dcnn_viz.core.tasks import Task
from dcnn_viz.saving.workspace import Workspace


def with_graph(workspace: Workspace, graph: Graph) -> Workspace:
    """The workspace on another version of its graph. If the selection is gone, the closest thing takes its place."""
    view = workspace.view
    if graph.tables == workspace.graph.tables:
        return replace(workspace, graph=graph)
    old, new = Task(workspace.graph, workspace.settings), Task(graph, workspace.settings)
    rows = _new_rows(old, new)

    def followed(row_id: str) -> str | None:
        if row_id not in old.row_ids:  # the name of a group
            return row_id
        row = rows[old.row_ids.get_loc(row_id)]
        return new.row_ids[row] if row >= 0 else None

    node, cell = view.node and followed(view.node), view.cell
    if view.node and node is None:
        row = _closest(old, old.row_ids.get_loc(view.node), rows >= 0)
        node = None if row is None else new.row_ids[rows[row]]
    if cell:
        i, j = followed(cell.i), followed(cell.j)
        cell = None if i is None or j is None else cell._replace(i=i, j=j)
    return replace(workspace, graph=graph, view=replace(view, node=node, cell=cell))


def _new_rows(old: Task, new: Task) -> np.ndarray:
    """Where each row of the old task is in the new one, or -1."""
    nodes = old.graph.nodes.rows_in(new.graph.nodes)
    if not old.augmented:
        return nodes
    edges = old.graph.edges.rows_in(new.graph.edges)
    return np.append(nodes, np.where((edges >= 0) & new.augmented, len(new.graph.nodes) + edges, -1))


def _closest(task: Task, row: int, is_left: np.ndarray) -> int | None:
    """So that the plot stays: in the same graph of a collection, of the same kind, next to it, and already placed."""
    graph, ends = task.graph, task.graph.edges.ends
    count = len(graph.nodes)
    node_of_row = np.append(np.arange(count), ends[:, 0])[: task.row_count]
    node = node_of_row[row]
    is_near = np.isin(node_of_row, np.append(ends[(ends == node).any(axis=1)], node))
    score = 1 + 2 * is_near + 4 * ((np.arange(task.row_count) < count) == (row < count))
    if graph.membership is not None:
        score += 8 * (graph.membership[node_of_row] == graph.membership[node])
    if graph.positions is not None:
        score += np.isfinite(graph.positions[node_of_row, 0])
    return int((score * is_left).argmax()) if is_left.any() else None
