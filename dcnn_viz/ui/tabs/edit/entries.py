"""How what is typed or pasted into a table becomes edits. A row that is refused leaves the others standing."""

import re
from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import TypedDict

import numpy as np

from dcnn_viz.core import editing
from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.wording import quoted
from dcnn_viz.ui.tabs.edit.grids import ID, LABEL, SOURCE, TARGET, WEIGHT, Grid

Cells = dict[str, str | None]
GROUPED = r"[-+]?[1-9]\d{{0,2}}([ '’{0}]\d{{3}})+([{1}]\d*)?"  # by the marks of thousands and of decimals


class Changes(TypedDict):
    """The state of a Streamlit data editor: all that was changed since it appeared."""

    edited_rows: dict[int, Cells]
    added_rows: list[Cells]
    deleted_rows: list[int]


def with_changes(graph: Graph, grid: Grid, changes: Changes) -> tuple[Graph, list[str]]:
    """Also returns why each row that was left out was refused."""
    identities = getattr(graph, editing.TABLE_OF_TASK[grid.kind]).identities[grid.rows]
    deleted = changes["deleted_rows"]
    if deleted and grid.kind == "edge":
        graph = editing.remove_edges(graph, grid.rows[deleted])
    elif deleted:
        graph = editing.remove_nodes(graph, graph.nodes.frame.index[grid.rows[deleted]].tolist())
    edits: list[Callable[[Graph], Graph]] = [
        partial(_with_row_changed, grid, identities[int(place)], cells)
        for place, cells in changes["edited_rows"].items()
        if int(place) not in deleted
    ]
    edits += [partial(_with_row_added, grid, cells) for cells in changes["added_rows"]]
    # A pasted block may move an edge or an id into a row above the one that it leaves, so refused rows try again.
    while True:
        refused = {}
        for edit in edits:
            try:
                graph = edit(graph)
            except GraphError as error:
                refused[edit] = str(error)
        if len(refused) in (0, len(edits)):
            return graph, list(refused.values())
        edits = list(refused)


def as_number(text: str) -> str:
    """A number as people type it, spelled for Python. What is no number is passed on, for the edit to refuse."""
    text = " ".join(text.replace("−", "-").split())
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
        raise GraphError(f"{quoted(text)} could mean {text.replace(',', '.')} or {text.replace(',', '')}. Type one.")
    if re.fullmatch(r"[-+]?\d*[.,]?\d*([eE][-+]?\d+)?", text):
        return text.replace(",", ".")
    for thousands, decimals in (",.", ".,"):
        if re.fullmatch(GROUPED.format(thousands, decimals), text):
            return re.sub(f"[ '’{thousands}]", "", text).replace(",", ".")
    return text


def _text(cell: str | None) -> str:
    return "" if cell is None else str(cell).strip()


def _node_meant(grid: Grid, cell: str | None) -> str:
    """The id for a name as the table shows it. Anything else is an id, perhaps of a new node."""
    text = _text(cell)
    if (is_named := grid.captions == text).any():
        return is_named.idxmax()
    if text in grid.node_ids and text not in grid.captions.index:
        raise GraphError(f"The open graph has no node {quoted(text)}, and that id is taken in another graph.")
    return text


def _with_row_added(grid: Grid, cells: Cells, graph: Graph) -> Graph:
    """A row that is still being typed changes nothing."""
    if not all(_text(cells.get(key)) for key in grid.keys):
        return graph
    # The selected node may have been renamed or deleted in this very table.
    beside = next((id for id in chain([grid.beside], grid.captions.index) if id in graph.nodes.frame.index), None)
    if grid.kind == "edge":
        graph = editing.add_edge(graph, _node_meant(grid, cells[SOURCE]), _node_meant(grid, cells[TARGET]), beside)
    else:
        graph = editing.add_node(graph, _text(cells[ID]), beside=beside)
    filled = {key: cell for key, cell in cells.items() if key not in grid.keys and _text(cell)}
    return _with_cells(graph, grid, len(getattr(graph, editing.TABLE_OF_TASK[grid.kind])) - 1, filled)


def _with_row_changed(grid: Grid, identity: int, cells: Cells, graph: Graph) -> Graph:
    row = int(np.argmax(getattr(graph, editing.TABLE_OF_TASK[grid.kind]).identities == identity))
    ids = graph.nodes.frame.index
    if ID in cells and _text(cells[ID]) != ids[row]:
        graph = editing.rename_node(graph, ids[row], _text(cells[ID]))
    if cells.keys() & {SOURCE, TARGET}:
        old = zip(grid.keys, ids[graph.edges.ends[row]], strict=True)
        graph = editing.reconnect_edge(
            graph, row, *(_node_meant(grid, cells[k]) if k in cells else id for k, id in old)
        )
    return _with_cells(graph, grid, row, {key: cell for key, cell in cells.items() if key not in grid.keys})


def _with_cells(graph: Graph, grid: Grid, row: int, cells: Cells) -> Graph:
    for key, cell in cells.items():
        text = as_number(_text(cell)) if key in grid.numbers else _text(cell)
        if key == WEIGHT:
            graph = editing.set_weights(graph, [row], [text or 1])
        elif key == LABEL:
            graph = editing.set_label(graph, grid.kind, [row], text)
        elif key in grid.titles:
            graph = editing.set_cells(graph, grid.kind, [row], grid.titles[key], text)
    return graph
