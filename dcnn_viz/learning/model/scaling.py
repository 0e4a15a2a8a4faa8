"""Put features on one footing, so that a column's unit or offset does not matter."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from dcnn_viz.core.features.columns import Matrix


class Scaling(NamedTuple):
    """(value − shift) / scale, column by column."""

    shift: np.ndarray
    scale: np.ndarray

    @classmethod
    def none(cls, shape: int | tuple[int, ...]) -> "Scaling":
        return cls(np.zeros(shape), np.ones(shape))

    def of(self, part: int | slice) -> "Scaling":
        return Scaling(self.shift[part], self.scale[part])

    def apply(self, values: Matrix) -> Matrix:
        """In float32, and sparse where the input is and the shifts allow."""
        shifted = np.flatnonzero(self.shift)
        if not len(shifted) and (self.scale == 1).all():
            return values.astype(np.float32, copy=False)
        if isinstance(values, np.ndarray):
            centred = values - self.shift.astype(values.dtype)
            return np.divide(centred, self.scale, out=centred, casting="same_kind").astype(np.float32, copy=False)
        if len(shifted) > len(self.shift) / 10:
            return self.apply(values.toarray())
        values = values - sparse.csr_array(np.ones((values.shape[0], 1))) @ sparse.csr_array(self.shift[None])
        values.data /= self.scale[values.indices]
        return values.astype(np.float32)


def column_scaling(X: Matrix) -> Scaling:
    """Standardise each column, except those that mark presence: with two values, or mostly at their least.

    Those keep their least value at 0 and get a typical size of 1 elsewhere, so a 0/1 column stays as it is.
    """
    shift, scale = Scaling.none(X.shape[1])
    if isinstance(X, np.ndarray):
        measured = np.arange(X.shape[1])
    else:
        full = np.bincount(X.indices, minlength=X.shape[1]) == X.shape[0]
        measured = np.union1d(X.indices[X.data != 1], np.flatnonzero(full))
        X = X.tocsc() if len(measured) else X
    for column in measured:
        values = X[:, column] if isinstance(X, np.ndarray) else X[:, [column]].toarray().ravel()
        shift[column], scale[column] = _shift_and_scale(values.astype(np.float64))
    return Scaling(shift, scale)


def _shift_and_scale(values: np.ndarray) -> tuple[float, float]:
    least, span = values.min(), np.ptp(values)
    if span == 0:
        return least, 1
    unit = (values - least) / span  # squares of the raw values could overflow
    present = unit[unit > 0]
    if len(present) < len(values) / 2 or present.min() == 1:
        return least, span * np.sqrt(np.mean(present**2))
    return least + span * unit.mean(), span * unit.std()


def standardising(values: np.ndarray) -> Scaling:
    """To a mean of 0 and a deviation of 1. A column that varies by rounding alone is not blown up."""
    mean, deviation = values.mean(axis=0, dtype=np.float64), values.std(axis=0, dtype=np.float64)
    return Scaling(mean, np.where(deviation > 1e-5 * np.maximum(np.abs(mean), 1), deviation, 1))
