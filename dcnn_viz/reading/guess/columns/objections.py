"""Why a column is no feature unless the user chooses it."""

from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.limits import MAX_CLASSES
from dcnn_viz.reading.guess.columns.positions import drawing_columns
from dcnn_viz.reading.guess.columns.weights import looks_like_time
from dcnn_viz.reading.plan import TablePlan
from dcnn_viz.reading.tables.columns import (
    as_text,
    codes_of,
    determines,
    distinct_count,
    filled_count,
    holds_dates,
    is_counter,
    is_filled,
    is_text,
    is_unique,
)
from dcnn_viz.reading.tables.vocabulary import INDEXES, TIMES, id_rank, is_unnamed, last_word, plain

Objection = Callable[[str, pa.Array], str | None]  # why a column is no feature, if it is not


def objections_to(table: TablePlan, tables: Sequence[TablePlan]) -> list[Objection]:
    labels, drawn = None, drawing_columns(table)
    for other in tables:
        for name in other.kept_as("class"):
            labels = other.values[name]
            labels = labels if other is table else labels.take(pc.index_in(table.ids, other.ids))
    objections = [lambda name, _: "drawing style" if name in drawn else None, _unusable, recoding(labels)]
    objections.append(_near_copy(labels))
    return [*objections, _no_measure, _giveaway(labels)] if table.kind == "edges" else objections


def _unusable(name: str, column: pa.Array) -> str | None:
    if not filled_count(column):
        return "empty"
    if id_rank(name) is not None or (plain(name) in INDEXES and is_unique(column)):
        return "ids or names"
    if not is_text(column):
        return "row numbers" if is_unnamed(name) and len(column) > 2 and is_counter(column) else None
    if holds_dates(column):
        return "dates"
    count, filled = distinct_count(column), filled_count(column)
    if count == 1 and filled == len(column):
        return "the same on every row"
    return "text that seldom repeats" if count > min(MAX_CLASSES, max(2, 0.7 * filled)) else None


def recoding(labels: pa.Array | None) -> Objection:
    """An objection to any column that has one value for each class and one class for each value."""
    classes = codes_of(labels) if labels is not None else np.empty(0, dtype=int)
    rows = np.flatnonzero(classes >= 0)
    classes, count = classes[rows], classes.max(initial=-1) + 1
    labelled = pa.array(rows)

    def objection(name: str, column: pa.Array) -> str | None:
        if count < 2 or len(rows) < 1.5 * count:
            return None  # too few repeats to tell a recoding from chance
        values = column.take(labelled)
        if pc.count_distinct(values).as_py() != count:
            return None
        codes = codes_of(values)
        known = codes >= 0
        same = known.sum() >= 1.5 * count and determines(classes[known], codes[known])
        return "the class under another name" if same and determines(codes[known], classes[known]) else None

    return objection


def _near_copy(labels: pa.Array | None) -> Objection:
    """An objection to another edition of the class: its very words, on four rows in five of each class."""

    def objection(name: str, column: pa.Array) -> str | None:
        if labels is None or not is_text(column) or (known := is_filled(labels) & is_filled(column)).sum() < 20:
            return None
        same = pc.equal(*(pc.utf8_lower(each.filter(known)) for each in (as_text(labels), column)))
        classes = codes_of(labels.filter(known))
        agreeing = np.bincount(classes, same.to_numpy(zero_copy_only=False)) / np.bincount(classes)
        return "nearly a copy of the class" if len(agreeing) > 1 and agreeing.min() >= 0.8 else None

    return objection


def _no_measure(name: str, column: pa.Array) -> str | None:
    if last_word(name) in TIMES - {"year"}:
        return "times"
    if is_unnamed(name) and not is_text(column):
        values = column.drop_null().to_numpy()
        return "times" if looks_like_time(values) else "unnamed and signed" if (values < 0).any() else None
    return None


def _giveaway(labels: pa.Array | None) -> Objection:
    """An objection to a finer form of the class, such as a subtype beside a type or a rating beside its sign."""

    def objection(name: str, column: pa.Array) -> str | None:
        if labels is None or distinct_count(labels) < 2:
            return None
        known = is_filled(labels) & is_filled(column)
        values = (codes_of(column) if is_text(column) else np.sign(column.to_numpy(zero_copy_only=False)))[known]
        classes = codes_of(labels)[known]
        telling = len(np.unique(classes)) > 1 and len(values) >= 2 * len(np.unique(values))
        return "it gives the class away" if telling and determines(values, classes) else None

    return objection
