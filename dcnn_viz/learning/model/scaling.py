"""Put features on one footing, so that a column's unit, offset, skew or stray value does not matter."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from dcnn_viz.core.features.columns import Matrix

# The quantiles that a run keeps of a ranked column. They lie evenly on the normal scale, so the tails have their share.
LEVELS = special.ndtr(np.linspace(-3, 3, 49))
OUTLYING = 30  # times the geometric mean of what a sparse column holds


class Scaling(NamedTuple):
    """(value − shift) / scale, column by column."""

    shift: np.ndarray
    scale: np.ndarray

    @classmethod
    def none(cls, shape: int | tuple[int, ...]) -> "Scaling":
        return cls(np.zeros(shape), np.ones(shape))

    def of(self, part: int | slice | tuple[int, slice]) -> "Scaling":
        return Scaling(self.shift[part], self.scale[part])

    def apply(self, values: Matrix) -> Matrix:
        """In float32, and sparse where the input is and the shifts allow."""
        shifted = np.flatnonzero(self.shift)
        if not len(shifted) and (self.scale == 1).all():
            return values.astype(np.float32, copy=False)
        if isinstance(values, np.ndarray):
            centred = values - self.shift.astype(values.dtype)
            return np.divide(centred, self.scale.astype(values.dtype), out=centred).astype(np.float32, copy=False)
        if len(shifted) > len(self.shift) / 10:
            return self.apply(values.toarray())
        if len(shifted):
            values = values - sparse.csr_array(np.ones((values.shape[0], 1))) @ sparse.csr_array(self.shift[None])
        cells = (values.data / self.scale.astype(values.dtype)[values.indices]).astype(np.float32, copy=False)
        return sparse.csr_array((cells, values.indices, values.indptr), values.shape)


class Ranking(NamedTuple):
    """Replaces the values of some columns by the normal quantile of their rank. A 0 stays 0."""

    columns: np.ndarray  # R positions
    knots: np.ndarray  # (R, len(LEVELS)): values of the column, in rising order
    scores: np.ndarray  # what each knot becomes. Values between knots are interpolated, and those beyond are capped.

    @classmethod
    def none(cls) -> "Ranking":
        return cls(np.zeros(0, int), *np.zeros((2, 0, len(LEVELS))))

    def of(self, part: slice) -> "Ranking":
        inside = (self.columns >= part.start) & (self.columns < part.stop)
        return Ranking(self.columns[inside] - part.start, self.knots[inside], self.scores[inside])

    def apply(self, values: Matrix) -> Matrix:
        if not len(self.columns):
            return values
        if isinstance(values, np.ndarray):
            ranked = np.array(values, float, order="F")
            for column, knots, scores in zip(*self, strict=True):
                _interpolate(ranked[:, column], knots, scores)
            return ranked
        by_column = sparse.csc_array(values, dtype=float, copy=True)
        for column, knots, scores in zip(*self, strict=True):
            _interpolate(by_column.data[slice(*by_column.indptr[column : column + 2])], knots, scores)
        return by_column.tocsr()


class FeatureScaling(NamedTuple):
    """What happens to the columns of X before they diffuse."""

    ranking: Ranking
    linear: Scaling

    @classmethod
    def none(cls, width: int) -> "FeatureScaling":
        return cls(Ranking.none(), Scaling.none(width))

    @classmethod
    def fitted(cls, X: Matrix, by_rank: bool = True) -> "FeatureScaling":
        """Rank and standardise each column, except those that mark presence: with two values, or mostly at their least.

        Those keep their least value at 0 and get a typical size of 1 elsewhere, so a 0/1 column stays as it is.
        """
        if X.shape[0] == 0:
            return cls.none(X.shape[1])
        shift, scale = Scaling.none(X.shape[1])
        columns = np.arange(X.shape[1])
        if not isinstance(X, np.ndarray):
            is_count, scale = _sparse_counts(X)
            columns = columns[~is_count]
            X = X.tocsc() if len(columns) else X
        ranked = []
        for column in columns:
            values = np.sort(X[:, column] if isinstance(X, np.ndarray) else X[:, [column]].toarray().ravel())
            if by_rank and _wants_ranking(values):
                knots, scores = _quantiles(values)
                ranked.append((column, knots, scores))
                values = np.interp(values, knots, scores)
            shift[column], scale[column] = _shift_and_scale(values.astype(np.float64))
        ranking = Ranking(*map(np.array, zip(*ranked, strict=True))) if ranked else Ranking.none()
        return cls(ranking, Scaling(shift, scale))

    @classmethod
    def joined(cls, parts: Sequence["FeatureScaling"]) -> "FeatureScaling":
        starts = np.cumsum([0, *(len(part.linear.shift) for part in parts)])
        rankings = [
            part.ranking._replace(columns=part.ranking.columns + start)
            for part, start in zip(parts, starts, strict=False)
        ]
        linears = [part.linear for part in parts]
        return cls(
            Ranking(*map(np.concatenate, zip(*rankings, strict=True))),
            Scaling(*map(np.concatenate, zip(*linears, strict=True))),
        )

    def of(self, part: slice) -> "FeatureScaling":
        return FeatureScaling(self.ranking.of(part), self.linear.of(part))

    def apply(self, values: Matrix) -> Matrix:
        return self.linear.apply(self.ranking.apply(values))


def _interpolate(values: np.ndarray, knots: np.ndarray, scores: np.ndarray) -> None:
    """In place. In rising order it is more than twice as fast, the sorting included."""
    order = values.argsort()
    values[order] = np.interp(values[order], knots, scores)


def _sparse_counts(X: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
    """Which columns are like word counts, and their typical sizes. There may be thousands, so all are done at once."""
    filled = X.data != 0
    columns, values, width = X.indices[filled], X.data[filled], X.shape[1]
    counts = np.bincount(columns, minlength=width)
    logs = np.log(np.abs(values))
    centres = np.bincount(columns, logs, width) / np.maximum(counts, 1)
    logs -= centres[columns]
    is_stray = (values < 0) | (logs > np.log(OUTLYING))
    squares = np.bincount(columns, np.exp(2 * logs * ~is_stray), width)
    sizes = np.exp(centres) * np.sqrt(np.where(counts, squares, 1) / np.maximum(counts, 1))
    return (counts < X.shape[0] / 2) & (np.bincount(columns[is_stray], minlength=width) == 0), sizes


def _wants_ranking(ordered: np.ndarray) -> bool:
    present = ordered[np.searchsorted(ordered, ordered[0], "right") :]
    if not len(present) or present[0] == present[-1]:
        return False
    if len(present) >= len(ordered) / 2:
        return True
    logs = np.log(present - ordered[0])
    return logs[-1] - logs.mean() > np.log(OUTLYING)


def _quantiles(ordered: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Knots, and the normal quantile of each one's rank. Equal values share the middle of their ranks."""
    knots = ordered[(LEVELS * len(ordered)).astype(int)].astype(np.float64)
    knots[[0, -1]] = ordered[[0, -1]]
    ranks = (np.searchsorted(ordered, knots) + np.searchsorted(ordered, knots, "right")) / 2
    scores = special.ndtri(ranks / len(ordered))
    return knots, scores - np.interp(0, knots, scores)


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
