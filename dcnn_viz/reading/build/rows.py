"""Put the rows of the planned tables in the graph's order, and their columns side by side."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from dcnn_viz.core.features.columns import SPARSE_BELOW, Features, Matrix, dense
from dcnn_viz.core.limits import check_table
from dcnn_viz.core.wording import counted, listed, quoted
from dcnn_viz.reading.plan import Role, TablePlan
from dcnn_viz.reading.tables.columns import codes_of, first_rows
from dcnn_viz.reading.tables.sheet import by_name, unique_names

SPARSE_FROM = 100  # features; fewer stay ordinary columns, which the page can edit


class Placed(NamedTuple):
    table: TablePlan
    rows: np.ndarray  # the table's row for each of the graph's, or -1
    columns: dict[str, pa.Array]  # in the graph's order

    @classmethod
    def at(cls, table: TablePlan, rows: np.ndarray) -> "Placed":
        if np.array_equal(rows, np.arange(len(table.sheet))):
            return cls(table, rows, table.values)
        positions = pa.array(rows, mask=rows < 0)
        return cls(table, rows, {name: column.take(positions) for name, column in table.values.items()})


def in_node_order(table: TablePlan, nodes: np.ndarray, ids: pa.Array, notes: list[str]) -> Placed:
    """`nodes` has the node on each row of a node table, or -1."""
    sheet, named = table.sheet, np.flatnonzero(nodes >= 0)
    if len(named) < len(nodes):
        first = sheet.place(int(nodes.argmin()))
        notes.append(f"Skipped {counted(len(nodes) - len(named), 'row')} without an id (first: {first}).")
    rows = _first_among(named, nodes, len(ids))
    if (absent := rows < 0).any():
        examples = listed(ids.filter(absent)[:3].to_pylist())
        notes.append(f"{sheet.name} has no row for {counted(absent.sum(), 'node')}, such as {examples}.")
    repeats = named[rows[nodes[named]] != named]
    if not len(repeats):
        return Placed.at(table, rows)
    notes.append(
        f"Merged {counted(len(repeats), 'row')} with an id seen before, such as {quoted(ids[nodes[repeats[0]]])} "
        f"({sheet.place(repeats[0])}). Cells on which they disagree are left empty."
    )
    columns = {}
    for name, column in table.values.items():
        codes = codes_of(column)
        filled = named[codes[named] >= 0]
        agreed = _first_among(filled, nodes, len(ids))
        torn = np.unique(nodes[filled][codes[filled] != codes[agreed[nodes[filled]]]])
        agreed[torn] = -1
        columns[name] = column.take(pa.array(agreed, mask=agreed < 0))
        if len(torn) and table.roles.get(name) == "class":
            notes.append(
                f"{sheet.name} gives several classes to {counted(len(torn), 'node')}, such as {quoted(ids[torn[0]])}. "
                "A node has one class, so those get no label."
            )
    return Placed(table, rows, columns)


def _first_among(rows: np.ndarray, nodes: np.ndarray, node_count: int) -> np.ndarray:
    """For each node, the first of some rows that is about it, or -1."""
    return np.append(rows, -1)[first_rows(nodes[rows], node_count)]


def table_fields(parts: Sequence[Placed], index: pd.Index) -> dict[str, Any]:
    """The arguments of a Table."""
    columns: dict[str, pa.Array] = {}
    features: list[str] = []
    blocks: list[Features] = []
    taken = [name for part in parts for name in part.columns]
    for table, rows, values in parts:
        spread = {}  # the features of each packed column
        for name in dict.fromkeys([*table.sheet.names, *values]):
            if name in values:
                columns[name] = values[name]
            elif name in table.packed and name in table.features:
                own, matrix = table.packed[name]
                taken = unique_names([*taken, *own])
                spread[name] = names = tuple(taken[len(taken) - len(own) :])
                if _is_sparse(matrix):
                    has_row = sparse.diags_array(1.0 * (rows >= 0), format="csr")
                    blocks.append(Features(names, has_row @ sparse.csr_array(matrix)[rows]))
                else:
                    check_table(len(index), len(columns) + len(names), table.sheet.name)
                    cells = np.where(rows >= 0, dense(matrix)[rows].T, np.nan)
                    columns |= by_name(names, (pa.array(each, mask=~np.isfinite(each)) for each in cells))
        features += [each for name in table.features for each in spread.get(name, [name])]
    check_table(len(index), len(columns), "One table")

    def kept_as(role: Role) -> list[str]:
        return [name for part in parts for name in part.table.kept_as(role)]

    wide = None
    if blocks:
        joined = sparse.hstack([block.values for block in blocks], "csr").sorted_indices()
        wide = Features(tuple(name for block in blocks for name in block.names), joined)
    return {
        "frame": pa.table(columns).to_pandas().set_axis(index) if columns else pd.DataFrame(index=index),
        "label": next(iter(kept_as("class")), None),
        "name": next(iter(kept_as("name")), None),
        "split": next(iter(kept_as("split")), None),
        "other_splits": tuple(kept_as("split")[1:]),
        "features": tuple(features),
        "sparse": wide,
    }


def _is_sparse(matrix: Matrix) -> bool:
    """Whether features are kept outside the frame. Those that came sparse stay so, and gaps need the frame."""
    values = matrix if isinstance(matrix, np.ndarray) else matrix.data
    if matrix.shape[1] < SPARSE_FROM or not np.isfinite(values).all():
        return False
    return not isinstance(matrix, np.ndarray) or int(np.count_nonzero(matrix)) < SPARSE_BELOW * matrix.size
