"""Each edit is a function from a Graph to a new Graph, so undo is a list. Bad values raise GraphError."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress, count
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.features.columns import Features, typical
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.limits import MAX_CLASSES, MAX_FEATURES, check_limit
from dcnn_viz.core.table import Edges, Table, new_identities

Rows = Sequence[int] | np.ndarray

TABLE_OF_TASK = {"node": "nodes", "edge": "edges", "graph": "members"}
LARGEST_NUMBER = 1e30
STEP = 0.7  # the room that a new node wants, in units of the layout


def first_free_number(graph: Graph) -> int:
    """No node has this number, or a larger one of up to twelve digits, as its id."""
    ids = graph.nodes.frame.index
    numbers = ids[ids.str.fullmatch("[0-9]{1,12}")]
    return int(numbers.astype("int64").max()) + 1 if len(numbers) else 0


def add_node(graph: Graph, node_id: str, position: Sequence[float] | None = None, beside: str | None = None) -> Graph:
    """The node is unlabelled, with typical features. In a collection it joins the graph of node `beside`."""
    nodes = replace(graph.nodes, **_with_typical_row(graph.nodes, _unused_id(graph, node_id)))
    neighbour = None if beside is None else graph.row_of(beside)
    positions, membership = graph.positions, graph.membership
    if membership is not None:
        membership = np.append(membership, membership[neighbour or 0] if len(membership) else 0)
    if positions is not None:
        around = positions if membership is None else positions[membership[:-1] == membership[-1]]
        spot = position or free_spot(around, None if neighbour is None else positions[neighbour])
        positions = np.vstack([positions, spot])
    edges = replace(graph.edges, node_count=len(nodes))
    return replace(graph, nodes=nodes, edges=edges, positions=positions, membership=membership)


def remove_nodes(graph: Graph, node_ids: Sequence[str]) -> Graph:
    """Their edges go too, and so does a member of a collection that is left with no node."""
    kept = np.ones(len(graph.nodes), bool)
    kept[[graph.row_of(node_id) for node_id in node_ids]] = False
    edges = remove_edges(graph, np.flatnonzero(~kept[graph.edges.ends].all(axis=1))).edges
    members, membership = graph.members, graph.membership
    if members is not None and membership is not None:
        left, membership = np.unique(membership[kept], return_inverse=True)
        members = members.only(left)
    return replace(
        graph,
        nodes=graph.nodes.only(kept),
        edges=replace(edges, ends=(np.cumsum(kept) - 1)[edges.ends], node_count=int(kept.sum())),
        positions=None if graph.positions is None else graph.positions[kept],
        members=members,
        membership=membership,
    )


def rename_node(graph: Graph, node_id: str, new_id: str) -> Graph:
    frame = graph.nodes.frame.rename(index={node_id: _unused_id(graph, new_id)})
    return replace(graph, nodes=replace(graph.nodes, frame=frame))


def move_node(graph: Graph, node_id: str, position: Sequence[float]) -> Graph:
    positions = np.full((len(graph.nodes), 2), np.nan) if graph.positions is None else graph.positions.copy()
    positions[graph.row_of(node_id)] = [_number(value, "A position") for value in position]
    return replace(graph, positions=positions)


def add_edge(graph: Graph, source: str, target: str, beside: str | None = None) -> Graph:
    """The edge has weight 1. An end that does not exist yet is added beside the other, or else beside `beside`."""
    graph = _with_ends(graph, source, target, beside)
    _require_unlinked(graph, source, target)
    edges = graph.edges
    grown = _with_typical_row(edges, len(edges))
    if edges.weight is not None:
        grown["frame"][edges.weight] = np.append(edges.weights, 1.0)
    ends = np.vstack([edges.ends, [graph.row_of(source), graph.row_of(target)]])
    mirrored = np.append(edges.mirrored_rows, edges.mirrored is True)
    return replace(graph, edges=replace(edges, **grown, ends=ends, mirrored=mirrored))


def reconnect_edge(graph: Graph, row: int, source: str, target: str) -> Graph:
    graph = _with_ends(graph, source, target, graph.nodes.frame.index[graph.edges.ends[row, 0]])
    if row not in edge_rows(graph, source, target):
        _require_unlinked(graph, source, target)
    ends = graph.edges.ends.copy()
    ends[row] = graph.row_of(source), graph.row_of(target)
    return replace(graph, edges=replace(graph.edges, ends=ends))


def remove_edges(graph: Graph, rows: Rows) -> Graph:
    kept = np.ones(len(graph.edges), bool)
    kept[rows] = False
    return replace(graph, edges=graph.edges.only(kept))


def edge_rows(graph: Graph, source: str, target: str) -> np.ndarray:
    """The rows that make up one edge of A."""
    (sources, targets), u, v = graph.edges.ends.T, graph.row_of(source), graph.row_of(target)
    forward = (sources == u) & (targets == v)
    return np.flatnonzero(forward if graph.directed else forward | ((sources == v) & (targets == u)))


def set_weights(graph: Graph, rows: Rows, weights: Sequence[object]) -> Graph:
    """The two rows of a mirrored pair are one edge, so both change."""
    numbers = [_number(weight, "A weight") for weight in weights]
    if min(numbers, default=0) < 0:
        raise GraphError("A weight cannot be negative. Use 0 or more.")
    # Without weights, a pair that is listed both ways has always been one edge.
    edges = graph.edges if graph.edges.weight else replace(graph.edges, mirrored=True)
    values = row_weights(graph).copy()
    for row, number in zip(rows, numbers, strict=True):
        values[[row, _mirror_of(edges, row)]] = number
    column = edges.weight or _unused_column(edges, "weight")
    return replace(graph, edges=replace(edges, frame=edges.frame.assign(**{column: values}), weight=column))


def row_weights(graph: Graph) -> np.ndarray:
    """Weights that give the present A. Repeats of an unweighted row count 0, or they would add up once weighted."""
    if graph.edges.weight is not None:
        return graph.edges.weights
    return (~pd.DataFrame(graph.edges.ends).duplicated()).to_numpy(float)


def set_edge_weight(graph: Graph, source: str, target: str, weight: object) -> Graph:
    """Set one entry of A: the first of its rows takes the whole weight."""
    if not len(rows := edge_rows(graph, source, target)):
        raise GraphError(f'"{source}" and "{target}" are not linked.')
    first, *others = rows
    return set_weights(graph, [*others, first], [*[0] * len(others), weight])


def _mirror_of(edges: Edges, row: int) -> int:
    """The row that lists the same edge from its other end, or else the row itself."""
    if edges.directed or not edges.mirrored_rows[row]:
        return row
    same_pair = np.flatnonzero((edges.pairs == edges.pairs[row]) & edges.mirrored_rows)
    is_forward = edges.ends[same_pair, 0] == edges.ends[row, 0]
    return int(dict(zip(same_pair[is_forward], same_pair[~is_forward], strict=False)).get(row, row))


def set_directed(graph: Graph, directed: bool) -> Graph:
    return replace(graph, edges=replace(graph.edges, directed=directed))


def set_cells(graph: Graph, kind: str, rows: Rows, column: str, value: object) -> Graph:
    """Set one column of some nodes, edges or graphs. None or blank text clears it."""
    table = getattr(graph, TABLE_OF_TASK[kind])
    cells = table.column(column)
    is_blank = value is None or not str(value).strip()
    if pd.api.types.is_numeric_dtype(cells):
        cells, cell = cells.astype(float), np.nan if is_blank else _number(value, f'A value of "{column}"')
    else:
        cells, cell = cells.copy(), np.nan if is_blank else str(value).strip()  # type: ignore[assignment]
    cells.iloc[rows] = cell
    table = _with_cells(table, column, cells)
    check_limit(len(table.classes), MAX_CLASSES, "classes")
    return _with_table(graph, kind, table)


def set_label(graph: Graph, kind: str, rows: Rows, label: str | None) -> Graph:
    table = getattr(graph, TABLE_OF_TASK[kind])
    if table.label is None:
        column = _unused_column(table, "class")
        frame = _with_column(table, column, pd.Series(index=table.frame.index, dtype="str"))
        table = replace(table, frame=frame, label=column)
    return set_cells(_with_table(graph, kind, table), kind, rows, table.label, label)


def add_feature(graph: Graph, name: str) -> Graph:
    """A number column of zeros for the nodes."""
    nodes, name = graph.nodes, name.strip()
    if not name or name in nodes.columns or name.lower().startswith("dcnn_"):
        raise GraphError('Give the feature a name that no other column has and that does not start with "dcnn_".')
    check_limit(len(nodes.features) + 1, MAX_FEATURES, "features")
    frame = _with_column(nodes, name, pd.Series(0.0, nodes.frame.index))
    return replace(graph, nodes=replace(nodes, frame=frame, features=(*nodes.features, name)))


def remove_feature(graph: Graph, name: str) -> Graph:
    nodes = replace(graph.nodes, features=tuple(each for each in graph.nodes.features if each != name))
    if name in nodes.frame or nodes.sparse is None:
        return replace(graph, nodes=replace(nodes, frame=nodes.frame.drop(columns=name)))
    names, values = nodes.sparse
    others = np.array(names) != name
    return replace(graph, nodes=replace(nodes, sparse=Features(tuple(compress(names, others)), values[:, others])))


def free_spot(positions: np.ndarray, near: np.ndarray | None = None) -> np.ndarray:
    """An empty place close to `near`, for a node that was added without a pointer.

    It lies within the box of the other nodes, which is on view.
    """
    placed = positions[np.isfinite(positions[:, 0])]
    if len(placed) == 0:
        return np.zeros(2)
    low, high = placed.min(axis=0), placed.max(axis=0)
    widening = np.maximum(0, STEP - (high - low) / 2)  # nodes in a line have no box
    near = (low + high) / 2 if near is None or not np.isfinite(near).all() else near
    random = np.random.default_rng(len(placed))
    spots = np.vstack([random.uniform(low - widening, high + widening, (48, 2)), random.normal(near, STEP, (48, 2))])
    spots = spots.clip(low - widening, high + widening)
    room = np.array([np.hypot(*(placed - spot).T).min() for spot in spots]).clip(max=STEP)
    return spots[(room - 0.1 * np.hypot(*(spots - near).T)).argmax()]


def _require_unlinked(graph: Graph, source: str, target: str) -> None:
    if len(edge_rows(graph, source, target)):
        source, target = (graph.nodes.display_names[graph.row_of(end)] for end in (source, target))
        raise GraphError(f'"{source}" and "{target}" are linked already. Change the weight of that edge instead.')


def _with_ends(graph: Graph, source: str, target: str, beside: str | None) -> Graph:
    for end, other in ((source, target), (target, source)):
        if end not in graph.nodes.frame.index:
            graph = add_node(graph, end, beside=other if other in graph.nodes.frame.index else beside)
    if graph.membership is not None and len({graph.membership[graph.row_of(end)] for end in (source, target)}) > 1:
        raise GraphError(f'"{source}" and "{target}" are in different graphs. Link nodes of one graph.')
    return graph


def _with_table(graph: Graph, kind: str, table: Any) -> Graph:
    return replace(graph, **{TABLE_OF_TASK[kind]: table})


def _with_cells(table: Table, name: str, cells: pd.Series) -> Table:
    if name in table.frame or table.sparse is None:
        return replace(table, frame=_with_column(table, name, cells))
    names, values = table.sparse
    place, column = names.index(name), sparse.csr_array(cells.fillna(0).to_numpy()[:, None])
    return replace(
        table, sparse=Features(names, sparse.hstack([values[:, :place], column, values[:, place + 1 :]], "csr"))
    )


def _with_column(table: Table, name: str, cells: pd.Series) -> pd.DataFrame:
    frame = table.frame.copy(deep=False)
    frame[name] = cells
    return frame


def _with_typical_row(table: Table, index: object) -> dict[str, Any]:
    """The fields that grow. Sparse features get 0."""
    more = table.sparse
    return {
        "frame": pd.concat([table.frame, typical_row(table, index)]),
        "sparse": more and more._replace(values=sparse.vstack([more.values, sparse.csr_array((1, len(more.names)))])),
        "identities": np.append(table.identities, new_identities(1)),
    }


def typical_row(table: Table, index: object = 0) -> pd.DataFrame:
    """Numbers get their median, and features of text their commonest value. Other cells stay empty."""
    frame = table.frame
    numbers = frame.select_dtypes("number")
    if len(frame) and numbers.notna().all(axis=None):
        medians = np.quantile(numbers.to_numpy(), 0.5, axis=0, method="lower")
    else:
        medians = np.array([typical(column) for column in numbers.to_numpy(float).T])
    texts = {
        name: next(iter(frame[name].mode()), None) if name in table.features else None
        for name in frame.columns.difference(numbers.columns)
    }
    row = [pd.DataFrame([medians], [index], numbers.columns), pd.DataFrame(texts, [index], dtype="str")]
    return pd.concat(row, axis=1)[frame.columns]


def _unused_id(graph: Graph, node_id: str) -> str:
    if not node_id.strip():
        raise GraphError("A node needs an id. Type one.")
    if node_id in graph.nodes.frame.index:
        raise GraphError(f'There is a node "{node_id}" already. Choose another id.')
    return node_id


def _unused_column(table: Table, name: str) -> str:
    return (
        name if name not in table.frame else next(f"{name} {n}" for n in count(2) if f"{name} {n}" not in table.frame)
    )


def _number(value: Any, what: str) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError):
        number = math.nan
    if not abs(number) <= LARGEST_NUMBER:
        raise GraphError(f'{what} must be a number of ordinary size, not "{value}".')
    return number
