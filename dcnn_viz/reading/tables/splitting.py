"""The one parser of separated text: Arrow's, which also takes the rows that are too short or too long."""

import re
from collections import defaultdict
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_COLUMNS, check_limit, check_table
from dcnn_viz.reading.files.file import parsing
from dcnn_viz.reading.tables.columns import as_lists, is_filled, trimmed
from dcnn_viz.reading.tables.sheet import Sheet, by_name
from dcnn_viz.reading.tables.spreadsheet_text import unprotect

WHITESPACE = " "
SURPLUS = "cells"  # the one column of Sheet.surplus

_END = "\x1e"  # a last row, which a quotation mark that is never closed swallows
_QUOTED = r'"[^"]*"'
_R_VALUE = re.compile(rf"{_QUOTED}|\b(NA|NaN|Inf|TRUE|FALSE)\b|\de[-+]\d")


def split_table(name: str, text: str, separator: str, width: int, unit: str = "line") -> Sheet:
    """Every row that is not empty, as `width` trimmed cells. Longer rows leave the rest in `surplus`."""
    check_table(text.count("\n"), width, name)
    columns, rest, lines = _split(name, text, separator, width)
    if columns[0][-1].as_py() != _END:
        raise GraphError(f"{name}, {unit} {lines[-1]:,}: a quotation mark is never closed. Close it or remove it.")
    columns = [unprotect(trimmed(column[:-1])) for column in columns]
    sheet = Sheet(name, by_name([None] * width, columns), lines[:-1], unit)
    filled = np.any([is_filled(column) for column in columns], axis=0)
    if rest is not None:
        rest = pa.ListArray.from_arrays(rest.offsets, unprotect(trimmed(rest.values)))
        is_long = np.isin(np.arange(len(sheet)), pc.list_parent_indices(rest).filter(rest.values.is_valid()))
        sheet = replace(sheet, surplus=sheet.derived({SURPLUS: rest[:-1]}, sheet.lines).where(is_long))
        filled |= is_long
    return sheet.where(filled)


def split_rows(name: str, text: str, separator: str) -> dict[int, list[str]]:
    """The cells of a few rows, by the line on which each starts. Empty rows are left out."""
    (first,), rest, lines = _split(name, text, separator, 1)
    others = [None] * len(first) if rest is None else rest.to_pylist()
    pairs = zip(first.to_pylist(), others, strict=True)
    rows = ([(cell or "").strip() for cell in (head, *(tail or ()))] for head, tail in pairs)
    return {line: row for line, row in zip(lines.tolist(), rows, strict=True) if any(row) and row[0] != _END}


def _split(name: str, text: str, separator: str, width: int) -> tuple[list[pa.Array], pa.Array | None, np.ndarray]:
    """The first `width` columns, any further cells of each row, and the line of each row."""
    text = _standard(text, separator).rstrip("\n") + "\n" + _END + separator * (width - 1) + "\n"
    # R quotes all text, so there a bare NA is a gap and "NA" is a name.
    start = text[:5000].partition("\n")[2].rpartition("\n")[0]
    gaps = ["NA"] if '"' in start and not re.search("[a-zA-Z]", _R_VALUE.sub("", start)) else []
    uneven: dict[int, dict[int, str]] = defaultdict(dict)  # rows by their width and position

    def set_aside(row: csv.InvalidRow) -> str:
        uneven[row.actual_columns][row.number - 1] = row.text
        return "skip"

    def parse(text: str, width: int) -> list[pa.Array]:
        check_limit(width, MAX_COLUMNS, "columns", name)
        data, names = text.encode(), [str(position) for position in range(width)]
        with parsing(name, "a table"):
            table = csv.read_csv(
                pa.BufferReader(data),
                csv.ReadOptions(column_names=names, block_size=len(data) + 1, use_threads=False),
                csv.ParseOptions(
                    delimiter=separator,
                    newlines_in_values=True,
                    ignore_empty_lines=False,
                    invalid_row_handler=set_aside,
                ),
                csv.ConvertOptions(
                    column_types=dict.fromkeys(names, pa.string()),
                    null_values=gaps,
                    strings_can_be_null=True,
                    quoted_strings_can_be_null=False,
                ),
            )
        return [column.combine_chunks() for column in table.columns]

    columns, rest = parse(text, width), None
    if uneven:
        odd = np.concatenate([list(rows) for rows in uneven.values()])
        order = np.argsort(np.r_[np.delete(np.arange(len(columns[0]) + len(odd)), odd), odd])
        groups = [columns, *(parse("\n".join(rows.values()) + "\n", count) for count, rows in list(uneven.items()))]
        padded = [[*group, *[pa.nulls(len(group[0]), pa.string())] * (width - len(group))] for group in groups]
        columns = [pa.concat_arrays([group[at] for group in padded]).take(order) for at in range(width)]
        tails = [as_lists(g[width:]) if len(g) > width else pa.nulls(len(g[0]), pa.list_(pa.string())) for g in groups]
        rest = pa.concat_arrays(tails).take(order) if max(uneven) > width else None
    lines = np.arange(1, len(columns[0]) + 1)
    if '"' in text and len(lines) < text.count("\n"):  # some quoted cells hold line breaks
        cells = columns if rest is None else [*columns, pc.binary_join(rest, "")]
        breaks = np.sum([pc.count_substring(column, "\n").fill_null(0).to_numpy() for column in cells], axis=0)
        lines += breaks.cumsum() - breaks
    return columns, rest, lines


def _standard(text: str, separator: str) -> str:
    """Arrow knows double quotes right after one separator, but no single quotes, and no runs of spaces."""
    edge = re.escape(separator + "\n" + "\t" * (separator == WHITESPACE))
    single = rf"(?<![^{edge}]) *'(?P<single>[^'\"\n]*)'(?= *(?![^{edge}]))"
    if "'" in text[:5000] and re.search(single, text[:5000]):
        text = re.sub(f"{_QUOTED}|{single}", lambda cell: cell[0] if cell[1] is None else f'"{cell[1]}"', text)
    if separator != WHITESPACE:
        if '"' in text and ' "' in text:
            text = re.sub(rf'(?<![^{edge}]) *("[^"]*(?:""[^"]*)*")', r"\1", text)
        return text
    text = text.replace("\t", " ")
    if '"' in text:
        text = re.sub(r'(?m)("[^"\n]*")| +$|^ +|( ) +', r"\1\2", text)
    else:
        if text.count("#") > text.count("\n#") + text.startswith("#"):
            text = re.sub(r"(?m)^( *[^#%\s]\S* [^#\n]*) #+ .*", r"\1", text)  # a comment may end a row
        while "  " in text:
            text = text.replace("  ", " ")
    return text.replace(" \n", "\n").replace("\n ", "\n").strip(" ")
