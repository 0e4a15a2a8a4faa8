"""Spread features that were packed into one cell, such as "0,1,0" or "[0.5, 0.25]", over columns."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.limits import check_table
from dcnn_viz.reading.columns import first_cells, is_filled, is_text

_WRAPPING = r"^(?:array|tensor)?[\[({\s]+|[\])}\s]+$"
_BETWEEN = r"[,;|\s]+"


def unpack(name: str, column: pa.Array, where: str) -> dict[str, pa.Array] | None:
    """One column for each position, or for each item where the lists are sets of whole numbers."""
    lists = _number_lists(column) if is_text(column) else column
    if lists is None or not pa.types.is_list(lists.type):
        return None
    filled = is_filled(lists)
    lengths = pc.list_value_length(lists).fill_null(0).to_numpy()
    items = lists.flatten().to_numpy(zero_copy_only=False)
    if not len(items):
        return None
    if (lengths[filled] == lengths.max()).all():
        keys = np.arange(lengths.max())
        check_table(len(column), len(keys), where)
        matrix = np.full((len(keys), len(column)), np.nan)
        matrix[:, filled] = items.reshape(-1, len(keys)).T
    elif (np.abs(items) < 2**53).all() and (items == items.round()).all():
        keys, positions = np.unique(items.astype(np.int64), return_inverse=True)
        check_table(len(column), len(keys), where)
        matrix = np.zeros((len(keys), len(column)), dtype=np.uint8)
        matrix[positions, np.repeat(np.arange(len(column)), lengths)] = 1
    else:
        return None
    return {f"{name} {key}": pa.array(row, mask=~np.isfinite(row)) for key, row in zip(keys, matrix, strict=True)}


def _number_lists(column: pa.Array) -> pa.Array | None:
    samples = [re.sub(_WRAPPING, "", cell[:200]) for cell in first_cells(column, 20)]
    if not any(re.match(rf"[-+.\de]+{_BETWEEN}[-+.\d]", cell) for cell in samples):
        return None
    bare = pc.replace_substring_regex(column, _WRAPPING, "")
    lists = pc.split_pattern_regex(pc.if_else(pc.equal(bare, ""), None, bare), _BETWEEN)
    try:
        return lists.cast(pa.list_(pa.float64()))
    except pa.ArrowInvalid:
        return None
