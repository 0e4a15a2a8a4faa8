"""Which columns could hold the class. Each candidate has a rank, and the lowest is the likeliest."""

import pyarrow as pa

from dcnn_viz.core.limits import MAX_CLASSES
from dcnn_viz.reading.tables.columns import (
    distinct_count,
    filled_count,
    first_cells,
    holds_dates,
    holds_fractions,
    holds_numbers,
    is_list,
    is_text,
    is_unique,
)
from dcnn_viz.reading.tables.sheet import Sheet
from dcnn_viz.reading.tables.vocabulary import (
    CLASSES,
    EDGE_CLASSES,
    NAMES,
    TIMES,
    TRUTH,
    class_rank,
    is_style,
    is_unnamed,
    last_word,
    plain,
)

SURE = CLASSES["gt"]  # up to this rank a name means the class and nothing else
_UNTOLD = 1000  # the rank of a column whose name says nothing


def _could_be_classes(column: pa.Array, most: float = MAX_CLASSES) -> bool:
    count = distinct_count(column)
    repeats = count < filled_count(column) or _is_mostly_empty(column)
    return 2 <= count <= min(most, MAX_CLASSES) and repeats and not holds_fractions(column)


def _is_mostly_empty(column: pa.Array) -> bool:
    """A few seed labels need not repeat."""
    return filled_count(column) <= min(5, len(column) / 4)


def has_few_values(column: pa.Array) -> bool:
    return _could_be_classes(column, max(3, 2 * filled_count(column) ** 0.5))


def called_class(sheet: Sheet) -> str | None:
    return next((name for name in sheet.names if name.lower() == "class"), None)


def class_candidates(sheet: Sheet, only_sure: bool = False) -> dict[str, float]:
    """Columns named like a class, then GML's `value` and text with few values, then a last column without a name."""
    if (name := called_class(sheet)) or only_sure:
        return {name: -1} if name and filled_count(sheet.columns[name]) else {}
    ranks: dict[str, float] = {}
    has_x = "x" in map(plain, sheet.names)
    for name, column in sheet.columns.items():
        if (rank := class_rank(name, CLASSES)) is not None and not is_list(column):
            is_coordinate = plain(name) == "y" and has_x and not has_few_values(column)
            is_name = plain(name) in NAMES and is_unique(column, 0.8) and not _is_mostly_empty(column)
            if _could_be_classes(column) and not is_coordinate and not is_name:
                ranks[name] = rank
        elif (plain(name) == "value" or _holds_words(name, column)) and has_few_values(column):
            # Up to a dozen values are as likely as two. Then the first such column leads, or a yes or no at the end.
            is_outcome = name == sheet.names[-1] and all(cell.lower() in TRUTH for cell in first_cells(column, 20))
            ranks[name] = _UNTOLD + max(12, distinct_count(column)) - 0.5 * (plain(name) == "value" or is_outcome)
    return ranks or dict.fromkeys(_unnamed_class(sheet), 2 * _UNTOLD)


def _holds_words(name: str, column: pa.Array) -> bool:
    if not is_text(column) or is_style(name) or last_word(name) in TIMES.union(NAMES) or holds_numbers(column[:20]):
        return False
    return not holds_dates(column) and all(cell[0] not in "#[" for cell in first_cells(column, 1))


def _unnamed_class(sheet: Sheet) -> tuple[str, ...]:
    """A last column without a name that stands alone, or stands out from the features before it."""
    if not sheet.columns or not is_unnamed(sheet.names[-1]):
        return ()
    *before, last = sheet.columns.values()
    most_before = max((0 if holds_fractions(column) else distinct_count(column) for column in before[-20:]), default=0)
    stands_out = has_few_values(last) and most_before <= 2 and distinct_count(last) > most_before
    return sheet.names[-1:] if (stands_out if before else _could_be_classes(last)) else ()


def edge_class_candidates(sheet: Sheet) -> dict[str, float]:
    if called_class(sheet):
        return class_candidates(sheet)
    ranks: dict[str, float] = {
        name: SURE + 1 + rank for name in sheet.names if (rank := class_rank(name, EDGE_CLASSES)) is not None
    }
    ranks |= {name: _UNTOLD for name in sheet.names[:1] if is_unnamed(name) and not holds_numbers(sheet.columns[name])}
    return {name: rank for name, rank in ranks.items() if has_few_values(sheet.columns[name])}


def graph_class_candidates(sheet: Sheet) -> dict[str, float]:
    """A table of graphs is there for their classes, so a lone column of repeating values needs no telling name."""
    named = [name for name in sheet.names if plain(name) in ("label", "y", "target") and len(sheet) < 10]
    lone = [name for name, column in sheet.columns.items() if filled_count(column) and not is_unique(column, 0.5)]
    return class_candidates(sheet) or dict.fromkeys(named[:1] or (lone if len(sheet.columns) == 1 else []), SURE)
