"""Find the table in a text, whatever its separator, comments and titles."""

import re
from collections import Counter
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_EDGES, check_limit
from dcnn_viz.core.wording import counted, quoted
from dcnn_viz.reading.tables.columns import is_number, text_array
from dcnn_viz.reading.tables.comments import MARK, TIGHT_MARK, without_comments, without_traps
from dcnn_viz.reading.tables.extent import check_one_table, table_start
from dcnn_viz.reading.tables.header import align_short_header, names_a_table, with_header
from dcnn_viz.reading.tables.sheet import Sheet
from dcnn_viz.reading.tables.splitting import WHITESPACE, split_rows, split_table

NO_SEPARATOR = "\x1f"
SEPARATORS = ("\t", ";", ",", "|", WHITESPACE)  # a tie goes to the one least likely to occur inside a cell

Rows = dict[int, list[str]]  # by line


class Delimited(NamedTuple):
    """Text that holds a table, and what its format says about it."""

    name: str
    text: str
    separator: str | None = None
    unit: str = "line"
    decimal: str | None = None


def read_table(delimited: Delimited) -> Sheet:
    """A table of text cells. Its header, if it seems to have one, names the columns."""
    name, text, separator, unit, decimal = delimited
    if declared := re.match(r'"?sep=([\t -~])"?\n', text):
        separator, text = declared[1], text[declared.end() - 1 :]
    check_limit(text.count("\n"), 2 * MAX_EDGES, "lines", name)
    text = without_traps(text)
    lines, sample = _sample(text)
    separator, by_line = (separator, split_rows(name, sample, separator)) if separator else _best_split(name, sample)
    numbers, rows = list(by_line), list(by_line.values())
    if separator == WHITESPACE and _is_aligned(sample):
        return read_table(delimited._replace(text=re.sub(r"(?<=\S) {2,}", "\t", text), separator="\t"))
    if not rows:
        raise GraphError(f"{name} has no rows. Export it again, with one edge on each line.")
    if separator == WHITESPACE and _is_prose(rows):
        raise GraphError(f"{name} is not a table with the same columns on every line. Put one edge on each line.")
    top = table_start(rows, numbers, separator == WHITESPACE)
    width = max(len(rows[top]), _commonest([len(row) for row in rows[top:]][::-1]))
    grid = split_table(name, text, separator, width, unit)
    if top:
        title = quoted(lines[numbers[0] - 1].strip(separator))
        grid = grid.where(~np.isin(grid.lines, numbers[:top]))
        grid = grid.noting(f"Skipped {counted(top, unit)} above the table in {name}, from {title} on.")
    below = lines[numbers[top] : numbers[min(top + 1, len(rows) - 1)] - 1]  # comments may follow a header
    preamble = tuple(line.lstrip(" #%/") for line in lines[: numbers[top] - 1] + below if line.strip())
    grid = without_comments(grid, text, numbers[top])
    grid = replace(grid, decimal=_decimal_mark(rows[top:]) or decimal, separator=separator, preamble=preamble)
    if len(rows[top]) == width - 1:
        grid = align_short_header(grid)
    check_one_table(sheet := with_header(grid))
    is_at_top = len(grid) and grid.lines[0] == numbers[top]
    header = _commented_header(lines[: numbers[top] - 1], rows[top], grid, bool(sheet.header)) if is_at_top else None
    return with_header(_below(header, grid), True) if header else sheet


def _commented_header(above: list[str], first_row: list[str], grid: Sheet, has_header: bool) -> list[str] | None:
    """One of the last comments above a table may name its columns."""
    comments = [line.lstrip(" #%/") for line in above if re.match(f" *{MARK}", line)]
    for cells in reversed(split_rows(grid.name, "\n".join(comments[-5:]), grid.separator).values()):
        is_wordy = len(cells) > 2 and grid.separator != WHITESPACE and all(cells) and not any(map(is_number, cells))
        is_header = not names_a_table(first_row) if names_a_table(cells) else is_wordy and not has_header
        if len(cells) == len(grid.columns) and is_header:
            return cells
    return None


def _sample(text: str) -> tuple[list[str], str]:
    """The first lines, and their text up to a hundred rows, with what may be a comment blanked."""
    lines = text[: 2**20].split("\n", 20_000)
    lines = lines[:-1] if len(lines) > 1 and (len(text) > 2**20 or len(lines) > 20_000) else lines
    for is_row in (rf"(?! *{MARK})\s*\S", f" *{TIGHT_MARK}"):
        if kept := set(islice((at for at, line in enumerate(lines) if re.match(is_row, line)), 100)):
            break
    return lines, "\n".join(lines[at] if at in kept else "" for at in range(max(kept, default=-1) + 1))


def _commonest(counts: list[int]) -> int:
    return Counter(counts).most_common(1)[0][0]


def _best_split(name: str, sample: str) -> tuple[str, Rows]:
    """The separator that cuts most rows into the same number of cells, and those rows."""
    first, *lines = [line for line in sample.split("\n") if line] or [""]
    are_numbers = all(re.fullmatch(r"[-\d.,\s]+", line) and re.search(r"\d +\d", line) for line in lines)
    if lines and are_numbers and (" " in first or not re.search("[,;\t]", first)):
        return WHITESPACE, split_rows(name, sample, WHITESPACE)  # commas are decimal marks, and tabs just more space
    best = 0.3, NO_SEPARATOR, split_rows(name, sample, NO_SEPARATOR)
    for separator in SEPARATORS:
        if separator not in sample or (separator == WHITESPACE and best[0] >= 0.85):
            continue
        by_line = split_rows(name, sample, separator)
        if rows := [row for row in by_line.values() if len(row) > 1]:
            width = _commonest([len(row) for row in rows])
            agreeing = sum(len(row) == width for row in rows)
            score = (agreeing + len(rows)) / (2 * len(by_line)) + 0.2 * any(map(names_a_table, rows[:10]))
            hides_commas = "," in rows[-1][0] and ", " not in rows[-1][0] and not is_number(rows[-1][0])
            score -= 0.35 * (separator == WHITESPACE) + 0.05 * (hides_commas and separator != ",")
            if score > best[0] or (best[1] == NO_SEPARATOR and _is_interlinked(rows)):
                best = score, separator, by_line
    return best[1:]


def _is_aligned(sample: str) -> bool:
    """Whether names with spaces stand in columns, with wider gaps between them."""
    rows = [re.split(" {2,}", line.strip()) for line in sample.split("\n") if line]
    has_names = any(re.search(r"[^\W\d] [^\W\d]", cell) for row in rows[1:] for cell in row[1:2])
    return has_names and len(set(map(len, rows))) == 1 and '"' not in sample


def _is_interlinked(rows: list[list[str]]) -> bool:
    """Whether rows begin with what other rows list, as in an adjacency list and not in sentences."""
    listed = {cell for row in rows for cell in row[1:]}
    return sum(row[0] in listed for row in rows) >= len(rows) / 2


def _is_prose(rows: list[list[str]]) -> bool:
    lengths = set(map(len, rows))
    sentences = _commonest([len(row) for row in rows]) > 4 and not any(is_number(cell) for row in rows for cell in row)
    is_uneven = len(lengths) > (1 if sentences else max(3, len(rows) / 3)) or (sentences and len(rows) == 1)
    return is_uneven and not any(map(names_a_table, rows)) and not _is_interlinked(rows)


def _decimal_mark(rows: list[list[str]]) -> str | None:
    """The mark used by numbers that can be read only one way, which 1,234 cannot."""
    cells = [cell for row in rows for cell in row[:100] if is_number(cell)]
    marks = {match[1] for cell in cells if (match := re.fullmatch(r"-?\d+([.,])(\d{1,2}|\d{4,})", cell))}
    return marks.pop() if len(marks) == 1 else None


def _below(names: list[str], grid: Sheet) -> Sheet:
    pairs = zip(names, grid.columns.items(), strict=True)
    columns = {key: pa.concat_arrays([text_array([name or None]), column]) for name, (key, column) in pairs}
    return replace(grid, columns=columns, lines=np.r_[grid.lines[:1] - 1, grid.lines])
