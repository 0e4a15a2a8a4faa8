"""The editable tables: which rows and columns they show."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from dcnn_viz.core import editing
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.wording import counted
from dcnn_viz.ui.state.scene import Scene

MOST_ROWS = 300
MOST_COLUMNS = 10
ID, SOURCE, TARGET, LABEL, WEIGHT = "id", "source", "target", "label", "weight"


@dataclass(frozen=True, eq=False)
class Grid:
    """Columns go by keys of ours, since a visitor's may be called anything.

    Every cell is text, since Streamlit's number cells silently drop "1,5" and "1e3".
    """

    kind: str
    frame: pd.DataFrame
    titles: dict[str, str]
    numbers: frozenset[str]  # the columns that hold numbers
    rows: np.ndarray  # of the graph's table
    captions: pd.Series  # what the ends of an edge are called here, by the ids of the nodes that can be meant
    node_ids: pd.Index  # of all graphs of a collection
    beside: str | None  # the node that new ones are put next to
    remark: str

    @property
    def keys(self) -> tuple[str, ...]:
        """The columns that a new row must fill."""
        return (SOURCE, TARGET) if self.kind == "edge" else (ID,)


def grid_of(scene: Scene, kind: str) -> Grid:
    graph = scene.session.graph
    rows, remark = _rows(scene, kind)
    captions = _captions(scene)
    table = getattr(graph, editing.TABLE_OF_TASK[kind]).only(rows)
    columns: dict[str, tuple[str, pd.Series]] = {}
    if kind == "edge":
        for key, ends in zip((SOURCE, TARGET), table.ends.T, strict=True):
            columns[key] = key, captions[graph.nodes.frame.index[ends]]
        columns[WEIGHT] = table.weight or WEIGHT, pd.Series(editing.row_weights(graph)[rows])
    else:
        columns[ID] = ID, table.frame.index.to_series()
    if table.name:
        columns["name"] = table.name, table.frame[table.name]
    if table.label:
        columns[LABEL] = table.label, table.frame[table.label]
    elif kind == "graph" or (kind == "node" and scene.task.kind != "graph"):
        columns[LABEL] = "class", pd.Series(index=range(len(rows)), dtype="str")
    others = [name for name in table.columns if name not in (table.label, table.name, getattr(table, "weight", None))]
    if len(others) > MOST_COLUMNS:
        remark += f" {MOST_COLUMNS} of {len(others):,} columns are shown: choose a feature above to edit it."
        others = sorted(others, key=lambda name: name != scene.feature.split(" = ")[0])[:MOST_COLUMNS]
    columns |= {f"column {place}": (name, table.column(name)) for place, name in enumerate(others)}
    return Grid(
        kind,
        pd.DataFrame({key: _as_text(cells) for key, (_, cells) in columns.items()}),
        {key: title for key, (title, _) in columns.items()},
        frozenset(key for key, (_, cells) in columns.items() if is_numeric_dtype(cells)),
        rows,
        captions,
        graph.nodes.frame.index,
        None if scene.is_empty else graph.nodes.frame.index[scene.node_row],
        remark,
    )


def repeats_remark(graph: Graph) -> str:
    """Why the table of edges is longer than the sidebar's count."""
    if (more := len(graph.edges) - graph.edge_count) <= 0:
        return ""
    reasons = "repeat an edge" if graph.directed else "repeat an edge or list it from its other end"
    reasons += ", or weigh 0" * bool((graph.edges.weights == 0).any())
    return f"{len(graph.edges):,} rows make {counted(graph.edge_count, 'edge')}: the other {more:,} {reasons}."


def _as_text(cells: pd.Series) -> pd.api.extensions.ExtensionArray:
    if not is_numeric_dtype(cells):
        return cells.astype("str").array
    return pd.array([None if pd.isna(number) else f"{number:.12g}" for number in cells.astype(float)], "str")


def _captions(scene: Scene) -> pd.Series:
    """As on the plot, with the id where a name is shared. In a collection, only the open graph's nodes count."""
    nodes = scene.session.graph.nodes
    is_listed_whole = len(scene.session.graph.edges) <= MOST_ROWS
    rows = slice(None) if is_listed_whole else scene.scope[scene.scope < len(nodes)]
    names = pd.Series(nodes.display_names[rows], nodes.frame.index[rows], "str")
    return names.mask(names.duplicated(keep=False), names + " (" + names.index + ")") if nodes.name else names


def _rows(scene: Scene, kind: str) -> tuple[np.ndarray, str]:
    count = len(getattr(scene.session.graph, editing.TABLE_OF_TASK[kind]))
    if count <= MOST_ROWS:
        return np.arange(count), ""
    rows, which = _in_open_member(scene, kind) or _around_selection(scene, kind)
    return rows[:MOST_ROWS], f"{len(rows[:MOST_ROWS]):,} of {count:,} rows are listed: {which}."


def _in_open_member(scene: Scene, kind: str) -> tuple[np.ndarray, str] | None:
    graph = scene.session.graph
    if graph.members is None or graph.membership is None:
        return None
    member = graph.membership[scene.node_row]
    if kind == "graph":
        return np.arange(member, len(graph.members)), "from the open graph on"
    owners = graph.membership[graph.edges.ends[:, 0]] if kind == "edge" else graph.membership
    rows = np.flatnonzero(owners == member)
    return (rows, "those of the open graph") if len(rows) <= MOST_ROWS else None


def _around_selection(scene: Scene, kind: str) -> tuple[np.ndarray, str]:
    node, ends = scene.node_row, scene.session.graph.edges.ends
    rows = np.flatnonzero((ends == node).any(axis=1))
    if kind == "edge":
        return rows, f"the edges at {scene.called(node)}. Select another node to see its own"
    return pd.unique(np.append(node, ends[rows])), f"{scene.called(node)} and its neighbours. Select another for more"
