"""A table as parsed, before its columns have types or roles."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
import pyarrow as pa

from dcnn_viz.core.wording import listed, quoted
from dcnn_viz.reading.choices import Choices, UnknownColumn
from dcnn_viz.reading.sources import Kind
from dcnn_viz.reading.tables.columns import as_text, filled_count


@dataclass(frozen=True, eq=False)
class Sheet:
    name: str
    columns: dict[str, pa.Array]  # text, or numbers and lists where the format has types; null marks an empty cell
    lines: np.ndarray  # where each row is in the file, for messages
    unit: str = "line"  # what `lines` counts
    decimal: str | None = "."  # the decimal mark, or None if the file does not show it
    separator: str = ""  # of a table that was text
    notes: tuple[str, ...] = ()
    grid: "Sheet | None" = None  # the same cells with the first row among them, if that row's role was a guess
    header: bool | None = None  # that guess
    preamble: tuple[str, ...] = ()  # the titles and comments above the table
    surplus: "Sheet | None" = None  # the rows that run past the last column, each with a list of those cells
    optional: bool = False  # part of a workbook or archive, so it may have nothing to do with the graph
    kind: Kind | None = None  # if the user or the format says which table it is
    origin: int = 0  # the source that it came from
    choices: Choices = field(default_factory=Choices)  # those in force for that source

    @classmethod
    def of(cls, name: str, columns: Mapping[str, pa.Array], unit: str = "row") -> Self:
        count = len(next(iter(columns.values()), ()))
        return cls(name, dict(columns), np.arange(1, count + 1), unit)

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.columns)

    def text(self, column: str) -> pa.Array:
        return as_text(self.columns[column])

    def row(self, row: int) -> list[str | None]:
        return [column[row].as_py() for column in self.columns.values()]

    def place(self, row: int) -> str:
        return f"{self.name}, {self.unit} {self.lines[row]:,}"

    def take(self, rows: np.ndarray) -> Self:
        positions = pa.array(rows, pa.int64())
        columns = {name: column.take(positions) for name, column in self.columns.items()}
        return replace(self, columns=columns, lines=self.lines[rows])

    def where(self, keep: np.ndarray) -> Self:
        return self if keep.all() else self.take(np.flatnonzero(keep))

    def between(self, start: int, stop: int | None = None) -> Self:
        columns = {name: column[start:stop] for name, column in self.columns.items()}
        return replace(self, columns=columns, lines=self.lines[start:stop])

    def without(self, *names: object) -> Self:
        gone = set(names)
        return replace(self, columns={name: column for name, column in self.columns.items() if name not in gone})

    def without_empty(self) -> Self:
        return self.without(*(name for name, column in self.columns.items() if not filled_count(column)))

    def with_columns(self, columns: Mapping[str, pa.Array]) -> Self:
        return replace(self, columns=self.columns | dict(columns))

    def noting(self, *notes: str) -> Self:
        return replace(self, notes=(*self.notes, *notes))

    def derived(self, columns: Mapping[str, pa.Array], lines: np.ndarray) -> Self:
        """Another table from the same file, whose columns no header names."""
        return replace(self, columns=dict(columns), lines=lines, grid=None, header=None, surplus=None)


def find_column(keyword: str, wanted: str, names: Iterable[str], where: str) -> str:
    """The column that a choice names, in any letter case."""
    names = list(names)
    for name in (wanted, *(name for name in names if name.lower() == wanted.lower())):
        if name in names:
            return name
    remedy = f"Choose from {listed(names, 8)}." if names else "Leave that choice out."
    raise UnknownColumn(f"{where} has no column {quoted(wanted)} to use for {keyword}=. {remedy}", keyword, wanted)


def unique_names(names: Iterable[str | None]) -> list[str]:
    """Name blank columns by their position, and number the repeats."""
    taken: dict[str, int] = {}
    for position, name in enumerate(names, 1):
        base = unique = name or f"column {position}"
        while unique in taken:
            taken[base] += 1
            unique = f"{base} ({taken[base]})"
        taken[unique] = 1
    return list(taken)


def by_name(names: Iterable[str | None], columns: Iterable[pa.Array]) -> dict[str, pa.Array]:
    return dict(zip(unique_names(names), columns, strict=True))


def file_stem(name: str) -> str:
    """A file's name without its ending, its sheet or KONECT's "out."."""
    name = re.sub(r" \[.*\]$", "", name).removeprefix("out.")
    return re.sub(r"\.[A-Za-z]\w{0,8}$", "", name) or name
