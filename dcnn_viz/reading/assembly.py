"""Put the tables together into a graph."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.limits import MAX_EDGES, MAX_NODES, check_limit, check_table
from dcnn_viz.core.wording import counted, listed, quoted
from dcnn_viz.reading import collection
from dcnn_viz.reading.account import Account
from dcnn_viz.reading.choices import Choices
from dcnn_viz.reading.collection import Rows
from dcnn_viz.reading.columns import codes_of, first_rows
from dcnn_viz.reading.edge_roles import edge_table
from dcnn_viz.reading.joining import Keyed, number_nodes
from dcnn_viz.reading.listing import Listing
from dcnn_viz.reading.node_roles import node_table
from dcnn_viz.reading.sheet import Sheet, unique_names


def assemble(
    edges: Sheet,
    end_names: tuple[str, str],
    listing: Listing | None,
    tables: Sequence[Keyed],
    graphs: Sheet | None,
    choices: Choices,
    account: Account,
) -> Graph:
    check_limit(len(edges), MAX_EDGES, "edges", edges.name)
    with_ids = [(sheet.without(column), ids) for sheet, ids, column in tables]
    with_ids += [(edges.without(*end_names), edges.text(name)) for name in end_names]
    *node_sheets, _, edges = sheets = [sheet for sheet, _ in with_ids]
    graph_id = collection.choose_graph_id(sheets, choices.graph_id)
    *table_ids, sources, targets = collection.qualify(with_ids, graph_id) if graph_id else [ids for _, ids in with_ids]
    ids, table_rows, ends = number_nodes(table_ids, sources, targets)
    check_limit(len(ids), MAX_NODES, "nodes", edges.name)
    if not len(ids):
        raise GraphError(f"{edges.name} has no edges and no nodes. Export it again, with at least one edge.")
    parts = [*map(Rows, node_sheets, table_rows), Rows(edges, ends[:, 0]), Rows(edges, ends[:, 1])]
    members = membership = None
    if graph_id:
        of_nodes = collection.graph_of_nodes(parts, graph_id, ids, edges, ends)
        moved: tuple[str, ...] = ()
        if graphs is None:
            graphs = collection.own_graph_columns(parts, graph_id, of_nodes, choices.graph_label)
            moved = graphs.names
        members, membership = collection.member_table(graphs, graph_id, of_nodes, choices, account)
        parts = [Rows(sheet.without(collection.graph_column(sheet, graph_id), *moved), nodes) for sheet, nodes in parts]
    elif graphs is not None:
        account.notes.append(f"Left out {graphs.name}, as no column says which graph a node belongs to.")
    if graph_id or choices.graph_id is False:
        account.chose(tuple(dict.fromkeys(name for sheet in sheets for name in sheet.names)), graph_id=graph_id)
    *node_parts, _, (edges, _) = parts
    edges, ends = _whole_edges(edges, ends, account.notes)
    node_sheet = _node_sheet(node_parts, ids, edges.name, account.notes)
    graph = Graph(
        nodes=node_table(node_sheet, ids, choices, account, in_collection=members is not None),
        edges=edge_table(edges, ends, len(ids), listing, choices, account),
        members=members,
        membership=membership,
    )
    return replace(graph, notes=tuple(dict.fromkeys([*account.notes, *_merge_notes(graph)])))


def _whole_edges(edges: Sheet, ends: np.ndarray, notes: list[str]) -> tuple[Sheet, np.ndarray]:
    whole = (ends[:, 0] >= 0) & (ends[:, 1] >= 0)
    if whole.all():
        return edges, ends
    first = edges.place(int(whole.argmin()))
    notes.append(f"Added no edge for {counted((~whole).sum(), 'row')} without a source or a target (first: {first}).")
    return edges.where(whole), ends[whole]


def _node_sheet(parts: Sequence[Rows], ids: pa.Array, edges_name: str, notes: list[str]) -> Sheet:
    """The columns of all node tables side by side, with one row for each node."""
    check_table(len(ids), sum(len(part.sheet.columns) for part in parts), "The node table")
    placed = [_one_row_each(part, ids, notes) for part in parts]
    if not placed:
        return Sheet(edges_name, {}, np.arange(1, len(ids) + 1))
    names = unique_names(name for sheet in placed for name in sheet.names)
    columns = [column for sheet in placed for column in sheet.columns.values()]
    return replace(placed[0], columns=dict(zip(names, columns, strict=True)))


def _one_row_each(part: Rows, ids: pa.Array, notes: list[str]) -> Sheet:
    sheet, nodes = part
    if len(nodes) == len(ids) and (nodes == np.arange(len(ids))).all():
        return sheet
    if (nameless := nodes < 0).any():
        notes.append(
            f"Skipped {counted(nameless.sum(), 'row')} without an id (first: {sheet.place(int(nameless.argmax()))})."
        )
        sheet, nodes = sheet.where(~nameless), nodes[~nameless]
    rows = first_rows(nodes, len(ids))
    absent = rows == len(nodes)
    if absent.any():
        examples = listed(ids.filter(absent)[:3].to_pylist())
        notes.append(f"{sheet.name} has no row for {counted(absent.sum(), 'node')}, such as {examples}.")
    positions = pa.array(rows, mask=absent)
    columns = {name: column.take(positions) for name, column in sheet.columns.items()}
    if (repeats := rows[nodes] != np.arange(len(nodes))).any():
        row = int(repeats.argmax())
        notes.append(
            f"Merged {counted(repeats.sum(), 'row')} with an id seen before, such as {quoted(ids[nodes[row]])} "
            f"({sheet.place(row)}). Cells on which they disagree are left empty."
        )
        columns = {name: _agreed(sheet, name, nodes, len(ids)) for name in sheet.names}
    return replace(sheet, columns=columns, lines=np.append(sheet.lines, 0)[rows])


def _agreed(sheet: Sheet, name: str, nodes: np.ndarray, node_count: int) -> pa.Array:
    """For each node, the one value that its rows give."""
    codes = codes_of(sheet.text(name))
    filled = np.flatnonzero(codes >= 0)
    rows = np.append(filled, -1)[first_rows(nodes[filled], node_count)]
    rows[nodes[filled][codes[filled] != codes[rows[nodes[filled]]]]] = -1
    return sheet.columns[name].take(pa.array(rows, mask=rows < 0))


def _merge_notes(graph: Graph) -> list[str]:
    edges, notes = graph.edges, []
    rows = np.count_nonzero(edges.weights)
    if rows > graph.edge_count:
        rule = "" if edges.weight is None else " Repeats add their weights."
        if edges.weight is not None and not edges.directed:
            rule += " A pair listed both ways with equal weights counts once."
        notes.append(f"Merged {counted(rows, 'row')} into {counted(graph.edge_count, 'edge')}.{rule}")
    if loops := np.count_nonzero(graph.adjacency.diagonal()):
        notes.append(f"Kept {counted(loops, 'self-loop')}.")
    isolated = (np.bincount(edges.ends.ravel(), minlength=len(graph.nodes)) == 0).sum()
    if isolated and len(edges):
        notes.append(f"Kept {counted(isolated, 'node')} without edges.")
    return notes
