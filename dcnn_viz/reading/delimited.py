"""Split text into cells, whatever its separator, comments and titles."""

import csv
import io
import re
from collections import Counter
from dataclasses import replace
from itertools import islice

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_EDGES, check_limit, check_table
from dcnn_viz.core.wording import counted, quoted
from dcnn_viz.reading.columns import NO_TEXT, is_filled, is_number, text_array
from dcnn_viz.reading.comments import strip_comments
from dcnn_viz.reading.heading import align_short_header, names_a_table, table_start, with_header
from dcnn_viz.reading.sheet import Sheet, unique_names
from dcnn_viz.reading.sources import parsing
from dcnn_viz.reading.spreadsheet_text import unprotect

WHITESPACE, NO_SEPARATOR = " ", "\x1f"
SEPARATORS = ("\t", ";", ",", "|", WHITESPACE)  # a tie goes to the one least likely to occur inside a cell


def read_table(name: str, text: str, separator: str | None = None, unit: str = "line") -> Sheet:
    """A table of text cells. Its header, if it seems to have one, names the columns."""
    if declared := re.match(r'"?sep=([\t -~])"?\n', text):
        separator, text = declared[1], text[declared.end() - 1 :]
    check_limit(text.count("\n"), 2 * MAX_EDGES, "lines", name)
    text, comments = strip_comments(text)
    sample = list(islice(re.finditer(r"\S[^\n]*", text[: 2**21]), 100))
    if not sample:
        raise GraphError(f"{name} has no rows. Export it again, with one edge on each line.")
    starts = [text.rfind("\n", 0, match.start()) + 1 for match in sample]
    lines = [text[start : match.end()] for start, match in zip(starts, sample, strict=True)]
    numbers = [text.count("\n", 0, start) + 1 for start in starts]
    separator = separator or _guess_separator(lines)
    rows = [_split(line, separator) for line in lines]
    if separator == WHITESPACE and _is_prose(rows):
        raise GraphError(f"{name} is not a table with the same columns on every line. Put one edge on each line.")
    top = table_start(rows, numbers)
    width = max(len(rows[top]), _commonest([len(row) for row in rows[top:]][::-1]))
    grid = read_cells(name, text[starts[top] :], separator, width, numbers[top], unit)
    grid = replace(grid, decimal=_decimal_mark(rows[top:]))
    if top:
        grid = grid.noting(f"Skipped {counted(top, unit)} above the table in {name}, from {quoted(lines[0])} on.")
    if len(rows[top]) == width - 1:
        grid = align_short_header(grid)
    sheet = with_header(grid)
    for cells in (_split(line, separator) for line in reversed(comments.leading[-5:])):
        is_wordy = width > 2 and separator != WHITESPACE and all(cells) and not any(map(is_number, cells))
        is_header = not names_a_table(rows[top]) if names_a_table(cells) else is_wordy and not sheet.header
        if len(cells) == width and is_header:
            return with_header(_below(cells, grid), True)
    if comments.total:
        return sheet.noting(f"Skipped {counted(comments.total, f'comment {unit}')} in {name}.")
    return sheet


def _split(line: str, separator: str) -> list[str]:
    line = line.strip().replace("\t", " ") if separator == WHITESPACE else line
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])]
    except csv.Error:  # a cell longer than the csv module allows
        return line.split(separator)


def _commonest(counts: list[int]) -> int:
    return Counter(counts).most_common(1)[0][0]


def _guess_separator(lines: list[str]) -> str:
    """The separator that cuts most lines into the same number of cells."""
    if len(lines) > 1 and all(re.fullmatch(r"[-\d.,\s]+", line) and re.search(r"\d +\d", line) for line in lines[1:]):
        return WHITESPACE  # any commas are decimal marks, and any tabs are just more space
    scores = {NO_SEPARATOR: 0.3}
    for separator in SEPARATORS:
        rows = [row for line in lines if len(row := _split(line, separator)) > 1]
        if rows:
            width = _commonest([len(row) for row in rows])
            agreeing = sum(len(row) == width for row in rows)
            score = (agreeing + len(rows)) / (2 * len(lines)) + 0.2 * any(map(names_a_table, rows[:10]))
            hides_commas = "," in rows[-1][0] and ", " not in rows[-1][0] and not is_number(rows[-1][0])
            scores[separator] = score - 0.35 * (separator == WHITESPACE) - 0.05 * (hides_commas and separator != ",")
    return max(scores, key=scores.__getitem__)


def _is_prose(rows: list[list[str]]) -> bool:
    lengths = set(map(len, rows))
    sentences = _commonest([len(row) for row in rows]) > 4 and not any(is_number(cell) for row in rows for cell in row)
    return len(lengths) > (1 if sentences else max(3, len(rows) / 3)) and not any(map(names_a_table, rows))


def _decimal_mark(rows: list[list[str]]) -> str | None:
    """The mark used by numbers that can be read only one way, which 1,234 cannot."""
    cells = [cell for row in rows for cell in row[:100] if is_number(cell)]
    marks = {match[1] for cell in cells if (match := re.fullmatch(r"-?\d+([.,])(\d{1,2}|\d{4,})", cell))}
    return marks.pop() if len(marks) == 1 else None


def _below(names: list[str], grid: Sheet) -> Sheet:
    pairs = zip(names, grid.columns.items(), strict=True)
    columns = {key: pa.concat_arrays([text_array([name or None]), column]) for name, (key, column) in pairs}
    return replace(grid, columns=columns, lines=np.r_[grid.lines[:1] - 1, grid.lines])


def read_cells(name: str, text: str, separator: str, width: int, first_line: int = 1, unit: str = "line") -> Sheet:
    """Every row that is not empty, as `width` trimmed text cells."""
    text = text.rstrip("\n") + "\n"
    line_count = text.count("\n")
    check_table(line_count, width, name)
    columns = _regular_cells(text, separator, width, line_count)
    if columns is None:
        columns = _ragged_cells(name, text, separator, width, first_line)
    lines = np.arange(len(columns[0])) + first_line
    if len(lines) < line_count:  # some quoted cells hold line breaks
        breaks = np.sum([pc.count_substring(column, "\n").fill_null(0).to_numpy() for column in columns], axis=0)
        lines += breaks.cumsum() - breaks
    trimmed = map(pc.utf8_trim_whitespace, columns)
    columns = [unprotect(pc.if_else(pc.equal(column, ""), NO_TEXT, column)) for column in trimmed]
    sheet = Sheet(name, dict(zip(unique_names([None] * width), columns[:width], strict=True)), lines, unit)
    for surplus in columns[width:]:
        if is_filled(surplus).any():
            raise _too_many_cells(sheet.place(int(is_filled(surplus).argmax())), width)
    return sheet.where(np.any([is_filled(column) for column in columns], axis=0))


def _regular_cells(text: str, separator: str, width: int, line_count: int) -> list[pa.Array] | None:
    """The fast way, for a table with one full row on each line."""
    if separator == WHITESPACE or ('"' in text and (text.count('"') % 2 or f'{separator} "' in text)):
        return None
    names = [str(position) for position in range(width)]
    try:
        table = arrow_csv.read_csv(
            pa.BufferReader(text.encode()),
            arrow_csv.ReadOptions(column_names=names, block_size=2**23),
            arrow_csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
    except pa.ArrowInvalid:
        return None
    return [column.combine_chunks() for column in table.columns] if len(table) == line_count else None


def _ragged_cells(name: str, text: str, separator: str, width: int, first_line: int) -> list[pa.Array]:
    """Short rows are padded. Two spare columns take any trailing separators."""
    with parsing(name, "a table"):
        try:
            frame = pd.read_csv(
                # A full first row fixes the width, which pandas would otherwise take from the data.
                io.BytesIO((separator.join("x" * (width + 2)) + "\n" + text).encode()),
                sep=r"\s+" if separator == WHITESPACE else separator,
                header=None,
                dtype=object,
                na_filter=False,
                skip_blank_lines=False,
                skipinitialspace=True,
                low_memory=False,
            )
        except pd.errors.ParserError as error:
            if long_row := re.search(r"fields in line (\d+)", str(error)):
                raise _too_many_cells(f"{name}, line {int(long_row[1]) + first_line - 2:,}", width) from None
            if open_quote := re.search(r"inside string starting at row (\d+)", str(error)):
                place = f"{name}, line {int(open_quote[1]) + first_line - 1:,}"
                raise GraphError(f"{place}: a quotation mark is never closed. Close it or remove it.") from None
            raise
    return [text_array(cells) for cells in frame.to_numpy()[1:].T]


def _too_many_cells(place: str, width: int) -> GraphError:
    return GraphError(
        f"{place} has more cells than the table's {counted(width, 'column')}. "
        "Give each row one edge or node, and put quotation marks around text that holds the separator."
    )
