"""Excel workbooks. Each sheet is written out as text, so that it is read by the same rules as a CSV file."""

import csv
import datetime
import io
import re

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_FILES, check_limit, check_table
from dcnn_viz.core.wording import listed
from dcnn_viz.reading.files.archives import is_zip, unzip
from dcnn_viz.reading.files.file import File, Progress, parsing, tidy
from dcnn_viz.reading.tables.delimited import Delimited
from dcnn_viz.reading.tables.parts import Found

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^<>]*?\br="([A-Z]{1,3})(\d{1,10})"[^<>]*(?<!/)>')


def read_workbook(file: File, progress: Progress) -> Found:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    if is_zip(file):
        _check_extent(file)
    texts, hidden = {}, []
    with parsing(file.name, "an Excel workbook"):
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        check_limit(len(workbook.sheet_names), MAX_FILES, "sheets", file.name)
        for done, about in enumerate(workbook.sheets_metadata):
            progress(done / len(workbook.sheet_names))
            if about.visible != SheetVisibleEnum.Visible:
                hidden.append(about.name)
                continue
            rows = workbook.get_sheet_by_name(about.name, load_merged_cells=False).to_python(skip_empty_area=False)
            if (text := _as_text(rows)).strip():
                texts[about.name] = tidy(text)
    if not texts:
        raise GraphError(f"{file.name} has no filled cells in view. Put one edge on each row of a sheet.")
    sheets = [
        Delimited(
            f"{file.name} [{title}]" if len(texts) > 1 else file.name, text, "\t" if "\t" in text else None, "row", "."
        )
        for title, text in texts.items()
    ]
    return Found(file, sheets, (f"Left out what is hidden in {file.name}: {listed(hidden)}.",) if hidden else ())


def _check_extent(file: File) -> None:
    """The parser sets memory aside for every cell up to the furthest filled one, however few are filled."""
    for data in unzip(file).values():
        last_row, last_column = 0, b"  A"
        for match in _FILLED_CELL.finditer(data):
            last_row = max(last_row, int(match[2]))
            last_column = max(last_column, match[1].rjust(3))
        width = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(last_column.strip())))
        check_table(last_row, width, file.name)


def _as_text(rows: list[list]) -> str:
    if rows and len(rows[0]) == 1:  # a CSV file that Excel did not split into columns
        return "\n".join(_cell_text(row[0]) for row in rows)
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(_cell_text, row) for row in rows)
    return text.getvalue()


def _cell_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell)) if abs(cell) < 1e15 else f"{cell:.14E}"  # Excel keeps 15 digits
    return cell.isoformat() if isinstance(cell, datetime.date) else re.sub(r"[^\S\n]+", " ", str(cell))
