"""Give a table's remaining columns their types, and decide which of them are features."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.limits import MAX_CLASSES, MAX_FEATURES, check_limit, check_table
from dcnn_viz.core.wording import counted, listed, quoted
from dcnn_viz.reading.columns import (
    as_text,
    codes_of,
    determines,
    distinct_count,
    filled_count,
    is_counter,
    is_text,
    is_unique,
)
from dcnn_viz.reading.packed import unpack
from dcnn_viz.reading.sheet import Sheet, find_column, unique_names
from dcnn_viz.reading.values import typed
from dcnn_viz.reading.vocabulary import CLASSES, DRAWING, INDEXES, class_rank, id_rank, is_unnamed, last_word, plain

Columns = dict[str, pa.Array]
Objection = Callable[[str, pa.Array], str | None]  # why a column is no feature, if it is not


def typed_columns(sheet: Sheet, settled: Mapping[str, pa.Array], notes: list[str]) -> Columns:
    """Every column as numbers or text. `settled` holds those that a role has already read."""
    columns: Columns = {}
    for name in sheet.names:
        column = settled[name] if name in settled else typed(sheet, name, notes)
        if name in settled:
            columns[name] = column
        elif last_word(name) not in DRAWING and (spread := unpack(name, column, sheet.name)):
            notes.append(f"Spread the numbers packed in {quoted(name)} over {counted(len(spread), 'column')}.")
            free_names = unique_names([*(sheet.columns | columns), *spread])[-len(spread) :]
            columns |= dict(zip(free_names, spread.values(), strict=True))
            check_table(len(sheet), len(columns), sheet.name)
        else:
            columns[name] = as_text(column) if pa.types.is_list(column.type) or _is_coded(name, column) else column
    return columns


def _is_coded(name: str, column: pa.Array) -> bool:
    """Whether whole numbers stand for categories, so that type 4 is not twice type 2."""
    named = pa.types.is_integer(column.type) and plain(name) != "y" and class_rank(name, CLASSES) is not None
    return named and 2 < distinct_count(column) <= MAX_CLASSES


def to_frame(columns: Columns, index: pd.Index) -> pd.DataFrame:
    return pa.table(columns).to_pandas().set_axis(index) if columns else pd.DataFrame(index=index)


def choose_features(
    columns: Columns, wanted: Sequence[str] | None, what: str, objections: Sequence[Objection], notes: list[str]
) -> tuple[str, ...]:
    """The features that were asked for, or else every column to which nothing objects."""
    if wanted is None:
        features = _default_features(columns, what, objections, notes)
    else:
        names = [wanted] if isinstance(wanted, str) else wanted
        found = (name if name in columns else find_column(name, columns, f"The {what} table") for name in names)
        features = list(dict.fromkeys(found))
    count = sum(distinct_count(columns[name]) if is_text(columns[name]) else 1 for name in features)
    check_limit(count, MAX_FEATURES, "features, counting one for each value of a text column", f"The {what} table")
    if gaps := [name for name in features if columns[name].null_count]:
        notes.append(f"Gaps in {listed(gaps)} count as the column's median, or as no category.")
    return tuple(features)


def _default_features(columns: Columns, what: str, objections: Sequence[Objection], notes: list[str]) -> list[str]:
    drawn = _drawing_columns(columns)
    by_reason = defaultdict(list)
    for name, column in columns.items():
        reasons = (objection(name, column) for objection in (_unusable, *objections))
        by_reason["drawing style" if name in drawn else next(filter(None, reasons), None)].append(name)
    features = by_reason.pop(None, [])
    # A constant among real features is harmless, but constants alone would displace the structural features.
    if features and all(distinct_count(columns[name]) == 1 for name in features):
        by_reason["the same on every row"] += features
        features = []
    notes += [f"Left out of the {what} features: {listed(names)} ({reason})." for reason, names in by_reason.items()]
    return features


def _drawing_columns(names: Collection[str]) -> set[str]:
    """Gephi saves a node's colour as r, g and b, along with its size and place on the screen."""
    drawn = {name for name in names if last_word(name) in DRAWING}
    return drawn | {"r", "g", "b", "x", "y", "z", "size"} if {"r", "g", "b"} <= set(names) else drawn


def _unusable(name: str, column: pa.Array) -> str | None:
    if not filled_count(column):
        return "empty"
    if id_rank(name) is not None or (plain(name) in INDEXES and is_unique(column)):
        return "ids or names"
    if not is_text(column):
        return "row numbers" if is_unnamed(name) and len(column) > 2 and is_counter(column) else None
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
