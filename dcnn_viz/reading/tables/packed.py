"""Read features that were packed into one cell, such as "0,1,0" or "[0.5, 0.25]"."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from dcnn_viz.core.features.columns import Features
from dcnn_viz.core.limits import MAX_FEATURES, check_limit, check_table
from dcnn_viz.reading.tables.columns import first_cells, is_filled, is_list, is_text

_WRAPPING = r"^(?:array|tensor)?[\[({\s]+|[\])}\s]+$"
_BETWEEN = r"[,;|\s]+"


def packed_features(name: str, column: pa.Array, where: str) -> Features | None:
    """One feature for each position, or for each item where the lists are sets."""
    lists = _split_numbers(column) if is_text(column) else column
    if lists is None or not is_list(lists) or not len(items := lists.flatten()):
        return None
    filled, lengths = is_filled(lists), pc.list_value_length(lists).fill_null(0).to_numpy()
    try:
        numbers = items.cast(pa.float64()).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None
    if (lengths[filled] == lengths.max()).all():
        keys = np.arange(lengths.max())
        check_table(len(column), len(keys), where)
        values = np.full((len(column), len(keys)), np.nan)
        values[filled] = numbers.reshape(-1, len(keys))
    elif (np.abs(numbers) < 2**53).all() and (numbers == numbers.round()).all():
        keys, positions = np.unique(numbers.astype(np.int64), return_inverse=True)
        check_limit(len(keys), MAX_FEATURES, "features", where)
        rows = np.repeat(np.arange(len(column)), lengths)
        values = sparse.csr_array((np.ones(len(rows)), (rows, positions)), (len(column), len(keys))).sign()
    else:
        return None
    return Features(tuple(f"{name} {key}" for key in keys), values)


def _split_numbers(column: pa.Array) -> pa.Array | None:
    samples = [re.sub(_WRAPPING, "", cell[:200]) for cell in first_cells(column, 20)]
    if not any(re.match(rf"[-+.\de]+{_BETWEEN}[-+.\d]", cell) for cell in samples):
        return None
    bare = pc.replace_substring_regex(column, _WRAPPING, "")
    return pc.split_pattern_regex(pc.if_else(pc.equal(bare, ""), None, bare), _BETWEEN)
