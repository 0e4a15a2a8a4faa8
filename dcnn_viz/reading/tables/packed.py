"""Read features that were packed into one cell, such as "0,1,0" or "[0.5, 0.25]"."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from dcnn_viz.core.features.columns import Features
from dcnn_viz.core.limits import MAX_FEATURES, check_limit, check_table
from dcnn_viz.reading.tables.columns import filled_count, first_cells, is_filled, is_list, is_text, trimmed

_WRAPPING = r"^(?:array|tensor)?[\[({\s]+|[\])}\s]+$"
_BETWEEN = r"[,;|\s]+"


def number_lists(column: pa.Array) -> pa.Array | None:
    """The numbers in each cell, if they are lists of one length or of whole numbers."""
    lists = _split_numbers(column) if is_text(column) else column
    if lists is None or not is_list(lists) or not len(lists.flatten()):
        return None
    try:
        lists = lists.cast(pa.list_(pa.float64()))
    except pa.ArrowInvalid:
        return None
    return lists if common_length(lists) or are_whole(items_of(lists)) else None


def common_length(lists: pa.Array) -> int | None:
    lengths = pc.list_value_length(lists).drop_null().unique()
    return lengths[0].as_py() if len(lengths) == 1 else None


def are_whole(numbers: np.ndarray) -> bool:
    return bool((np.abs(numbers) < 2**53).all() and (numbers == numbers.round()).all())


def as_vectors(name: str, lists: pa.Array, where: str) -> Features:
    """A feature for each position."""
    rows = items_of(lists).reshape(filled_count(lists), -1)
    check_table(len(lists), rows.shape[1], where)
    values = np.full((len(lists), rows.shape[1]), np.nan)
    values[is_filled(lists)] = rows
    return Features(tuple(f"{name} {at}" for at in range(rows.shape[1])), values)


def as_sets(name: str, lists: pa.Array, where: str) -> Features:
    """A feature for each number, which is 1 on the rows that list it."""
    keys, columns = np.unique(items_of(lists).astype(np.int64), return_inverse=True)
    check_limit(len(keys), MAX_FEATURES, "features", where)
    rows = np.repeat(np.arange(len(lists)), pc.list_value_length(lists).fill_null(0))
    values = sparse.csr_array((np.ones(len(rows)), (rows, columns)), (len(lists), len(keys))).sign()
    return Features(tuple(f"{name} {key}" for key in keys), values)


def items_of(lists: pa.Array) -> np.ndarray:
    return lists.flatten().to_numpy(zero_copy_only=False)


def _split_numbers(column: pa.Array) -> pa.Array | None:
    samples = [re.sub(_WRAPPING, "", cell[:200]) for cell in first_cells(column, 20)]
    if not any(re.match(rf"[-+.\de]+{_BETWEEN}[-+.\d]", cell) for cell in samples):
        return None
    return pc.split_pattern_regex(trimmed(pc.replace_substring_regex(column, _WRAPPING, "")), _BETWEEN)
