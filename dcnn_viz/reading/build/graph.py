"""Number the nodes, join the tables, and make the graph."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.limits import MAX_NODES, check_limit
from dcnn_viz.core.table import Edges, Table
from dcnn_viz.core.wording import counted
from dcnn_viz.reading.build.members import build_members
from dcnn_viz.reading.build.rows import Placed, in_node_order, table_fields
from dcnn_viz.reading.plan import Plan
from dcnn_viz.reading.tables.listing import has_reverse


def build(plan: Plan) -> Graph:
    """The graph's notes say only what building did."""
    notes: list[str] = []
    ids, table_nodes, ends = _number_nodes(plan)
    placed = [in_node_order(table, nodes, ids, notes) for table, nodes in zip(plan.nodes, table_nodes, strict=True)]
    members, membership = (
        build_members(plan, plan.graphs, ids, table_nodes, ends, notes) if plan.graphs else (None, None)
    )
    graph = Graph(
        nodes=Table(**table_fields(placed, pd.Index(ids.to_pandas(), dtype="str"))),
        edges=_edges(plan, ends, len(ids), notes),
        members=members,
        membership=membership,
        title=plan.title,
    )
    return replace(graph, positions=_positions(placed, graph.edges.ends), notes=(*notes, *_merge_notes(graph)))


def _number_nodes(plan: Plan) -> tuple[pa.Array, list[np.ndarray], np.ndarray]:
    """Every id, the node on each row of each node table, and the M × 2 ends. -1 is a gap.

    The nodes of the tables come first, and then the others as the edges first mention them.
    """
    columns, name = [*(table.ids for table in plan.nodes), plan.edges.ids.dictionary], plan.edges.sheet.name
    coded = pa.concat_arrays(columns).dictionary_encode()
    check_limit(len(coded.dictionary), MAX_NODES, "nodes", name)
    if not len(coded.dictionary):
        raise GraphError(f"{name} has no edges and no nodes. Export it again, with at least one edge.")
    *table_nodes, mentioned = np.split(
        coded.indices.fill_null(-1).to_numpy(), np.cumsum([*map(len, columns[:-1])], dtype=int)
    )
    return coded.dictionary, table_nodes, np.append(mentioned, -1).astype(np.int32)[plan.edges.ends]


def _edges(plan: Plan, ends: np.ndarray, node_count: int, notes: list[str]) -> Edges:
    table, rows = plan.edges, np.arange(len(ends))
    if not (is_whole := (ends[:, 0] >= 0) & (ends[:, 1] >= 0)).all():
        lost, first = counted((~is_whole).sum(), "row"), table.sheet.place(int(is_whole.argmin()))
        notes.append(f"Added no edge for {lost} without a source or a target (first: {first}).")
        rows, ends = rows[is_whole], ends[is_whole]
    if plan.two_way.any() and (is_half := plan.two_way[rows] & ~has_reverse(ends)).any():
        notes.append(f"Added the reverse of {counted(is_half.sum(), 'undirected edge')}.")
        rows, ends = np.r_[rows, rows[is_half]], np.r_[ends, ends[is_half, ::-1]]
    return Edges(
        **table_fields([Placed.at(table, rows)], pd.RangeIndex(len(ends))),
        ends=ends,
        node_count=node_count,
        directed=plan.directed,
        weight=next(iter(table.kept_as("weight")), None),
        mirrored=plan.mirrored or plan.two_way[rows],
    )


def _positions(tables: list[Placed], ends: np.ndarray) -> np.ndarray | None:
    """The file's places, if it has one for every node, scaled so that neighbours are about one unit apart."""
    for table, rows, _ in tables:
        if table.positions is None or (rows < 0).any() or not (np.abs(places := table.positions[rows]) < 1e100).all():
            continue
        if len(np.unique(places, axis=0)) > max(1, len(places) / 2):
            lengths = np.linalg.norm(places[ends[:, 0]] - places[ends[:, 1]], axis=1)
            spacing = np.ptp(places, axis=0).max() / len(places) ** 0.5
            unit = np.median(lengths[lengths > 0]) if lengths.any() else spacing
            return (places - places.mean(axis=0)) / unit
    return None


def _merge_notes(graph: Graph) -> list[str]:
    edges, notes = graph.edges, []
    rows = np.count_nonzero(edges.weights)
    if rows > graph.edge_count:
        rule = "" if edges.weight is None else " Repeats add their weights."
        notes.append(f"Merged {counted(rows, 'row')} into {counted(graph.edge_count, 'edge')}.{rule}")
    if loops := np.count_nonzero(graph.adjacency.diagonal()):
        notes.append(f"Kept {counted(loops, 'self-loop')}.")
    isolated = (np.bincount(edges.ends.ravel(), minlength=len(graph.nodes)) == 0).sum()
    if isolated and len(edges):
        notes.append(f"Kept {counted(isolated, 'node')} without edges.")
    return notes
