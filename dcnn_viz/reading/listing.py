"""What a graph format yields: edges whose ends need no guess, and the nodes that it declares."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.limits import MAX_EDGES, MAX_NODES, check_limit, check_table
from dcnn_viz.reading.columns import is_unique, text_array
from dcnn_viz.reading.sheet import Sheet, unique_names

SOURCE, TARGET, ID, WEIGHT, DIRECTION = "source", "target", "id", "weight", "direction"


@dataclass(frozen=True, eq=False)
class Listing:
    edges: Sheet  # with the columns SOURCE and TARGET
    nodes: Sheet | None = None  # with the column ID
    graphs: Sheet | None = None  # the members of a collection
    directed: bool | None = None
    mirrored: bool = False  # each edge stands for both directions, as in half of a symmetric matrix
    anonymous: bool = False  # the ids are only positions, so a node table may give better ones
    title: str | None = None  # where the name of the file of edges would be a poor one


class Records:
    """Collects the nodes or the edges of a file that lists them one at a time, each with its own attributes."""

    def __init__(self, name: str, what: str, unit: str | None = None) -> None:
        self._name, self._what, self._unit = name, what, unit or what
        self._keys = {"node": (ID,), "edge": (SOURCE, TARGET), "row": ()}[what]
        self._limit = MAX_NODES if what == "node" else MAX_EDGES
        self._key_cells: list[list[str | None]] = [[] for _ in self._keys]
        self._cells: dict[str, list[str | None]] = {}
        self._lines: list[int] = []

    def add(self, keys: Iterable[object], attributes: Mapping[str, object], line: int | None = None) -> None:
        row = len(self._lines)
        check_limit(row + 1, self._limit, f"{self._what}s or more", self._name)
        self._lines.append(line or row + 1)
        for cells, key in zip(self._key_cells, keys, strict=True):
            cells.append(_cell(key))
        for name, value in attributes.items():
            cells = self._cells.setdefault(str(name), [])
            if len(cells) < row:
                check_table(row, len(self._cells), self._name)
                cells += [None] * (row - len(cells))
            cells[row:] = [_cell(value)]

    def sheet(self) -> Sheet:
        count = len(self._lines)
        check_table(count, len(self._cells), self._name)
        names = unique_names(map(_encodable, [*self._keys, *self._cells]))
        columns = [
            text_array(cells + [None] * (count - len(cells))) for cells in (*self._key_cells, *self._cells.values())
        ]
        return Sheet(self._name, dict(zip(names, columns, strict=True)), np.array(self._lines, dtype=int), self._unit)


def _cell(value: object) -> str | None:
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, list):
        return _encodable(", ".join(map(str, value))) or None
    is_gap = value is None or (isinstance(value, float | np.floating) and value != value)
    return None if is_gap else _encodable(str(value)) or None


def _encodable(text: str) -> str:
    """JSON and GML can spell half of a surrogate pair, which Arrow cannot hold."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def named_by(listing: Listing, column: str) -> Listing:
    """Use a column as the ids in place of a format's serial numbers, if it tells all the nodes apart."""
    nodes, edges = listing.nodes, listing.edges
    if nodes is None or column not in nodes.columns:
        return listing
    names = nodes.columns[column]
    rows = {end: pc.index_in(edges.columns[end], nodes.columns[ID]) for end in (SOURCE, TARGET)}
    if names.null_count or not is_unique(names) or any(each.null_count for each in rows.values()):
        return listing
    edges = edges.with_columns({end: names.take(each) for end, each in rows.items()})
    return replace(listing, nodes=nodes.without(column).with_columns({ID: names}), edges=edges, anonymous=False)


def prefixed(kind: str, ids: pa.Array) -> pa.Array:
    """Keep apart two kinds of node that are both numbered from 1."""
    return pc.binary_join_element_wise(kind, ids, " ")
