"""Tell which rows of a graph that was read again are those of an earlier reading."""

from dataclasses import replace
from typing import TypeVar

import numpy as np
import pandas as pd

from dcnn_viz.core.graph import Graph
from dcnn_viz.core.table import Table, new_identities

AnyTable = TypeVar("AnyTable", bound=Table)


def inherited(graph: Graph, earlier: Graph) -> Graph:
    """The graph with the identities of `earlier`: for nodes and members by their ids, and for edges by their ends."""
    node_rows = earlier.nodes.frame.index.get_indexer(graph.nodes.frame.index)
    members = graph.members
    if members is not None and earlier.members is not None:
        members = _taking_over(members, earlier.members, earlier.members.frame.index.get_indexer(members.frame.index))
    edge_rows = rows_by_ends(node_rows[graph.edges.ends], earlier.edges.ends, graph.directed and earlier.directed)
    nodes, edges = (
        _taking_over(graph.nodes, earlier.nodes, node_rows),
        _taking_over(graph.edges, earlier.edges, edge_rows),
    )
    return replace(graph, nodes=nodes, edges=edges, members=members)


def rows_by_ends(ends: np.ndarray, known_ends: np.ndarray, directed: bool) -> np.ndarray:
    """Where each edge is among the known ones, or -1. Rows that repeat an edge are matched in their order."""
    if np.array_equal(ends, known_ends):
        return np.arange(len(ends))

    def keys(ends: np.ndarray) -> pd.MultiIndex:
        sources, targets = (ends if directed else np.sort(ends, axis=1)).astype(np.int64).T
        pairs = pd.Series((sources << 32) + targets)
        return pd.MultiIndex.from_arrays([pairs, pairs.groupby(pairs).cumcount()])

    return np.where((ends >= 0).all(axis=1), keys(known_ends).get_indexer(keys(ends)), -1)


def _taking_over(table: AnyTable, earlier: Table, rows: np.ndarray) -> AnyTable:
    identities = new_identities(len(table))
    identities[rows >= 0] = earlier.identities[rows[rows >= 0]]
    return table if np.array_equal(identities, table.identities) else replace(table, identities=identities)
