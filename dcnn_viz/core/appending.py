"""Grow a graph by the rows of another, such as next month's."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype
from scipy import sparse

from dcnn_viz.core.editing import row_weights
from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.features.columns import Features, encode
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.identity import rows_by_ends
from dcnn_viz.core.limits import MAX_CLASSES, check_limit
from dcnn_viz.core.table import Table, new_identities
from dcnn_viz.core.wording import counted, listed, quoted


def appended(graph: Graph, more: Graph) -> Graph:
    """Nodes and edges that the graph has stay as they are, though a node without a label takes a new one.

    Columns match by name, and those that the graph lacks are left out. Each graph of a collection is a new member.
    """
    if (graph.members is None) != (more.members is None):
        raise GraphError("Only a collection of graphs can be added to a collection, and only rows to a single graph.")
    ids, members, membership = graph.nodes.frame.index, graph.members, graph.membership
    if members is not None and more.members is not None:
        membership = np.append(np.asarray(membership), np.asarray(more.membership) + len(members))
        members = replace(members, **_stacked(members, _apart(more.members, members)))
        more = replace(more, nodes=_apart(more.nodes, graph.nodes))
    known = ids.get_indexer(more.nodes.frame.index)
    nodes = replace(graph.nodes, **_stacked(_labelled(graph.nodes, more.nodes), more.nodes.only(known < 0)))
    check_limit(len(nodes.classes), MAX_CLASSES, "classes")

    ends = nodes.frame.index.get_indexer(more.nodes.frame.index)[more.edges.ends]
    is_new = rows_by_ends(ends, graph.edges.ends, graph.directed) < 0
    old, new = graph.edges, more.edges.only(is_new)
    grown = _stacked(old, new)
    grown["frame"] = grown["frame"].reset_index(drop=True)
    if old.weight:
        grown["frame"][old.weight] = np.append(old.weights, row_weights(more)[is_new])
    mirrored = np.append(old.mirrored_rows, new.mirrored_rows | (new.weight is None))
    edges = replace(old, **grown, ends=np.vstack([old.ends, ends[is_new]]), node_count=len(nodes), mirrored=mirrored)
    note = f"Added {counted(len(nodes) - len(ids), 'node')} and {counted(len(new), 'edge row')}."
    positions = graph.positions if len(nodes) == len(ids) else None
    notes = (*graph.notes, note)
    return replace(
        graph, nodes=nodes, edges=edges, members=members, membership=membership, positions=positions, notes=notes
    )


def _apart(table: Table, other: Table) -> Table:
    """With ids that the other table does not have."""
    ids = table.frame.index
    while ids.isin(other.frame.index).any():
        ids = "new " + ids
    return replace(table, frame=table.frame.set_axis(ids))


def _labelled(table: Table, more: Table) -> Table:
    if table.label is None or more.label is None:
        return table
    labels = table.frame[table.label].fillna(more.frame[more.label])
    return replace(table, frame=table.frame.assign(**{table.label: labels}))


def _stacked(table: Table, more: Table) -> dict[str, Any]:
    """The fields of `table` that change when the rows of `more` follow its own."""
    roles = {getattr(more, role): getattr(table, role) for role in ("label", "name")}
    roles = {theirs: ours for theirs, ours in roles.items() if theirs and ours and ours not in more.frame}
    more = replace(more, frame=more.frame.rename(columns=roles), features=())
    # Rows that bring no features at all, such as the nodes of a bare edge list, get gaps.
    offered = set(more.columns)
    missing = [name for name in table.features if name not in offered]
    if len(more) and 0 < len(missing) < len(table.features):
        raise GraphError(f"The new rows lack {listed(missing)}. Give them every feature that the graph has.")
    shared = table.frame.columns[table.frame.columns.isin(offered)]
    cells = pd.DataFrame({name: _like(more.column(name), table.frame[name]) for name in shared}, more.frame.index)
    words = table.sparse and Features(
        table.sparse.names, sparse.vstack([table.sparse.values, _numbers(more, table.sparse.names)], "csr")
    )
    return {
        "frame": pd.concat([table.frame, cells]) if len(more) else table.frame.copy(deep=False),
        "sparse": words,
        "identities": np.append(table.identities, new_identities(len(more))),
    }


def _like(cells: pd.Series, known: pd.Series) -> pd.Series:
    if not is_numeric_dtype(known):
        return cells.convert_dtypes().astype("str")
    if not is_numeric_dtype(cells) and cells.notna().any():
        raise GraphError(f"{quoted(known.name)} holds numbers in the graph, but text in the new rows.")
    return cells if is_numeric_dtype(cells) else cells.astype(float)


def _numbers(table: Table, names: tuple[str, ...]) -> sparse.csr_array:
    """Some number columns in the given order, with zeros for those that the table lacks."""
    found = encode(table.frame, pd.Index(names).intersection(table.columns).tolist(), table.sparse)
    padded = sparse.hstack([sparse.csr_array(found.values), sparse.csr_array((len(table), 1))], "csr")
    return padded[:, pd.Index(found.names).get_indexer(names)]
