"""Which two columns of a table are the ends of its edges."""

from itertools import combinations

import pyarrow as pa

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.wording import quoted
from dcnn_viz.reading.guess.ids import spelled_like
from dcnn_viz.reading.questions import Answer, OpenQuestion
from dcnn_viz.reading.tables.columns import (
    distinct_count,
    distinct_values,
    filled_count,
    first_cells,
    holds_fractions,
    holds_numbers,
    is_counter,
    is_unique,
    overlap,
    shared_count,
)
from dcnn_viz.reading.tables.sheet import Sheet, find_column
from dcnn_viz.reading.tables.vocabulary import (
    EDGE_CLASSES,
    GRAPH_IDS,
    INDEXES,
    LENGTHS,
    PARENTS,
    SOURCES,
    TARGETS,
    TIMES,
    WEIGHTS,
    id_rank,
    is_unnamed,
    last_word,
    named_ends,
    plain,
)


def choose_ends(sheet: Sheet) -> tuple[str, str]:
    if len(sheet.columns) < 2:
        raise GraphError(
            f"{sheet.name} has only one column, and an edge needs two. "
            "Put a comma, a tab or a space between the source and the target."
        )
    wanted = {"source": sheet.choices.source, "target": sheet.choices.target}
    source, target = (name and find_column(keyword, name, sheet.names, sheet.name) for keyword, name in wanted.items())
    if source and source == target:
        raise GraphError(f"{quoted(source)} is both the source and the target. Choose another column for one of them.")
    if source and target:
        return source, target
    first, second = guess_ends(sheet)
    if not source and not target:
        _check_guess(sheet, first, second)
    if source:
        return source, first if source == second else second
    if target:
        return second if target == first else first, target
    return first, second


def _check_guess(sheet: Sheet, source: str, target: str) -> None:
    if len(sheet) and not filled_count(sheet.columns[source]):
        raise GraphError(f"Column {quoted(source)} of {sheet.name} is empty. Fill in the source of each edge.")
    for end, other in ((source, target), (target, source)):
        is_end = plain(end) in ("source", "target", "from", "to")
        if plain(other) in (WEIGHTS.union(TIMES, EDGE_CLASSES) if is_end else WEIGHTS):
            raise OpenQuestion(
                f"{sheet.name} has a column {quoted(end)}, but none for the other end of an edge. Add that column.",
                sheet.origin,
                Answer(f"Use {quoted(other)} as the other end", {"source": source, "target": target}),
            )
    if sheet.header is False and (source, target) == sheet.names[:2] and len(sheet.columns) > 3 and len(sheet) >= 20:
        start, later = sheet.between(0, 5000), sheet.names[1:3]  # a layer or a time step may come first
        if _overlap(start, *later) > max(0.5, 2 * _overlap(start, source, target)):
            raise OpenQuestion(
                f"{sheet.name} has no header, and its second and third columns share more ids than its first two.",
                sheet.origin,
                Answer("The ends are columns 2 and 3", {"source": later[0], "target": later[1]}),
                Answer("The ends are columns 1 and 2", {"source": source, "target": target}),
            )


def guess_ends(sheet: Sheet) -> tuple[str, str]:
    """By their names, or else the first two columns that hold the same ids, or else just the first two."""
    named = named_ends(sheet.names)
    if named is not None and named.sure:
        return named.source, named.target
    names = _likely_ends(sheet)
    if named is not None and {named.source, named.target} <= set(names):
        first_two = {named.source, named.target} == set(names[:2])
        if first_two or _overlap(sheet, *names[:2]) < 0.05 < _overlap(sheet, named.source, named.target):
            return named.source, named.target
    if tree := parent_columns(sheet):
        return tree
    if len(names) > 2 and _overlap(sheet, *names[:2]) < 0.05:
        for source, target in sorted(combinations(names[:6], 2), key=lambda pair: names.index(pair[1])):
            varied = distinct_count(sheet.columns[source]) >= min(8, len(sheet) / 3)
            if varied and _overlap(sheet, source, target) >= (0.15 if holds_numbers(sheet.columns[source]) else 0.05):
                return source, target
    sources, targets = (
        [name for name in names if plain(name) in side] for side in (SOURCES - TARGETS, TARGETS - SOURCES)
    )
    return (sources[0], targets[0]) if sources and targets else (names[0], names[1])


def _likely_ends(sheet: Sheet) -> list[str]:
    """The leading columns that could hold ids: not an index, a weight or a date. At least two, if there are two."""
    names = [name for name in sheet.names[:12] if filled_count(sheet.columns[name])]
    names = names if len(names) >= 2 else list(sheet.names[:12])
    for name in list(names):
        if len(names) > 2 and _is_no_end(sheet, name, names):
            names.remove(name)
    return names


def _is_no_end(sheet: Sheet, name: str, remaining: list[str]) -> bool:
    column = sheet.columns[name]
    if plain(name) in GRAPH_IDS or last_word(name) in WEIGHTS | TIMES | LENGTHS:
        return (plain(remaining[0]), plain(name)) != ("s", "t")  # after s, t is a target and no time
    if holds_fractions(column):
        return name not in remaining[:2] or are_amounts(*(sheet.columns[each] for each in remaining[:2]))
    if name != remaining[0]:  # a relation between the ends, as in "ann knows bob"
        is_between = name == remaining[1] and sheet.header is False and not holds_numbers(sheet.columns[remaining[2]])
        return is_between and len(sheet) > 2 and len(set(first_cells(column))) == 1 and distinct_count(column) == 1
    if sheet.header is False:
        is_numbering = len(sheet) > 5 and is_counter(column)
        return is_numbering and _overlap(sheet, *remaining[1:3]) > _overlap(sheet, *remaining[:2])
    if is_unnamed(name) and not name.startswith(("column", "Unnamed", "_", ".", "#")) and is_unnamed(remaining[1]):
        return False  # V1, V2, V3
    return (is_unnamed(name) or plain(name) in (*INDEXES, "id")) and is_unique(column)


def are_amounts(first: pa.Array, second: pa.Array) -> bool:
    """Fractions are no ids, unless two columns have many in common, as with arXiv's 1001.0042."""
    has_fractions = holds_fractions(first) or holds_fractions(second)
    return has_fractions and not (distinct_count(first) >= 8 and overlap(first, second) > 0.3)


def parent_columns(sheet: Sheet) -> tuple[str, str] | None:
    """In a table of a hierarchy, the column of ids and the one that points to another row."""
    child = next((name for name in sheet.names[:3] if id_rank(name) is not None), None)
    if child is None or not is_unique(sheet.columns[child]):
        return None
    for name in sheet.without(child).names[:12]:
        column = sheet.columns[name]
        if plain(name) in PARENTS or not (holds_numbers(column) or is_unique(column, 0.9)):
            values = distinct_values(column)
            if shared_count(spelled_like(values, sheet.text(child)), sheet.text(child)) > 0.8 * len(values):
                return child, name
    return None


def _overlap(sheet: Sheet, first: str, second: str) -> float:
    return overlap(sheet.columns[first], sheet.columns[second])
