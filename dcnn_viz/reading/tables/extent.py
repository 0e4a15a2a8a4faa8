"""Where the table of a text starts, below any titles, and that no other follows it."""

from itertools import chain
from statistics import median

import numpy as np

from dcnn_viz.core.errors import GraphError
from dcnn_viz.reading.tables.columns import is_number
from dcnn_viz.reading.tables.header import names_a_table
from dcnn_viz.reading.tables.sheet import Sheet
from dcnn_viz.reading.tables.vocabulary import is_known, plain


def table_start(rows: list[list[str]], lines: list[int], is_spaced: bool) -> int:
    """The first of some leading rows that belongs to the table, and not to a title above it."""
    fills = [sum(map(bool, row)) for row in rows]
    later = len(rows) // 2
    usual_fill, widest = median(fills[later:]), max(map(len, rows[later:]))
    gaps = [top for top in range(1, len(rows)) if lines[top] > lines[top - 1] + 1]
    for top, row in enumerate(rows[:20]):
        fuller = fills[top] > max(fills[:top], default=0)
        after_gap = top in gaps[:3] and top + 1 not in gaps
        unmistakable = {"source", "target"} <= set(map(plain, row[:60])) or (after_gap and not row[0][-1:].isdigit())
        if fills[top] >= max(2, usual_fill - 1) and names_a_table(row) and (fuller or unmistakable):
            return top
        if fuller and after_gap and top < len(rows) - 1 and len(row) == widest and not any(map(is_number, row)):
            return top
    for top, row in enumerate(rows):
        is_data = len(row) <= widest or len(rows) == 2 or _is_longer_row(row, rows, is_spaced)
        if fills[top] >= max(min(2, usual_fill), usual_fill / 2) and is_data:
            return top
        if (fills[top] > 1 or not is_number(row[0])) and set(row) <= {"", *chain.from_iterable(rows[top + 1 :])}:
            return top  # a short row of an adjacency list
    return 0


def _is_longer_row(row: list[str], rows: list[list[str]], is_spaced: bool) -> bool:
    """Whether a row with extra cells is data, as its numbers or its ids show, and not a sentence."""
    elsewhere = set(chain.from_iterable(other for other in rows if other is not row)) - {""}
    numbers, usual = ([is_number(cell) for cell in each] for each in (row, rows[-1]))
    is_alike = all(numbers) or (any(usual) and numbers[: len(usual)] == usual and len(row) == len(usual) + 1)
    by_chance = len(row) / 2 if is_spaced or any(numbers) else 0
    return is_alike or row[0] in elsewhere or len(elsewhere.intersection(row)) > by_chance


def check_one_table(sheet: Sheet) -> None:
    """A header below an empty line, with a title or without, begins another table."""
    after_gaps = np.flatnonzero(np.diff(sheet.lines) > 1)[:20] + 1
    for row in (int(each) for each in np.r_[after_gaps, after_gaps + 1] if each < len(sheet)):
        names = [plain(cell or "") for cell in sheet.row(row)[:2]]
        begins_nodes = names[0] == "id" and len(names[-1]) > 2 and is_known(names[-1])
        if begins_nodes or names in (["source", "target"], ["from", "to"]):
            raise GraphError(f"{sheet.place(row)} begins a second table. Give each table a file or a sheet of its own.")
