"""Turn the columns of a table into the numbers of X."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from scipy import sparse

Matrix: TypeAlias = np.ndarray | sparse.csr_array

# Sparse products beat dense ones below about this share of non-zero cells.
SPARSE_BELOW = 0.1


class Features(NamedTuple):
    names: tuple[str, ...]
    values: Matrix  # rows × len(names), float64


def dense(matrix: Matrix) -> np.ndarray:
    return matrix.toarray() if isinstance(matrix, sparse.sparray) else matrix


def side_by_side(parts: Sequence[Matrix]) -> Matrix:
    """Join matrices of equal height, in whichever storage diffuses faster."""
    filled = sum(part.nnz if isinstance(part, sparse.sparray) else np.count_nonzero(part) for part in parts)
    if filled < SPARSE_BELOW * sum(part.shape[0] * part.shape[1] for part in parts):
        return sparse.hstack([_as_sparse(part) for part in parts], format="csr", dtype=np.float64)
    return np.hstack([dense(part) for part in parts], dtype=np.float64)


def _as_sparse(matrix: Matrix) -> sparse.csr_array:
    """Five times faster than SciPy's own conversion on a table's columns, which lie one after another in memory."""
    if not isinstance(matrix, np.ndarray):
        return matrix
    cells = matrix.ravel(order="F")
    filled = np.flatnonzero(cells != 0)
    columns, rows = np.array(np.divmod(filled, len(matrix)), np.int32)
    return sparse.csr_array((cells[filled].astype(np.float64), (rows, columns)), matrix.shape)


def encode(frame: pd.DataFrame, columns: Sequence[str], more: Features | None = None) -> Features:
    """Number columns come first, as they are, and `more` holds those that are not in the frame.

    A text column becomes one 0/1 feature for each of its values.
    A missing number becomes its column's median, and a missing text belongs to no category.
    """
    numeric = set(frame.select_dtypes(["number", "bool"]).columns.tolist())
    names = [column for column in columns if column in numeric]
    parts: list[Matrix] = [_fill_gaps(frame[names].to_numpy())]
    if more:
        wanted = pd.Index(more.names).isin(columns)
        parts.append(more.values if wanted.all() else more.values[:, wanted])
        names += compress(more.names, wanted)
        numeric.update(more.names)
    for column in columns:
        if column not in numeric:
            codes, categories = pd.factorize(frame[column], sort=True)
            rows = np.flatnonzero(codes >= 0)
            parts.append(sparse.csr_array((np.ones(len(rows)), (rows, codes[rows])), (len(frame), len(categories))))
            names += [f"{column} = {category}" for category in categories]
    return Features(tuple(names), side_by_side(parts))


def typical(values: np.ndarray) -> float:
    """The lower median, which unlike the mean keeps a 0/1 column 0/1."""
    known = values[np.isfinite(values)]
    return float(np.quantile(known, 0.5, method="lower")) if len(known) else 0.0


def _fill_gaps(numbers: np.ndarray) -> np.ndarray:
    if numbers.dtype.kind in "biu":
        return numbers
    numbers = numbers.astype(np.float64)
    gaps = ~np.isfinite(numbers)
    for column in np.flatnonzero(gaps.any(axis=0)):
        numbers[gaps[:, column], column] = typical(numbers[:, column])
    return numbers
