"""Collect the rows of a file that lists them one at a time, each with its own attributes."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.limits import MAX_EDGES, MAX_NODES, check_limit, check_table
from dcnn_viz.reading.tables.columns import NO_TEXT, text_array
from dcnn_viz.reading.tables.listing import ID, SOURCE, TARGET
from dcnn_viz.reading.tables.sheet import Sheet, by_name

BATCH = 5000  # rows that wait as Python objects, which take many times the memory of Arrow's text


class Records:
    def __init__(self, name: str, what: str, unit: str | None = None) -> None:
        self._name, self._what, self._unit = name, what, unit or what
        self._key_names = {"node": (ID,), "edge": (SOURCE, TARGET), "row": ()}[what]
        self._waiting: list[tuple[Sequence[object], Mapping[str, object], int]] = []
        self._batches: list[tuple[list[pa.Array], dict[str, pa.Array], np.ndarray]] = []
        self._names: dict[str, None] = {}
        self.count = 0

    def add(self, keys: Sequence[object], attributes: Mapping[str, object], line: int | None = None) -> None:
        self.count += 1
        self._waiting.append((keys, attributes, line or self.count))
        if len(self._waiting) == BATCH:
            self._pack()

    def _pack(self) -> None:
        check_limit(self.count, MAX_NODES if self._what == "node" else MAX_EDGES, f"{self._what}s or more", self._name)
        rows = [attributes for _, attributes, _ in self._waiting]
        names = dict.fromkeys(chain.from_iterable(rows))
        self._names |= names
        check_table(self.count, len(self._names), self._name)
        keys = [text_cells([row[0][at] for row in self._waiting]) for at in range(len(self._key_names))]
        columns = {name: text_cells([row.get(name) for row in rows]) for name in names}
        self._batches.append((keys, columns, np.array([row[2] for row in self._waiting], dtype=int)))
        self._waiting = []

    def sheet(self, declared: Iterable[str] = (), defaults: Mapping[str, str] | None = None) -> Sheet:
        """Columns that the format has declared come last, in that order."""
        self._pack()
        for name in declared:
            if name in self._names or (defaults and name in defaults):
                self._names[name] = self._names.pop(name, None)
        check_table(self.count, len(self._names), self._name)
        keys, batches, lines = zip(*self._batches, strict=True)
        columns = [pa.concat_arrays(each) for each in zip(*keys, strict=True)]
        for name in self._names:
            parts = (
                batch.pop(name, pa.nulls(len(rows), pa.string())) for batch, rows in zip(batches, lines, strict=True)
            )
            column = pa.concat_arrays(list(parts))
            columns.append(column.fill_null(defaults[name]) if defaults and defaults.get(name) else column)
        names = map(_cell, [*self._key_names, *self._names])
        return Sheet(self._name, by_name(names, columns), np.concatenate(lines), self._unit)


def text_cells(values: Sequence[object]) -> pa.Array:
    try:
        cells = text_array(values)
    except (pa.ArrowException, UnicodeError):
        cells = text_array([_cell(value) for value in values])
    return pc.if_else(pc.equal(cells, ""), NO_TEXT, cells)


def _cell(value: object) -> str | None:
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if value is None or (isinstance(value, float | np.floating) and value != value):
        return None
    # JSON and GML can spell half of a surrogate pair, which Arrow cannot hold.
    return (", ".join(map(str, value)) if isinstance(value, list) else str(value)).encode(errors="replace").decode()


def flipped(number: object) -> str | None:
    """A y on the screen, where it grows downwards, as one that grows upwards."""
    return None if number is None else f"-{number}".removeprefix("--")
