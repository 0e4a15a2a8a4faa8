"""Carry a visitor's edits over to a graph that was read again. The edits are the difference between two versions."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype
from scipy import sparse

from dcnn_viz.core import editing
from dcnn_viz.core.features.columns import Features
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.identity import inherited, rows_by_ends
from dcnn_viz.core.table import Table
from dcnn_viz.core.wording import counted, listed


class Merged(NamedTuple):
    unedited: Graph  # the new reading, with the identities that its rows had before
    graph: Graph  # the same object, if there were no edits
    lost: tuple[str, ...]  # the edits that no longer apply, as in "Could not keep …"
    overruled: int = 0  # the labels that the files now give and an edit changes


def with_edits(before: Graph, edited: Graph, fresh: Graph) -> Merged:
    """`edited` was made from `before`, and `fresh` takes the place of `before`. Where both differ, the edit wins."""
    unedited = inherited(fresh, before)
    if edited is before:
        return Merged(unedited, unedited, ())
    lost: list[str] = []
    unedited = _knowing_new_ids(_knowing_added_nodes(unedited, edited), before, edited)
    graph = _without_removed(unedited, before, edited)
    if edited.directed != before.directed:
        graph = editing.set_directed(graph, edited.directed)
    graph = _renamed(graph, before, edited, lost)
    graph = _with_added_nodes(graph, before, edited, lost)
    graph = _with_changed_edges(graph, before, edited, lost)
    for kind, name in editing.TABLE_OF_TASK.items():
        if getattr(edited, name) is not getattr(before, name) and getattr(graph, name) is not None:
            graph = _with_changed_cells(graph, kind, before, edited, lost)
    graph = _placed(_with_typical_features(graph, unedited, edited), before, edited)
    return Merged(unedited, graph, tuple(lost), sum(map(_overruled, before.tables, unedited.tables, graph.tables)))


def _overruled(was: Table, read: Table, now: Table) -> int:
    """Labels that the earlier files gave too have been overruled all along."""

    def labels(table: Table) -> np.ndarray:
        return np.array([*table.classes, None])[np.append(table.class_codes, -1)[now.rows_in(table)]]

    given = labels(read)
    return int((pd.notna(given) & (given != labels(now)) & (given != labels(was))).sum())


def _knowing_added_nodes(graph: Graph, edited: Graph) -> Graph:
    """A node that was added or renamed by hand may be in the files by now."""
    by_id = edited.nodes.frame.index.get_indexer(graph.nodes.frame.index)
    is_free = np.append(edited.nodes.rows_in(graph.nodes) < 0, False)
    is_met = (graph.nodes.rows_in(edited.nodes) < 0) & is_free[by_id]
    if not is_met.any():
        return graph
    identities = np.where(is_met, edited.nodes.identities[by_id], graph.nodes.identities)
    return replace(graph, nodes=replace(graph.nodes, identities=identities))


def _knowing_new_ids(graph: Graph, before: Graph, edited: Graph) -> Graph:
    """A node table may have a row for a renamed node under its new id, while the edges still have the old one."""
    nodes, frame = graph.nodes, graph.nodes.frame
    rows, twins = edited.nodes.rows_in(nodes), frame.index.get_indexer(edited.nodes.frame.index)
    is_spare = (nodes.rows_in(before.nodes) < 0) & (np.bincount(graph.edges.ends.ravel(), minlength=len(nodes)) == 0)
    is_met = (rows >= 0) & (rows != twins) & np.append(is_spare, False)[twins]
    rows, twins = rows[is_met], twins[is_met]
    are_one = ~(frame.iloc[rows].notna().to_numpy(bool) & frame.iloc[twins].notna().to_numpy(bool)).any(axis=1)
    if nodes.sparse:
        are_one &= abs(nodes.sparse.values[rows]).sum(axis=1) == 0
    rows, twins = rows[are_one], twins[are_one]
    if not len(rows):
        return graph
    partners = np.arange(len(nodes))
    partners[rows] = twins
    frame = frame.where(frame.notna(), frame.iloc[partners].set_axis(frame.index))
    words = nodes.sparse and nodes.sparse._replace(values=nodes.sparse.values[partners])
    return editing.remove_nodes(
        replace(graph, nodes=replace(nodes, frame=frame, sparse=words)), list(frame.index[twins])
    )


def _without_removed(graph: Graph, before: Graph, edited: Graph) -> Graph:
    def removed(table: Table, was: Table, now: Table) -> np.ndarray:
        return np.flatnonzero((table.rows_in(was) >= 0) & (table.rows_in(now) < 0))

    if len(rows := removed(graph.edges, before.edges, edited.edges)):
        graph = editing.remove_edges(graph, rows)
    if len(rows := removed(graph.nodes, before.nodes, edited.nodes)):
        graph = editing.remove_nodes(graph, graph.nodes.frame.index[rows].tolist())
    return graph


def _renamed(graph: Graph, before: Graph, edited: Graph, lost: list[str]) -> Graph:
    ids, new_ids = graph.nodes.frame.index, edited.nodes.frame.index
    was, now = edited.nodes.rows_in(before.nodes), edited.nodes.rows_in(graph.nodes)
    rows = np.flatnonzero(was >= 0)
    rows = rows[before.nodes.frame.index[was[rows]] != new_ids[rows]]
    is_free = (now[rows] >= 0) & ~new_ids[rows].isin(ids.delete(now[rows][now[rows] >= 0]))
    names = dict(zip(ids[now[rows[is_free]]], new_ids[rows[is_free]], strict=True))
    frame = graph.nodes.frame.rename(index=names) if names else graph.nodes.frame
    if not frame.index.is_unique:
        is_free[:], names = False, {}
    if not is_free.all():
        lost.append(f"the new ids {listed(new_ids[rows[~is_free]])}")
    return replace(graph, nodes=replace(graph.nodes, frame=frame)) if names else graph


def _with_added_nodes(graph: Graph, before: Graph, edited: Graph, lost: list[str]) -> Graph:
    nodes, membership = edited.nodes, graph.membership
    added = np.flatnonzero((nodes.rows_in(before.nodes) < 0) & (nodes.rows_in(graph.nodes) < 0))
    fits = ~nodes.frame.index[added].isin(graph.nodes.frame.index)
    if graph.members is not None and membership is not None:
        owners = np.full(len(added), -1)
        if edited.members is not None and edited.membership is not None:
            owners = edited.members.rows_in(graph.members)[edited.membership[added]]
        fits &= owners >= 0
        membership = np.append(membership, owners[fits])
    if not fits.all():
        lost.append(f"the added nodes {listed(nodes.frame.index[added[~fits]])}")
    if not len(added := added[fits]):
        return graph
    grown = _grown(graph.nodes, nodes.frame.index[added], nodes.identities[added])
    unplaced = np.full((len(added), 2), np.nan)
    return replace(
        graph,
        nodes=replace(graph.nodes, **grown),
        edges=replace(graph.edges, node_count=len(grown["frame"])),
        membership=membership,
        positions=None if graph.positions is None else np.vstack([graph.positions, unplaced]),
    )


def _with_changed_edges(graph: Graph, before: Graph, edited: Graph, lost: list[str]) -> Graph:
    """Those that were added or given another end. One that the files now have is not added twice."""
    edges, was, now = graph.edges, edited.edges.rows_in(before.edges), edited.edges.rows_in(graph.edges)
    is_changed = was < 0
    old_ends = before.nodes.identities[before.edges.ends[was[~is_changed]]]
    is_changed[~is_changed] = (old_ends != edited.nodes.identities[edited.edges.ends[~is_changed]]).any(axis=1)
    if not len(rows := np.flatnonzero(is_changed)):
        return graph
    ends = edited.nodes.rows_in(graph.nodes)[edited.edges.ends[rows]]
    fits = (ends >= 0).all(axis=1)
    if graph.membership is not None and len(graph.nodes):
        fits &= graph.membership[ends[:, 0]] == graph.membership[ends[:, 1]]
    if not fits.all():
        lost.append(f"{counted((~fits).sum(), 'edge')} that you added or moved, for lack of their nodes")
    rows, ends = rows[fits], ends[fits]
    is_moved, all_ends = now[rows] >= 0, edges.ends.copy()
    all_ends[now[rows[is_moved]]] = ends[is_moved]
    rows, ends = rows[~is_moved], ends[~is_moved]
    is_new = rows_by_ends(ends, all_ends, graph.directed) < 0
    grown = _grown(edges, pd.RangeIndex(len(edges), len(edges) + is_new.sum()), edited.edges.identities[rows[is_new]])
    if edges.weight:
        grown["frame"][edges.weight] = grown["frame"][edges.weight].fillna(1)
    mirrored = np.append(edges.mirrored_rows, edited.edges.mirrored_rows[rows[is_new]] | (edges.mirrored is True))
    return replace(graph, edges=replace(edges, **grown, ends=np.vstack([all_ends, ends[is_new]]), mirrored=mirrored))


def _grown(table: Table, index: pd.Index, identities: np.ndarray) -> dict[str, Any]:
    """The fields of the table with more rows, which are empty."""
    words = table.sparse and table.sparse._replace(
        values=sparse.vstack([table.sparse.values, sparse.csr_array((len(index), len(table.sparse.names)))], "csr")
    )
    frame = table.frame.reindex(table.frame.index.append(index))
    return {"frame": frame, "sparse": words, "identities": np.append(table.identities, identities)}


def _with_changed_cells(graph: Graph, kind: str, before: Graph, edited: Graph, lost: list[str]) -> Graph:
    name = editing.TABLE_OF_TASK[kind]
    was, now = getattr(before, name), getattr(edited, name)
    is_weighted = graph.edges.weight is not None
    graph, targets = _with_changed_columns(graph, kind, was, now)
    table: Table = getattr(graph, name)
    old_rows, rows = now.rows_in(was), now.rows_in(table)
    old_cells = was.frame.reset_index(drop=True)
    if kind == "edge" and is_weighted and now.weight and not was.weight:
        old_cells = old_cells.assign(**{now.weight: editing.row_weights(before)})
    old_cells = old_cells.reindex(old_rows)
    columns, unfit, is_gone = {}, [], np.zeros(len(now), bool)
    typical = editing.typical_row(now).iloc[0] if (old_rows < 0).any() else None
    for column, cells in now.frame.items():
        old = old_cells[column].array if column in old_cells else None
        is_changed = cells.notna().to_numpy() if old is None else _differ(cells.array, old)
        target = targets.get(column, column)
        fits = target in table.frame and is_numeric_dtype(table.frame[target]) == is_numeric_dtype(cells)
        if typical is not None and column != now.label and (not fits or target == table.label):
            # What was filled in for an added row is no label, and no loss.
            is_changed = is_changed & ((old_rows >= 0) | (cells != typical[column]).to_numpy())
        if not is_changed.any():
            continue
        if not fits:
            unfit.append(column)
            continue
        is_gone |= is_changed & (rows < 0) & (old_rows >= 0) & (old is not None or target == table.label)
        merged = table.frame[target].astype(float if is_numeric_dtype(cells) else "str").copy()
        # An added row only fills gaps, in case the files have it by now.
        is_gap = np.append(merged.isna(), False)[rows] | (target == getattr(table, "weight", None))
        is_changed = is_changed & (rows >= 0) & ((old_rows >= 0) | is_gap)
        merged.iloc[rows[is_changed]] = cells.array[is_changed]
        columns[target] = merged
    lost += [f"your changes to {listed(unfit)}"] if unfit else []
    lost += [f"your changes to {counted(is_gone.sum(), kind)} that the files lack"] if is_gone.any() else []
    frame = pd.concat([table.frame.drop(columns=list(columns)), pd.DataFrame(columns, table.frame.index)], axis=1)
    table = replace(table, frame=frame[table.frame.columns], sparse=_with_changed_words(table, was, now))
    return replace(graph, **{name: table})  # type: ignore[arg-type]


def _differ(new: Any, old: Any) -> np.ndarray:
    return np.asarray(new != old) & ~(pd.isna(new) & pd.isna(old))


def _with_changed_columns(graph: Graph, kind: str, was: Any, now: Any) -> tuple[Graph, dict[str, str]]:
    """Also returns where the cells go of a class or weight column that the edits began."""
    name, targets = editing.TABLE_OF_TASK[kind], {}
    table = getattr(graph, name)
    is_orphaned = was.label == now.label and now.label not in table.frame and table.label is None
    if now.label and (not was.label or (is_orphaned and _has_own_labels(was, now))):
        graph = editing.set_label(graph, kind, [], None)
        targets[now.label] = getattr(graph, name).label
    if kind == "edge" and now.weight and not was.weight:
        graph = graph if graph.edges.weight else editing.set_weights(graph, [], [])
        targets[now.weight] = str(graph.edges.weight)
    if kind == "node":
        old, new, present = set(was.features), set(now.features), set(graph.nodes.columns)
        for feature in (old - new) & present - {graph.nodes.label, graph.nodes.name, graph.nodes.split}:
            graph = editing.remove_feature(graph, feature)
        for feature in [each for each in now.features if each not in old and each not in present]:
            graph = editing.add_feature(graph, feature)
    return graph, targets


def _has_own_labels(was: Table, now: Table) -> bool:
    given = was.frame[was.label].reset_index(drop=True).reindex(now.rows_in(was))
    return bool((_differ(now.frame[now.label].array, given.array) & (now.class_codes >= 0)).any())


def _with_typical_features(graph: Graph, unedited: Graph, edited: Graph) -> Graph:
    """A node that was added while a column was the class gets a value once that column is a feature again."""
    nodes, column = graph.nodes, edited.nodes.label
    if column not in nodes.features or column not in nodes.frame:
        return graph
    is_gap = nodes.frame[column].isna() & (nodes.rows_in(unedited.nodes) < 0)
    cells = nodes.frame[column].mask(is_gap, editing.typical_row(nodes)[column].iloc[0])
    return replace(graph, nodes=replace(nodes, frame=nodes.frame.assign(**{str(column): cells})))


def _with_changed_words(table: Table, was: Table, now: Table) -> Features | None:
    if not (table.sparse and was.sparse and now.sparse) or now.sparse is was.sparse:
        return table.sparse
    new, old = (_arranged_like(table, each) for each in (now, was))
    values, is_changed = table.sparse.values, (new != old).multiply(table.rows_in(now)[:, None] >= 0)
    return table.sparse._replace(values=sparse.csr_array(values - values * is_changed + new * is_changed))


def _arranged_like(table: Table, other: Table) -> sparse.csr_array:
    """The other's sparse cells in this table's rows and columns, with zeros where it has none."""
    assert table.sparse and other.sparse
    padded = sparse.block_diag([other.sparse.values, sparse.csr_array((1, 1))], "csr")
    return sparse.csr_array(padded)[table.rows_in(other)][
        :, pd.Index(other.sparse.names).get_indexer(table.sparse.names)
    ]


def _placed(graph: Graph, before: Graph, edited: Graph) -> Graph:
    if edited.positions is None or edited.positions is before.positions:
        return replace(graph)
    positions = np.vstack([edited.positions, [np.nan, np.nan]])[graph.nodes.rows_in(edited.nodes)]
    own = np.nan if graph.positions is None else graph.positions
    return replace(graph, positions=np.where(np.isnan(positions), own, positions))
