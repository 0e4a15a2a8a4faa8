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
STEADY = 20  # such a column changes this many times less often than shuffling would change it


def rows_of_nodes(graph: Graph, earlier: Graph) -> np.ndarray | None:
    """Each node's row in `earlier`, or -1. None unless the graph is that one, grown, cut down or edited."""
    rows = graph.nodes.rows_in(earlier.nodes)
    if (rows >= 0).any():
        return rows
    rows = _rows_by_id(graph.nodes, earlier.nodes)
    is_much_shared = (rows >= 0).sum() >= ENOUGH * min(len(graph.nodes), len(earlier.nodes))
    return rows if not len(earlier.edges) or (is_much_shared and _edges_agree(graph, earlier, rows)) else None


def rows_of_examples(task: Task, earlier: Task) -> np.ndarray:
    """Each example's row in `earlier`, or -1. Running numbers count where the edges or the features bear them out."""
    rows, graph, known = task.table.rows_in(earlier.table), task.graph, earlier.graph
    if (rows >= 0).any():
        return rows
    nodes = _rows_by_id(graph.nodes, known.nodes)
    if _is_numbered(known.nodes if task.kind == "edge" else earlier.table) and not (
        _edges_agree(graph, known, nodes) or _features_agree(graph.nodes, known.nodes, nodes)
    ):
        return rows
    if task.kind == "edge":
        return rows_by_ends(nodes[graph.edges.ends], known.edges.ends, directed=False)
    return _rows_by_id(task.table, earlier.table)


def _rows_by_id(table: Table, earlier: Table) -> np.ndarray:
    ids, earlier_ids = table.frame.index, earlier.frame.index
    return np.arange(len(ids)) if ids.equals(earlier_ids) else earlier_ids.get_indexer(ids)


def _is_numbered(table: Table) -> bool:
    """Whether most ids are like 7 or "user 7". Names and keys are not shared by accident."""
    digits = table.frame.index[_spaced(np.arange(len(table)))].str.extract(r"([0-9]+)[^0-9]*$", expand=False)
    return bool(np.mean(digits.astype(float) <= 2 * len(table)) > ENOUGH)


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
    """Most shared rows are as they were, or one column is in nearly all, as a birth year is while amounts move on."""
    shared = _spaced(np.flatnonzero(rows >= 0))
    if not len(shared) or not earlier.encoded.names:
        return False
    new, old = dense(aligned_features(table.only(shared), earlier)), dense(earlier.encoded.values[rows[shared]])
    changed, by_chance = new != old, new != old[np.random.default_rng(0).permutation(len(old))]
    has_steady_column = np.any(STEADY * (changed.sum(axis=0) + 1) < by_chance.sum(axis=0))
    return bool(has_steady_column or changed.any(axis=1).sum() < ENOUGH * by_chance.any(axis=1).sum())


def _spaced(values: np.ndarray) -> np.ndarray:
    return values[:: len(values) // SAMPLE + 1]
