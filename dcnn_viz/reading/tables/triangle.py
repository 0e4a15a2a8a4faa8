"""Half of a symmetric matrix, with one entry more or less on each line."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_CELLS, check_limit
from dcnn_viz.reading.tables.columns import is_counter, is_number, is_unique, numbered, text_array
from dcnn_viz.reading.tables.delimited import Delimited
from dcnn_viz.reading.tables.listing import Listing, entries_listing
from dcnn_viz.reading.tables.numbers import read_numbers
from dcnn_viz.reading.tables.sheet import Sheet


def read_triangle(table: Delimited) -> Listing | None:
    """None for any other table, and where the entries stand below their columns' names as in a whole matrix."""
    start = [line for line in table.text[:100_000].split("\n", 20) if line.strip()][1:5]
    separator = next((each for each in "\t;," if each in "".join(start)), None)
    if not _growth([_cells(line, separator) for line in start]):
        return None
    check_limit(table.text.count(separator or " "), MAX_CELLS // 4, "cells", table.name)
    lines = enumerate(table.text.split("\n"), 1)
    by_line = {number: cells for number, line in lines if (cells := _cells(line, separator))}
    header = [] if _growth(list(by_line.values())) else by_line.pop(min(by_line))
    rows = list(by_line.values())
    step, firsts = _growth(rows), text_array([row[0] for row in rows])
    if not step or len(rows) < 3 or is_counter(firsts) or (step > 0 and separator and len(header) > 1):
        return None
    has_names = not is_number(rows[0][0]) and is_unique(firsts)
    entries = [row[has_names:] for row in rows]
    counts = list(map(len, entries))
    if min(counts) > 1 or not all(is_number(cell) for row in entries for cell in row):
        return None
    column = {"entry": text_array([cell for row in entries for cell in row])}
    sheet = Sheet(table.name, column, np.repeat(list(by_line), counts), table.unit)
    values = read_numbers(sheet, "entry").values
    ends = (np.tril_indices if step > 0 else np.triu_indices)(len(rows), 0 if min(counts) else -step)
    if min(counts) and not _is_diagonal(values, ends[0] == ends[1]):
        raise GraphError(f"{table.name} is half of a matrix, perhaps without its diagonal. Give the whole matrix.")
    names = firsts if has_names else text_array(header[-len(rows) :]) if len(header) >= len(rows) else None
    return _undirected(sheet, numbered(0, len(rows)) if names is None else names, ends, values, names is None)


def _cells(line: str, separator: str | None) -> list[str]:
    line = line.rstrip(f" {separator or ''}")
    return [cell.strip(' "') for cell in line.split(separator)] if line else []


def _growth(rows: list[list[str]]) -> int:
    """1 if each row is a cell longer than the last, -1 if each is a cell shorter, and otherwise 0."""
    steps = set(np.diff([len(row) for row in rows]).tolist())
    return steps.pop() if steps in ({1}, {-1}) else 0


def _is_diagonal(values: np.ndarray, is_last: np.ndarray) -> bool:
    """A node has no edge to itself, or is more like itself than like any other."""
    return len(set(values[is_last])) == 1 and (values[0] == 0 or values[0] > values[~is_last].max())


def _undirected(
    sheet: Sheet, ids: pa.Array, ends: tuple[np.ndarray, ...], values: np.ndarray, anonymous: bool
) -> Listing:
    is_edge = values != 0
    edges = sheet.derived({}, sheet.lines[is_edge]).noting(f"Read {sheet.name} as half of an adjacency matrix.")
    listing = entries_listing(edges, ids, ends[0][is_edge], ends[1][is_edge], values[is_edge])
    return replace(listing, directed=False, halved=True, anonymous=anonymous)
