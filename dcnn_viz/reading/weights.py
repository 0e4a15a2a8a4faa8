"""Guess the column of edge weights, and check its values."""

import numpy as np
import pyarrow as pa

from dcnn_viz.core.errors import GraphError, Remedy
from dcnn_viz.core.wording import counted, quoted
from dcnn_viz.reading.columns import filled_count, holds_numbers, is_counter, is_filled
from dcnn_viz.reading.sheet import Sheet
from dcnn_viz.reading.values import read_numbers
from dcnn_viz.reading.vocabulary import (
    AMOUNTS,
    LENGTHS,
    TIMES,
    WEIGHTS,
    id_rank,
    is_known,
    is_unnamed,
    last_word,
    plain,
    words,
)

# Sums and squares of weights up to this stay finite.
_LARGEST = 1e100


def guess_weight(sheet: Sheet, notes: list[str]) -> str | None:
    """A column named weight, or else one named like an amount, or else an unnamed one that follows the ends."""
    names = [name for name in sheet.names if filled_count(sheet.columns[name])]
    for name in sorted(names, key=lambda each: each != "weight"):
        if plain(name) in WEIGHTS:
            return name
    numeric = [name for name in names if holds_numbers(sheet.columns[name])]
    amounts = [name for name in numeric if _names_an_amount(name)]
    unnamed = [name for name in names[:2] if name in numeric and is_unnamed(name) and not _is_index(sheet, name)]
    for name in sorted(amounts, key=lambda each: not WEIGHTS.intersection(words(each))) + unnamed[:1]:
        values, unreadable = read_numbers(sheet, name)
        known = values[~np.isnan(values)]
        if (known < 0).any():
            notes.append(f"{quoted(name)} has negative values, so it is not used as the weight.")
        elif unreadable.any() or len(known) < filled_count(sheet.columns[name]) or not (known < _LARGEST).all():
            notes.append(f"{quoted(name)} is not all numbers, so it is not used as the weight.")
        elif name in amounts or not (looks_like_time(known) or (np.isin(known, (0, 1)).all() and not known.all())):
            return name
    others = [name for name in numeric if not (is_unnamed(name) or is_known(name) or id_rank(name) is not None)]
    if others:
        notes.append(
            f"The edges are unweighted. If {quoted(others[0])} measures their strength, choose it as the weight."
        )
    return None


def _names_an_amount(name: str) -> bool:
    parts = set(words(name))
    if parts & (TIMES | LENGTHS) or id_rank(name) is not None or plain(name) in ("pvalue", "qvalue", "evalue"):
        return False
    counts = words(name)[:1] in (("n",), ("num",), ("number",), ("nb",)) and len(parts) > 1
    return counts or bool(parts & WEIGHTS) or plain(name) in AMOUNTS or last_word(name) in AMOUNTS


def _is_index(sheet: Sheet, name: str) -> bool:
    """Row numbers, or any unnamed column that comes before the ends."""
    column = sheet.columns[name]
    leading = ("column 1", "column 2", "Unnamed: 0", "X", "...1", "__index_level_0__", "#")
    return name in leading or (len(column) > 10 and is_counter(column))


def looks_like_time(values: np.ndarray) -> bool:
    """Years, dates such as 20240131, or Unix times."""
    if not len(values):
        return False
    low, high = values.min(), values.max()
    return bool((low >= 1800 and high <= 2100) or (low >= 18000101 and high <= 21001231) or np.median(values) >= 1e8)


def read_weights(sheet: Sheet, name: str, notes: list[str]) -> pa.Array:
    values, _ = read_numbers(sheet, name)
    filled = is_filled(sheet.columns[name])
    wrong = filled & ~((values >= 0) & (values < _LARGEST))
    if wrong.any():
        row = int(wrong.argmax())
        fault = "negative" if values[row] < 0 else "not a number" if np.isnan(values[row]) else "infinite or too large"
        raise GraphError(
            f"{sheet.place(row)}: the weight {quoted(sheet.text(name)[row])} in column {quoted(name)} is {fault}. "
            "Correct it, or go on without weights.",
            Remedy("Go on without weights", {"weight": False}),
        )
    notes.append(f"The weight is {quoted(name)}.")
    if not filled.all():
        notes.append(f"Gave a weight of 1 to {counted((~filled).sum(), 'edge')} without one.")
    if zeros := (values == 0).sum():
        notes.append(f"Nothing diffuses along {counted(zeros, 'row')} of weight 0.")
    return pa.array(np.where(filled, values, 1.0))
