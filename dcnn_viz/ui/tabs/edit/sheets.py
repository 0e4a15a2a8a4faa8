"""The editable tables: which rows and columns they show, and how their changes become edits."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from dcnn_viz.core import editing
from dcnn_viz.core.graph import Graph
from dcnn_viz.ui.state.scene import Scene

MOST_ROWS = 300
MOST_COLUMNS = 10
LABEL, WEIGHT = "label", "weight"


@dataclass(frozen=True, eq=False)
class Sheet:
    """Columns go by keys of ours, since a visitor's may be called anything."""

    kind: str
    frame: pd.DataFrame
    titles: dict[str, str]
    keys: tuple[str, ...]  # the columns that a new row must fill
    rows: np.ndarray  # of the graph's table
    remark: str


def sheet_of(scene: Scene, kind: str) -> Sheet:
    graph = scene.session.graph
    table, ids = getattr(graph, editing.TABLE_OF_TASK[kind]), graph.nodes.frame.index
    rows, remark = _rows(scene, kind, len(table))
    if kind == "edge":
        ends = graph.edges.ends[rows]
        columns = {"source": ids[ends[:, 0]], "target": ids[ends[:, 1]]}
    else:
        columns = {"id": table.frame.index[rows]}
    keys, titles = tuple(columns), {key: key for key in columns}
    if kind == "edge":
        columns[WEIGHT], titles[WEIGHT] = editing.row_weights(graph)[rows], graph.edges.weight or WEIGHT
    if kind != "edge" or table.label:
        labels = table.frame[table.label].iloc[rows].array if table.label else pd.array([None] * len(rows), "str")
        columns[LABEL], titles[LABEL] = labels, table.label or "class"
    others = table.frame.columns.drop([table.label, getattr(table, "weight", None)], errors="ignore").tolist()
    if len(others) > MOST_COLUMNS:
        remark += f" {MOST_COLUMNS} of {len(others):,} columns are shown: choose a feature above to edit it."
        others = sorted(others, key=lambda name: name != scene.feature.split(" = ")[0])[:MOST_COLUMNS]
    for place, name in enumerate(others):
        cells = table.frame[name].iloc[rows]
        columns[f"column {place}"] = cells.array if cells.dtype == "str" else cells.to_numpy(float)
        titles[f"column {place}"] = name
    return Sheet(kind, pd.DataFrame(columns), titles, keys, rows, remark)


def _rows(scene: Scene, kind: str, count: int) -> tuple[np.ndarray, str]:
    graph, node = scene.session.graph, scene.node_row
    if count <= MOST_ROWS:
        return np.arange(count), ""
    if kind == "graph" and graph.membership is not None:
        rows, which = np.arange(graph.membership[node], count), "from the open one on"
    else:
        sources, targets = graph.edges.ends.T
        rows = np.flatnonzero((sources == node) | (targets == node))
        which = f"at {scene.called(node)}"
        if kind == "node":
            rows, which = (
                pd.unique(np.append(node, graph.edges.ends[rows])),
                f"{scene.called(node)} and its neighbours",
            )
    rows = rows[:MOST_ROWS]
    return rows, f"{len(rows):,} of {count:,} {kind}s are listed ({which}). Select another node to see others."


def apply_sheet(graph: Graph, sheet: Sheet, changes: dict[str, Any]) -> Graph:
    """`changes` is the state of a Streamlit data editor. Removals come last, as they renumber the rows."""
    for place, cells in changes["edited_rows"].items():
        graph = _with_cells(graph, sheet, int(sheet.rows[int(place)]), cells)
    for cells in changes["added_rows"]:
        keys = [str(cells.get(key) or "").strip() for key in sheet.keys]
        if all(keys):
            graph = editing.add_edge(graph, *keys) if sheet.kind == "edge" else editing.add_node(graph, keys[0])
            filled = {key: value for key, value in cells.items() if key not in sheet.keys and value is not None}
            graph = _with_cells(graph, sheet, len(getattr(graph, editing.TABLE_OF_TASK[sheet.kind])) - 1, filled)
    if not changes["deleted_rows"]:
        return graph
    removed = sheet.rows[changes["deleted_rows"]]
    if sheet.kind == "edge":
        return editing.remove_edges(graph, removed)
    return editing.remove_nodes(graph, graph.nodes.frame.index[removed].tolist())


def _with_cells(graph: Graph, sheet: Sheet, row: int, cells: dict[str, Any]) -> Graph:
    for key, value in cells.items():
        ids, text = graph.nodes.frame.index, str(value or "").strip()
        if key == "id":
            graph = graph if text == ids[row] else editing.rename_node(graph, ids[row], text)
        elif key in sheet.keys:
            ends = dict(zip(sheet.keys, ids[graph.edges.ends[row]], strict=True)) | {key: text}
            graph = editing.reconnect_edge(graph, row, **ends)
        elif key == WEIGHT:
            graph = editing.set_weights(graph, [row], [1 if value is None else value])
        elif key == LABEL:
            graph = editing.set_label(graph, sheet.kind, [row], value)
        elif key in sheet.titles:
            graph = editing.set_cells(graph, sheet.kind, [row], sheet.titles[key], value)
    return graph
