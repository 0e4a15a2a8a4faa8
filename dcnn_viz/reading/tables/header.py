"""Whether a table's first row is a header, and the rows below a header that are no data."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.wording import counted, listed, quoted
from dcnn_viz.reading.tables.columns import (
    GAP_WORDS,
    filled_count,
    first_cells,
    holds_numbers,
    is_counter,
    is_number,
    is_unique,
    overlap,
    text_array,
)
from dcnn_viz.reading.tables.sheet import Sheet, by_name
from dcnn_viz.reading.tables.vocabulary import GRAPH_IDS, id_rank, is_known, is_total, named_ends, plain


def names_a_table(row: Sequence[str | None]) -> bool:
    """Whether a row plainly names the columns of an edge list or a node table."""
    cells = [cell for cell in row[:60] if cell]
    if any(map(is_number, cells[:3])) or any(cell.endswith(":") for cell in cells):
        return False
    ends = named_ends(cells)
    if ends is not None and ends.sure:
        return True
    return any(plain(cell) in ("id", "nodeid", "node", "index", "vertex", *GRAPH_IDS) for cell in cells[:2])


def align_short_header(grid: Sheet) -> Sheet:
    """R writes no name for its column of row names. Move such a header one cell to the right."""
    if len(grid) < 2 or len(grid.columns) < 2:
        return grid
    names, body = grid.row(0)[:-1], list(grid.between(1).columns.values())
    if not filled_count(body[-1]) or not is_unique(body[0]):
        return grid
    if set(names) != set(first_cells(body[0], len(names))):
        if not _guess_header(grid)[0]:
            return grid
        ends = named_ends([name or "" for name in names[:2]])
        if ends is not None and len(body) > 2:
            moved = overlap(body[1], body[2])
            if moved < overlap(body[0], body[1]) and not (is_counter(body[0]) and moved > 0.3):
                return grid
        elif id_rank(names[0] or "") is not None and not (holds_numbers(body[0]) and is_unique(body[1])):
            return grid
    firsts = [None, *names]
    columns = [pa.concat_arrays([text_array([first]), rest]) for first, rest in zip(firsts, body, strict=True)]
    moved_grid = replace(grid, columns=dict(zip(grid.names, columns, strict=True)))
    return moved_grid.noting(f"The header of {grid.name} is one cell short, so its first column is read as row names.")


def with_header(grid: Sheet, header: bool | None = None) -> Sheet:
    """Name a grid's columns by its first row, or by their position. None asks for a guess."""
    sheet = grid
    if not len(grid):
        return grid
    if header is None:
        header, sure = _guess_header(grid)
        if not sure:
            role = "column names" if header else "data"
            sheet = sheet.noting(f"Took the first row of {grid.name} ({listed(filter(None, grid.row(0)))}) as {role}.")
    if header:
        cells = grid.row(0)
        body = _without_repeats(sheet.between(1), cells)
        names = (cell and " ".join(cell.split()) for cell in cells)
        sheet = _without_footer(replace(body, columns=by_name(names, body.columns.values())))
    whole = zip(sheet.names, grid.columns.values(), strict=True)
    blank = [name for name, column in whole if not filled_count(column)]
    return replace(sheet.without(*blank), grid=grid, header=header)


def rehead(sheet: Sheet, header: bool | None) -> Sheet:
    """Follow a choice in place of the guess."""
    if header is None or sheet.grid is None or header == sheet.header:
        return sheet
    new = with_header(sheet.grid, header)
    return replace(sheet, columns=new.columns, lines=new.lines, notes=new.notes, header=header)


def _guess_header(grid: Sheet) -> tuple[bool, bool]:
    """Whether the first row is a header, and whether that is beyond doubt."""
    row = grid.row(0)
    if names_a_table(row) and not _is_numbered_edge(grid):
        return True, True
    pairs = [(cell, column[1:]) for cell, column in zip(row, grid.columns.values(), strict=True)]
    pairs = [(cell, body) for cell, body in pairs[:30] + pairs[30:][-5:] if cell or filled_count(body)]
    cells = [cell for cell, _ in pairs if cell and cell.lower() not in GAP_WORDS]
    texts = [cell for cell in cells if not is_number(cell)]
    if len(grid) == 1:
        return bool(cells) and all(is_known(cell) and len(cell) > 2 and cell.isalpha() for cell in cells), True
    recurs = any(pc.is_in(body, text_array(texts)).true_count for _, body in pairs)
    if any(cell in texts and holds_numbers(body) for cell, body in pairs) and not (recurs and len(texts) < len(cells)):
        return True, True
    if pairs[0][0] is None and len(cells) == len(pairs) - 1 > 0 and not pairs[0][1].null_count:
        return True, True  # the empty corner above row names
    if not texts:  # pandas numbers the columns that have no names
        counts = cells == [str(position) for position in range(len(cells))]
        return counts and not all(holds_numbers(body) for _, body in pairs), True
    if recurs:
        return False, True
    if len(texts) == len(cells) and cells[:2] in (["u", "v"], ["i", "j"]):
        return True, False
    if all(_is_shaped_like(cell, body) for cell, body in pairs if cell):
        return False, True
    if any(is_known(cell) for cell in texts if len(cell) > 1) and not is_number(pairs[-1][0]):
        return True, True
    return cells[len(texts) :] in ([], ["0"]) and _rows_interlock([body for _, body in pairs]), False


def _is_numbered_edge(grid: Sheet) -> bool:
    """Whether a first row such as "node1, node2" has more of its kind below it."""
    first_two = [first_cells(column) for column in list(grid.columns.values())[:2]]
    return all(
        len(cells) > 1 and cells[0][-1].isdigit() and _shape(cells[0]) == _shape(cells[1]) for cells in first_two
    )


def _is_shaped_like(cell: str, body: pa.Array) -> bool:
    """Whether a cell is made like those below it, as "YKR026C" or "b" may be and "gene" is not."""
    below = first_cells(body)
    if re.search(r"\d", cell) or len(cell) == 1 or cell.isupper():
        return _shape(cell) in map(_shape, below) and (len(set(map(len, below))) == 1 or not cell.isalpha())
    return False


def _shape(cell: str) -> str:
    return re.sub(r"\d+", "0", re.sub("[a-z]", "a", re.sub("[A-Z]", "A", cell)))


def _rows_interlock(body: list[pa.Array]) -> bool:
    """Whether nearly every row shares a value with another, which makes a row that shares none stand out."""
    rows = list(zip(*(column[:5000].to_pylist() for column in body), strict=True))
    counts = Counter(cell for row in rows for cell in set(row) if cell)
    return len(rows) >= 4 and sum(any(counts[cell] > 1 for cell in row) for row in rows) >= 0.75 * len(rows)


def _without_repeats(body: Sheet, header: list[str | None]) -> Sheet:
    """Files that were joined end to end repeat their header."""
    repeats = np.ones(len(body), dtype=bool)
    for name, column in zip(header, body.columns.values(), strict=True):
        if name is not None and repeats.any():
            repeats &= pc.equal(column, name).fill_null(False).to_numpy(zero_copy_only=False)
    if not repeats.any() or all(map(is_number, filter(None, header))):
        return body
    return body.where(~repeats).noting(f"Skipped {counted(repeats.sum(), 'repeat')} of the header in {body.name}.")


def _without_footer(sheet: Sheet) -> Sheet:
    """A last row of totals, or a lone remark such as "Source: census" or SQL's "(15 rows)"."""
    cells = list(filter(None, sheet.row(-1))) if len(sheet) > 2 else []
    texts = [cell for cell in cells if not is_number(cell)]
    is_remark = len(cells) == 1 < len(sheet.columns) and re.match(r"\w[\w ]*: \S|\(?\d+ rows?\b", cells[0])
    if len(texts) != 1 or not (is_remark or is_total(texts[0])):
        return sheet
    above = sheet.between(0, -1)
    if any(pc.is_in(column, text_array(texts)).true_count for column in above.columns.values()):
        return sheet
    return above.noting(f"Skipped {quoted(texts[0]) if is_remark else 'the row of totals'} ({sheet.place(-1)}).")
