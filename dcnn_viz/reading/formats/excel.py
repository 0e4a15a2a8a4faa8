"""Excel workbooks. Each sheet is written out as text, so that it is read by the same rules as a CSV file."""

import csv
import datetime
import io
import re
from dataclasses import replace

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_FILES, check_limit, check_table
from dcnn_viz.reading.archives import is_zip, unzip
from dcnn_viz.reading.delimited import read_table
from dcnn_viz.reading.sheet import Sheet
from dcnn_viz.reading.sources import Source, parsing, tidy

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^<>]*?\br="([A-Z]{1,3})(\d{1,10})"[^<>]*(?<!/)>')


def is_workbook(source: Source) -> bool:
    if not is_zip(source):
        return source.data.startswith(_OLD_EXCEL)
    return b"xl/workbook.xml" in source.data[-100_000:] or source.name.lower().endswith(".xlsx")


def read_workbook(source: Source) -> list[Sheet]:
    from python_calamine import CalamineWorkbook

    if is_zip(source):
        _check_extent(source)
    with parsing(source.name, "an Excel workbook"):
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(source.data))
        check_limit(len(workbook.sheet_names), MAX_FILES, "sheets", source.name)
        texts = {
            title: _as_text(workbook.get_sheet_by_name(title, load_merged_cells=False).to_python(skip_empty_area=False))
            for title in workbook.sheet_names
        }
    texts = {title: text for title, text in texts.items() if text.strip()}
    if not texts:
        raise GraphError(f"{source.name} has no filled cells. Put one edge on each row of a sheet.")
    names = {title: f"{source.name} [{title}]" if len(texts) > 1 else source.name for title in texts}
    return [_read_sheet(names[title], text) for title, text in texts.items()]


def _check_extent(source: Source) -> None:
    """The parser sets memory aside for every cell up to the furthest filled one, however few are filled."""
    for data in unzip(source).values():
        last_row, last_column = 0, b"  A"
        for match in _FILLED_CELL.finditer(data):
            last_row = max(last_row, int(match[2]))
            last_column = max(last_column, match[1].rjust(3))
        width = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(last_column.strip())))
        check_table(last_row, width, source.name)


def _as_text(rows: list[list]) -> str:
    if rows and len(rows[0]) == 1:  # a CSV file that Excel did not split into columns
        return "\n".join(_cell_text(row[0]) for row in rows)
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(_cell_text, row) for row in rows)
    return text.getvalue()


def _cell_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return cell.isoformat() if isinstance(cell, datetime.date) else " ".join(str(cell).split())


def _read_sheet(name: str, text: str) -> Sheet:
    sheet = read_table(name, tidy(text), "\t" if "\t" in text else None, unit="row")
    return replace(sheet, decimal=sheet.decimal or ".")
