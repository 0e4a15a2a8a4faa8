"""Matrix Market files. The entries go through the table reader, which can name the line of a fault.

SciPy's reader would refuse the single % that Network Repository puts before the banner.
"""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_CELLS, MAX_EDGES, MAX_NODES, check_limit
from dcnn_viz.reading.columns import filled_count, numbered
from dcnn_viz.reading.delimited import WHITESPACE, read_cells
from dcnn_viz.reading.listing import Listing, prefixed
from dcnn_viz.reading.matrix import entries_listing
from dcnn_viz.reading.sheet import Sheet
from dcnn_viz.reading.values import read_numbers

_SIZES = re.compile(r"^[ \t]*(\d{1,12})[ \t]+(\d{1,12})(?:[ \t]+(\d{1,12}))?[ \t]*$", re.MULTILINE)


def read_matrix_market(name: str, text: str) -> Listing:
    banner = text.lstrip().partition("\n")[0].lower()
    sizes = _SIZES.search(text)
    if sizes is None or (sizes[3] is None and "array" not in banner) or "complex" in banner:
        raise GraphError(f"{name} needs a line of sizes below its comments, and real entries. Export it again.")
    height, width = int(sizes[1]), int(sizes[2])
    check_limit(height + width * (height != width), MAX_NODES, "nodes", name)
    is_array, half = "array" in banner, "symmetric" in banner and height == width
    expected = (height * (height + 1) // 2 if half else height * width) if is_array else int(sizes[3] or 0)
    check_limit(expected, MAX_CELLS if is_array else 2 * MAX_EDGES, "entries", name)
    body = re.sub(r"(?m)^%.*", "", text[sizes.end() :])
    cells = read_cells(name, body, WHITESPACE, 1 if is_array else 3, text.count("\n", 0, sizes.end()) + 1)
    if len(cells) < expected or (is_array and len(cells) > expected):
        raise GraphError(f"{name} has {len(cells):,} entries, but its sizes promise {expected:,}. Download it again.")
    has_values = filled_count(cells.columns[cells.names[-1]])
    values = _numbers(cells, cells.names[-1]) if has_values else np.ones(len(cells))
    if is_array:
        columns, rows = np.triu_indices(height) if half else np.divmod(np.arange(expected), max(1, height))
    else:
        rows, columns = positions(cells, cells.names[0], height), positions(cells, cells.names[1], width)
    ids = numbered(1, height)
    if height != width:
        ids, columns = (
            pa.concat_arrays([prefixed("row", ids), prefixed("column", numbered(1, width))]),
            columns + height,
        )
    kept = values != 0
    edges = replace(cells, columns={}).where(kept)
    listing = entries_listing(edges, ids, rows[kept], columns[kept], values[kept])
    if half:
        listing = replace(listing, directed=False, mirrored=True)
    return replace(listing, directed=listing.directed and height == width, anonymous=True)


def _numbers(cells: Sheet, column: str) -> np.ndarray:
    values = read_numbers(cells, column).values
    if np.isnan(values).any():
        raise GraphError(f"{cells.place(int(np.isnan(values).argmax()))} lacks a number. Complete the entry.")
    return values


def positions(cells: Sheet, column: str, count: int) -> np.ndarray:
    """A column that counts from 1, as indexes from 0."""
    values = _numbers(cells, column)
    if (outside := (values < 1) | (values > count) | (values != values.round())).any():
        place = cells.place(int(outside.argmax()))
        raise GraphError(f"{place} needs a whole number from 1 to {count:,}. Correct the line.")
    return values.astype(int) - 1
