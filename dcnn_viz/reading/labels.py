"""Guess the column that holds the class, and tidy its values."""

import re
import unicodedata
from collections.abc import Callable

import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.errors import GraphError, Remedy
from dcnn_viz.core.limits import MAX_CLASSES
from dcnn_viz.core.wording import counted, listed, quoted
from dcnn_viz.reading.choices import OptionalColumn
from dcnn_viz.reading.columns import (
    GAP_WORDS,
    WHOLE,
    WHOLE_AS_FLOAT,
    distinct_count,
    filled_count,
    first_cells,
    holds_fractions,
    holds_numbers,
    is_text,
    is_unique,
    text_array,
)
from dcnn_viz.reading.sheet import Sheet, find_column
from dcnn_viz.reading.vocabulary import (
    CLASSES,
    DRAWING,
    EDGE_CLASSES,
    NAMES,
    TIMES,
    class_rank,
    is_unnamed,
    last_word,
    plain,
)


def choose(wanted: OptionalColumn, sheet: Sheet, guess: Callable[[Sheet], str | None]) -> str | None:
    """Follow a choice of column, or make the guess that None asks for."""
    if wanted is None:
        return guess(sheet)
    return None if wanted is False else find_column(wanted, sheet.names, sheet.name)


def _could_be_classes(column: pa.Array, most: float = MAX_CLASSES) -> bool:
    count = distinct_count(column)
    repeats = count < filled_count(column) or _is_mostly_empty(column)
    return 2 <= count <= min(most, MAX_CLASSES) and repeats and not holds_fractions(column)


def _is_mostly_empty(column: pa.Array) -> bool:
    """A few seed labels need not repeat."""
    return filled_count(column) <= min(5, len(column) / 4)


def _has_few_values(column: pa.Array) -> bool:
    return _could_be_classes(column, max(3, 2 * filled_count(column) ** 0.5))


def _by_name(sheet: Sheet, ranks: dict[str, int]) -> list[str]:
    ranked = {name: rank for name in sheet.names if (rank := class_rank(name, ranks)) is not None}
    return sorted(ranked, key=ranked.__getitem__)


def called_class(sheet: Sheet) -> str | None:
    return next((name for name in sheet.names if name.lower() == "class"), None)


def guess_label(sheet: Sheet) -> str | None:
    """A column named like a class, or else one of text with few values, or else a last column without a name."""
    if name := called_class(sheet):
        return name if filled_count(sheet.columns[name]) else None
    for name in _by_name(sheet, CLASSES):
        column = sheet.columns[name]
        is_coordinate = plain(name) == "y" and "x" in map(plain, sheet.names) and not _has_few_values(column)
        is_name = plain(name) in NAMES and is_unique(column, 0.8) and not _is_mostly_empty(column)
        if _could_be_classes(column) and not is_coordinate and not is_name:
            return name
    for name, column in sheet.columns.items():
        is_words = is_text(column) and not holds_numbers(column[:20]) and _has_few_values(column)
        if is_words and last_word(name) not in DRAWING.union(TIMES, NAMES) and first_cells(column, 1)[0][0] not in "#[":
            return name
    return next(
        (name for name in sheet.names if plain(name) == "value" and _has_few_values(sheet.columns[name])),
        _unnamed_class(sheet),
    )


def _unnamed_class(sheet: Sheet) -> str | None:
    """A last column without a name that stands alone, or stands out from the features before it."""
    if not sheet.columns or not is_unnamed(sheet.names[-1]):
        return None
    *before, last = sheet.columns.values()
    if not before:
        return sheet.names[-1] if _could_be_classes(last) else None
    most_before = max(0 if holds_fractions(column) else distinct_count(column) for column in before[-20:])
    return (
        sheet.names[-1] if _has_few_values(last) and most_before <= 2 and distinct_count(last) > most_before else None
    )


def guess_edge_label(sheet: Sheet) -> str | None:
    if name := called_class(sheet):
        return name if filled_count(sheet.columns[name]) else None
    unnamed = [name for name in sheet.names[:1] if is_unnamed(name) and not holds_numbers(sheet.columns[name])]
    return next(
        (name for name in _by_name(sheet, EDGE_CLASSES) + unnamed if _has_few_values(sheet.columns[name])), None
    )


def class_names(sheet: Sheet, name: str, choice: str, notes: list[str]) -> pa.Array:
    """The labels as text, with gaps where a cell says NA, and one spelling for each class.

    `choice` is the field of Choices that names the column.
    """
    column = sheet.text(name)
    if (count := distinct_count(column)) > MAX_CLASSES:
        raise GraphError(
            f"Column {quoted(name)} of {sheet.name} has {count:,} different values, and the limit is {MAX_CLASSES} "
            "classes. Choose another column as the class, or none.",
            Remedy("Go on without classes", {choice: False}),
        )
    counts = {each["values"]: each["counts"] for each in column.drop_null().value_counts().to_pylist()}
    are_codes = all(re.fullmatch("[A-Z]{2}", value) for value in counts)  # then NA is North America or Namibia
    gaps = [value for value in counts if value.lower() in GAP_WORDS and not are_codes and value != "Na"]
    spelling: dict[str, str | None] = dict.fromkeys(gaps)
    usual: dict[str, str] = {}
    for value in sorted(counts.keys() - spelling.keys(), key=lambda each: (-counts[each], each.swapcase())):
        common = usual.setdefault(_loosely(value), value)
        is_slip = value != common and len(value) > 2 and counts[value] <= max(1, counts[common] / 10)
        if is_slip:
            notes.append(f"Read the class {quoted(value)} as {quoted(common)}.")
        spelling[value] = common if is_slip else value
    if all(re.fullmatch(f"{WHOLE}|{WHOLE_AS_FLOAT}", value) for value in usual):
        spelling = {value: new and str(int(float(new))) for value, new in spelling.items()}
    if gaps:
        notes.append(
            f"Took {listed(gaps)} in {quoted(name)} as no label ({counted(sum(map(counts.__getitem__, gaps)), 'row')})."
        )
    return text_array(list(spelling.values())).take(pc.index_in(column, text_array(list(spelling))))


def _loosely(value: str) -> str:
    return unicodedata.normalize("NFKC", value).casefold().removesuffix(".")
