"""Recognise an adjacency matrix among tables, and list its edges."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_EDGES, check_limit
from dcnn_viz.core.wording import listed, quoted
from dcnn_viz.reading.guess.two_kinds import ask_about_kinds
from dcnn_viz.reading.questions import OpenQuestion, yes_or_no
from dcnn_viz.reading.tables.columns import (
    GAP_WORDS,
    first_cells,
    holds_fractions,
    holds_numbers,
    is_counter,
    is_filled,
    is_list,
    is_number,
    is_unique,
    numbered,
    on_one_line,
    prefixed,
    text_array,
)
from dcnn_viz.reading.tables.header import names_a_table, rehead
from dcnn_viz.reading.tables.listing import Listing, entries_listing
from dcnn_viz.reading.tables.numbers import read_numbers
from dcnn_viz.reading.tables.sheet import Sheet
from dcnn_viz.reading.tables.vocabulary import AMOUNTS, WEIGHTS, is_known, is_total, is_unnamed, named_ends, plain

# Up to this size, a few rows of an edge list are easily square by chance.
_SMALL = 5
_MARKS = ("x", "true", "false", "yes", "no", "inf")


class Matrix(NamedTuple):
    cells: Sheet  # the entries alone
    rows: pa.Array | None  # the id of each row and of each column, where the file gives them
    columns: pa.Array | None
    square: bool = True  # otherwise rows and columns are different kinds of node


def find_matrix(sheet: Sheet, insist: bool = False) -> Matrix | None:
    """The table as a matrix, if it has that form. `insist` takes any block of numbers."""
    if len(sheet.columns) < 2 or not len(sheet) or sheet.surplus or is_list(sheet.columns[sheet.names[1]]):
        return None
    if abs(len(sheet) - len(sheet.columns)) <= 3 + len(sheet) / 3:
        headed, headless = rehead(sheet, True), rehead(sheet, False)
        if sheet.header is not False:
            matrix = _named_on_both_sides(headed) or _square(headed, insist) or _square(headless, insist)
        elif len(set(sheet.row(0))) < len(sheet.columns) - (len(sheet) > _SMALL):  # names repeat in the corner at most
            matrix = _square(headless, insist)
        else:  # In a small block of numbers, the first row and column often agree by chance.
            named = _named_on_both_sides(headed) if len(sheet) > _SMALL else None
            matrix = named or _square(headless, insist) or _square(headed, insist)
        if matrix:
            return matrix
    ends = named_ends(sheet.names)
    if ends is not None and ends.sure and not insist:
        return None
    if insist and sheet.header is False and _is_numeric(sheet):
        rows, columns = prefixed("row", numbered(0, len(sheet))), prefixed("column", numbered(0, len(sheet.columns)))
        return Matrix(sheet, rows, columns, square=False)
    return _two_mode(rehead(sheet, True) if insist else sheet, insist)


def ask_if_matrix(sheet: Sheet) -> None:
    """Nothing but 0 and 1, or a zero in every column of counts, is usual in a matrix and rare in a list of edges."""
    ends = named_ends(sheet.names)
    if len(sheet) < 3 or len(sheet.columns) < 3 or (ends and ends.sure) or sheet.surplus:
        return
    has_names = not holds_numbers(first := sheet.columns[sheet.names[0]])
    cells = sheet.without(sheet.names[0]) if has_names else sheet
    if not _is_numeric(cells) or (has_names and not is_unique(first)):
        return
    A = _corner(cells)
    are_counts = (A == 0).any(axis=1).all() and (len(A) > 2 or len(np.unique(A)) <= A.size / 6)
    if np.isin(A, (0, 1)).all() or (has_names and are_counts):
        answers = yes_or_no("matrix", "A matrix of rows against columns", "One edge on each row")
        raise OpenQuestion(f"{sheet.name} may be a matrix, with 0 for no edge.", sheet.origin, *answers)


def _named_on_both_sides(sheet: Sheet) -> Matrix | None:
    """A column that repeats the header's names shows a matrix, even with its order changed or a column added."""
    for side in dict.fromkeys(sheet.names[:2] + sheet.names[-2:]):
        named = sheet.where(is_filled(sheet.columns[side]))
        rows, cells = named.text(side), named.without(side)
        row_of = _rows_of_columns(cells.names, rows.to_pylist())
        if len(row_of) < (max(3, 0.6 * len(rows)) if len(rows) > 3 else 2):
            continue
        extras = [name for name in cells.names if name not in row_of and _is_margin(cells, name)]
        cells = cells.without(*extras)
        if len(row_of) >= 0.6 * len(cells.columns) and is_unique(rows) and _is_numeric(cells, marks=_MARKS):
            if extras:
                cells = cells.noting(f"Left out {listed(extras)}, which is no node of the matrix.")
            cells, row_of = _with_other_spellings(cells, rows.to_pylist(), row_of)
            if strays := sorted({*rows.to_pylist(), *cells.names} - {*row_of, *row_of.values()}):
                cells = cells.noting(f"{listed(strays)}: named on only one side of the matrix. Check the spelling.")
            return Matrix(cells, rows, text_array([row_of.get(name, name) for name in cells.names]))
    return None


def _with_other_spellings(cells: Sheet, rows: list[str], row_of: dict[str, str]) -> tuple[Sheet, dict[str, str]]:
    """Where the rows and the columns run in one order, an odd name on each side is one node."""
    pairs = list(zip(cells.names, rows, strict=False))
    odd = {column: row for column, row in pairs if column not in row_of}
    if len(rows) != len(cells.columns) or any(row_of.get(column, row) != row for column, row in pairs):
        return cells, row_of
    notes = (
        f"Took column {quoted(column)} and row {quoted(row)} of the matrix as one node." for column, row in odd.items()
    )
    return cells.noting(*notes), row_of | odd


def _is_margin(cells: Sheet, name: str) -> bool:
    return (
        is_total(name)
        or (is_unnamed(name) and not re.fullmatch(r"[VX]?\d+", name))
        or not _is_numeric(cells, name, marks=_MARKS)
    )


def _square(sheet: Sheet, insist: bool) -> Matrix | None:
    """A square block of numbers, with names on one side at most."""
    if len(sheet) < 2 or not sheet.columns:
        return None
    first, *others = sheet.names
    headed = sheet.header is not False
    if len(others) == len(sheet) and is_unique(rows := sheet.text(first)) and not rows.null_count:
        cells = sheet.without(first)
        nameless = (not headed and not holds_numbers(rows)) or (headed and all(map(is_unnamed, others)))
        # The header may abbreviate the names of the rows. Symmetry shows that they are the same nodes.
        if _is_numeric(cells) and (insist or (_is_plausible(cells) if nameless else headed and _is_symmetric(cells))):
            return Matrix(cells, rows, rows)
    if len(sheet.columns) == len(sheet) and _is_numeric(sheet) and (insist or _is_plausible(sheet)):
        if not headed:
            return Matrix(sheet, None, None)
        if insist or not (names_a_table(sheet.names) or plain(sheet.names[-1]) in WEIGHTS | AMOUNTS - {"n", "w"}):
            return Matrix(sheet, text_array(sheet.names), text_array(sheet.names))
    return None


def _rows_of_columns(columns: Sequence[str], rows: list[str]) -> dict[str, str]:
    """The row that each column stands for. R turns "1" into "X1" and "a b" into "a.b" in a header."""
    by_name = {_unmangled(row): row for row in rows} | {row: row for row in rows}
    found = {column: by_name.get(column) or by_name.get(_unmangled(column)) for column in columns}
    return {column: row for column, row in found.items() if row is not None}


def _unmangled(name: str) -> str:
    return re.sub(r"^[xv](?=\d)", "", re.sub(r"[\W_]", "", name.lower()))


def _is_numeric(cells: Sheet, *names: str, marks: tuple[str, ...] = ()) -> bool:
    filled = [cell for name in names or cells.names[:20] for cell in first_cells(cells.columns[name], 20)]
    return sum(is_number(cell) or cell.lower() in (*GAP_WORDS, "-", *marks) for cell in filled) >= 0.85 * len(filled)


def _corner(cells: Sheet) -> np.ndarray:
    """The first rows and columns as numbers."""
    corner = replace(cells.between(0, 30), decimal=cells.decimal or ".")
    return np.nan_to_num([read_numbers(corner, name).values for name in cells.names[:30]])


def _is_symmetric(cells: Sheet) -> bool:
    A = _corner(cells)
    return len(A) > 3 and bool(A.any()) and np.array_equal(A, A.T)


def _is_plausible(cells: Sheet) -> bool:
    A = _corner(cells)
    is_typical = not A.diagonal().any() or np.array_equal(A, A.T) or np.isin(A, (0, 1)).all()
    return len(A) > _SMALL or (len(A) > 2 and bool(is_typical))


def _two_mode(sheet: Sheet, insist: bool) -> Matrix | None:
    """Counts of one kind of node against another, such as people at events."""
    if len(sheet.columns) < 2 or sheet.header is False:
        return None
    first, *others = sheet.names
    rows, cells = sheet.text(first), sheet.without(first)
    if rows.null_count or not is_unique(rows) or not _is_numeric(cells):
        return None
    counts = not any(holds_fractions(cells.columns[name]) for name in others[:20])
    unlabelled = is_unnamed(first) and not holds_numbers(rows) and sum(map(is_known, others)) < len(others) / 4
    if insist or (len(others) > 2 and counts and unlabelled):
        return Matrix(cells, rows, text_array(others), square=False)
    return None


def _with_sides_apart(matrix: Matrix) -> Matrix:
    """Users 1 to 3 against films 1 to 5 are eight nodes."""
    cells, rows, columns, _ = matrix
    if rows is None or columns is None or len(rows) == len(columns) or not (is_counter(rows) and is_counter(columns)):
        return matrix
    if cells.choices.two_kinds is None:
        ask_about_kinds("The rows and the columns", cells)
    return (
        Matrix(cells, prefixed("row", rows), prefixed("column", columns), False) if cells.choices.two_kinds else matrix
    )


def matrix_listing(matrix: Matrix) -> Listing:
    matrix = _with_sides_apart(matrix)
    cells = matrix.cells
    entries: list[np.ndarray] = []
    for name in cells.names:
        values, unreadable = read_numbers(cells, name)
        if unreadable.any():  # a cross marks an edge, except on the diagonal
            crosses = np.isin(cells.text(name).fill_null("").to_pylist(), ("x", "X"))
            on_diagonal = np.arange(len(cells)) == len(entries)
            values, unreadable = np.where(crosses, ~on_diagonal, values), unreadable & ~crosses
        if unreadable.any():
            row = int(unreadable.argmax())
            raise GraphError(
                f"{cells.place(row)}: {quoted(cells.columns[name][row])} in the matrix is not a number. "
                "Write a weight there, or 0 for no edge."
            )
        entries.append(values)
    table = np.array(entries).T
    rows, columns = np.nonzero((table != 0) & ~np.isnan(table))
    check_limit(len(rows), 2 * MAX_EDGES, "entries", cells.name)
    row_ids = numbered(0, len(cells)) if matrix.rows is None else matrix.rows
    column_ids = row_ids if matrix.columns is None else matrix.columns
    ids = pa.concat_arrays([row_ids, column_ids]).unique()
    targets = pc.index_in(column_ids, ids).to_numpy()[columns]
    edges = cells.derived({}, cells.lines[rows])
    listing = entries_listing(edges, on_one_line(ids), rows, targets, table[rows, columns])
    half_blank = len(table) == len(table.T) and any(
        np.isnan(half[np.triu_indices(len(half), 1)]).all() for half in (table, table.T)
    )
    kind = "an adjacency matrix" if matrix.square else "a matrix whose rows and columns are two kinds of node"
    return replace(
        listing,
        edges=listing.edges.noting(f"Read {cells.name} as {kind}."),
        directed=listing.directed and matrix.square and not half_blank,
        anonymous=matrix.rows is None,
    )
