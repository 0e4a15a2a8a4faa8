"""Tell comment lines from rows whose first id happens to begin with # or %."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.wording import counted
from dcnn_viz.reading.tables.columns import (
    NUMBER,
    SPREADSHEET_ERRORS,
    holds_numbers,
    is_among,
    is_filled,
    matches,
    text_array,
)
from dcnn_viz.reading.tables.sheet import Sheet

MARK = r"(?:[#%](?![,;|])|// )"
TIGHT_MARK = r"[#%]+[^\s#%]"  # as in a hashtag


def without_traps(text: str) -> str:
    """Blank a code fence and the rule under a Markdown or SQL header, and any stray quotation mark of a comment."""
    if "---" in text[:2000] or text.startswith("```"):
        text = re.sub(r"(?m)^(```.*|[ |:+]*---[-|:+ ]*)$", "", text)
    if '"' in text and ("#" in text or "%" in text):
        text = re.sub(r'(?m)^[#%] [^"\n]*"[^"\n]*$', lambda line: line[0].replace('"', ""), text)
    return text


def without_comments(grid: Sheet, text: str, first_line: int) -> Sheet:
    """A marked row is data if it is made like the others. Above `first_line` it needs more to show for it."""
    first, *others = list(grid.columns.values())[:30]
    if not any(mark in text for mark in "#%/") or not (is_marked := _is_marked(first, text)).any():
        return grid
    marked, plain = grid.where(is_marked), grid.where(~is_marked)
    cells = list(marked.columns.values())[:30]
    fits = is_filled(cells[1]) & matches(cells[0], r"[^#%/]") if others else matches(cells[0], f"^{TIGHT_MARK}")
    if grid.surplus is not None:
        fits &= ~np.isin(marked.lines, grid.surplus.lines)
    is_borne_out = np.full(len(marked), not len(plain))
    known = pa.concat_arrays(list(plain.columns.values())[:30]).unique()
    usual_columns = plain.between(len(plain) > 1).columns.values()
    for position, (column, usual) in enumerate(zip(cells, usual_columns, strict=False)):
        if holds_numbers(usual):
            fits &= matches(column, NUMBER) | ~is_filled(column)
        is_borne_out |= is_among(column, known) | matches(column, f"^{TIGHT_MARK}|{NUMBER}" if position else NUMBER)
    is_tight = matches(cells[0], f"^{TIGHT_MARK}")
    is_data = fits & np.where(marked.lines < first_line, is_tight & is_borne_out, is_tight | is_borne_out)
    comments = marked.where(~is_data)
    if doubtful := marked.where(is_data & ~is_tight):
        grid = grid.noting(f"{doubtful.place(0)} begins like a comment, but is a full row, so it is read as data.")
    if not len(comments):
        return grid
    note = f"Skipped {counted(len(comments), f'comment {grid.unit}')} (first: {comments.place(0)})."
    return grid.where(~np.isin(grid.lines, comments.lines)).noting(note)


def _is_marked(first: pa.Array, text: str) -> np.ndarray:
    """No comment is a cell in quotation marks, a mark with a separator right after it, or a spreadsheet's error."""
    is_marked = matches(first, "^([#%]|//( |$))")
    if is_marked.any():
        in_quotes = re.findall(r'(?m)^"([#%/][^"]*)"[^\n]*[^\s,;]', text)
        alone = re.findall(r"(?m)^([#%])[,;|]", text)
        is_marked &= ~is_among(first, text_array(in_quotes + alone))
        is_marked &= ~is_among(pc.utf8_lower(first), text_array(SPREADSHEET_ERRORS))
    return is_marked
