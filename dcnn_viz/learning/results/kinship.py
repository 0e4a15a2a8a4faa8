"""Whether new data holds the nodes of a run's graph. Two graphs numbered from 0 share their ids by accident."""

import numpy as np

from dcnn_viz.core.features.columns import dense
from dcnn_viz.core.features.structure import links
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.identity import rows_by_ends
from dcnn_viz.core.table import Table
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.model.alignment import aligned_features

SAMPLE = 2000  # rows, evenly spaced: enough to judge by, at a cost that does not grow with the graph
ENOUGH = 0.5  # of the way from chance to full agreement


def rows_of_nodes(graph: Graph, earlier: Graph) -> np.ndarray | None:
    """Each node's row in `earlier`, or -1. None unless the graph is that one, grown, cut down or edited."""
    rows = graph.nodes.rows_in(earlier.nodes)
    if (rows >= 0).any():
        return rows
    rows = _rows_by_id(graph.nodes, earlier.nodes)
    is_much_shared = (rows >= 0).sum() >= ENOUGH * min(len(graph.nodes), len(earlier.nodes))
    return rows if not len(earlier.edges) or (is_much_shared and _edges_agree(graph, earlier, rows)) else None


def rows_of_examples(task: Task, earlier: Task) -> np.ndarray:
    """Each example's row in `earlier`, or -1. Equal ids count where the edges or the features bear them out."""
    rows, graph = task.table.rows_in(earlier.table), task.graph
    if (rows >= 0).any():
        return rows
    nodes = _rows_by_id(graph.nodes, earlier.graph.nodes)
    if not (_edges_agree(graph, earlier.graph, nodes) or _features_agree(graph.nodes, earlier.graph.nodes, nodes)):
        return rows
    if task.kind == "edge":
        return rows_by_ends(nodes[graph.edges.ends], earlier.graph.edges.ends, directed=False)
    return _rows_by_id(task.table, earlier.table)


def _rows_by_id(table: Table, earlier: Table) -> np.ndarray:
    ids, earlier_ids = table.frame.index, earlier.frame.index
    return np.arange(len(ids)) if ids.equals(earlier_ids) else earlier_ids.get_indexer(ids)


def _edges_agree(graph: Graph, earlier: Graph, rows: np.ndarray) -> bool:
    """Among the shared nodes, one graph has most edges of the other."""
    shared = np.flatnonzero(rows >= 0)
    places = np.full(len(earlier.nodes), -1)
    places[rows[shared]] = shared
    return _are_edges_of(earlier, rows[_spaced(graph.edges.ends)]) or _are_edges_of(
        graph, places[_spaced(earlier.edges.ends)]
    )


def _are_edges_of(graph: Graph, ends: np.ndarray) -> bool:
    sources, targets = ends[(ends >= 0).all(axis=1)].T
    if not len(sources):
        return False
    A = links(graph.edges)
    found = np.mean(A[sources, targets] != 0)
    chance = np.mean(A[sources, np.random.default_rng(0).permutation(targets)] != 0)
    return bool(found > 0.95 or found - chance > ENOUGH * (1 - chance))


def _features_agree(table: Table, earlier: Table, rows: np.ndarray) -> bool:
    shared = _spaced(np.flatnonzero(rows >= 0))
    if not len(shared) or not earlier.encoded.names:
        return False
    new, old = aligned_features(table.only(shared), earlier), earlier.encoded.values[rows[shared]]
    found, chance = (np.mean((dense(new) == dense(each)).all(axis=1)) for each in (old, old[::-1]))
    return bool(found - chance > ENOUGH * (1 - chance))


def _spaced(values: np.ndarray) -> np.ndarray:
    return values[:: len(values) // SAMPLE + 1]
