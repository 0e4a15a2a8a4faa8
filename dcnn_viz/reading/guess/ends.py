"""Which two columns of a table are the ends of its edges, and which nodes their cells name."""

import re
from itertools import combinations

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_EDGES, check_limit
from dcnn_viz.core.wording import listed, quoted
from dcnn_viz.reading.guess.ids import settled
from dcnn_viz.reading.guess.layouts import without_surplus
from dcnn_viz.reading.plan import Findings, TablePlan
from dcnn_viz.reading.questions import Answer, OpenQuestion, yes_or_no
from dcnn_viz.reading.tables.columns import (
    WHOLE,
    distinct_count,
    distinct_values,
    filled_count,
    holds_fractions,
    holds_numbers,
    is_among,
    is_counter,
    is_list,
    is_unique,
    matches,
    overlap,
    prefixed,
    row_by_row,
    shared_count,
    text_array,
)
from dcnn_viz.reading.tables.listing import SOURCE, TARGET, Listing, Part, one_row_each, sheet_of
from dcnn_viz.reading.tables.sheet import Sheet, find_column
from dcnn_viz.reading.tables.vocabulary import (
    EDGE_CLASSES,
    GRAPH_IDS,
    INDEXES,
    LENGTHS,
    PARENTS,
    RELATIVES,
    SOURCES,
    TARGETS,
    THINGS,
    TIMES,
    WEIGHTS,
    id_rank,
    is_unnamed,
    last_word,
    named_ends,
    node_kind,
    plain,
    words,
)

_BRACKETS = r"^[\[({]\s*['\"]?|['\"]?\s*[\])}]$"
_BETWEEN_IDS = ("[|;]", ",", "/", " ")  # only the first is seldom part of a name


def plan_edges(part: Part, findings: Findings) -> tuple[TablePlan, tuple[str, ...]]:
    """The table of edges with its ids, and the two kinds of node that begin them if they are numbered separately."""
    sheet, switches = without_surplus(sheet_of(part), may_be_lists=isinstance(part, Sheet)), {}
    kinds: tuple[str, ...] = ()
    source, target = (SOURCE, TARGET) if isinstance(part, Listing) else _choose_ends(sheet)
    cells = row_by_row([sheet.text(source), sheet.text(target)])
    is_declared = isinstance(part, Listing) and bool(part.nodes)  # then the ids are as the format spells them
    ids, gaps = (cells.dictionary_encode(), []) if is_declared else settled(cells, sheet)
    if isinstance(part, Sheet):
        for end, other in ((target, source), (source, target)):
            if (lists := _several_ids(sheet, end, other, ids.dictionary)) is not None:
                sheet = one_row_each(sheet, end, lists)
                sheet = sheet.noting(f"Made an edge for each node that a cell of {quoted(end)} lists.")
                ids, gaps = settled(row_by_row([sheet.text(source), sheet.text(target)]), sheet)
        kinds = _two_kinds(sheet, source, target, ids)
        taken = {"several_targets": sheet.choices.several_targets, "two_kinds": bool(kinds) or sheet.choices.two_kinds}
        switches = {keyword: is_on for keyword, is_on in taken.items() if is_on is not None}
    check_limit(len(sheet), MAX_EDGES, "edges", sheet.name)
    if kinds:
        ids = prefixed(text_array(kinds).take(np.arange(len(ids)) % 2), ids.dictionary_decode()).dictionary_encode()
        findings.notes.append(f"The two ends are numbered separately, so the ids begin with {listed(kinds)}.")
    edges = TablePlan("edges", sheet, ids, {source: "source", target: "target"}, isinstance(part, Listing), switches)
    if gaps and not (edges.ends >= 0).all(axis=1).any():
        raise GraphError(f"Every row of {sheet.name} has {listed(gaps)} for a source or a target. Restore the ids.")
    if gaps:
        findings.notes.append(f"Took {listed(gaps)} in {sheet.name} as no node.")
    return edges, kinds


def _several_ids(sheet: Sheet, end: str, other: str, ids: pa.Array) -> pa.Array | None:
    """The nodes in each cell of an end, if it has cells such as "b|c". "Lee, Ann" is one node."""
    wanted = sheet.choices.several_targets
    if is_list(sheet.columns[end]):
        return sheet.columns[end].cast(pa.list_(pa.string()))
    if wanted is False:
        return None
    for between in _BETWEEN_IDS:
        suspects = ids.filter(matches(ids, f".{between}."))
        items = _items(suspects[:1000], between).flatten()
        is_marked = between == _BETWEEN_IDS[0]
        if not len(items) or not (wanted or is_marked or is_among(items, ids).mean() >= 0.5):
            continue
        cells, others = sheet.text(end), sheet.text(other)
        own = suspects.filter(is_among(suspects, cells))
        is_one_sided = not is_among(others, suspects).any()
        if len(own) and wanted and (is_one_sided or is_marked):
            return _items(cells, between)
        if len(own) and (is_one_sided or (is_marked and is_among(items, ids).mean() >= 0.5)):
            place = sheet.place(int(is_among(cells, own[:1]).argmax()))
            raise OpenQuestion(
                f"{place}: {quoted(own[0])} could be one node or several.",
                sheet.origin,
                *yes_or_no("several_targets", "Several nodes", "One node"),
            )
    return None


def _items(cells: pa.Array, between: str) -> pa.Array:
    return pc.split_pattern_regex(pc.replace_substring_regex(cells, _BRACKETS, ""), rf"['\"]?\s*{between}\s*['\"]?")


def _two_kinds(sheet: Sheet, source: str, target: str, ids: pa.DictionaryArray) -> tuple[str, ...]:
    """User 1 is not movie 1, but follower 1 is followee 1."""
    kinds, wanted = (node_kind(source), node_kind(target)), sheet.choices.two_kinds
    if wanted is not None:
        return () if not wanted else kinds if all(kinds) and kinds[0] != kinds[1] else (SOURCE, TARGET)
    if not all(kinds) or kinds[0] == kinds[1]:
        return ()
    if all(re.search(r"_ID\(.+\)$", end) for end in (source, target)):  # Neo4j's id spaces
        return kinds if _overlap(sheet, source, target) else ()
    first, second = (set(words(kind)) - (RELATIVES - THINGS) for kind in kinds)
    if not first or not second or first & second or named_ends([source, target]) or is_unnamed(source):
        return ()
    if not matches(ids.dictionary, WHOLE).all() or not _overlap(sheet, source, target):
        return ()
    has_loops = pc.equal(sheet.text(source), sheet.text(target)).true_count
    if has_loops or (first | second) & THINGS or all(plain(end).endswith("id") for end in (source, target)):
        raise OpenQuestion(
            f"{quoted(source)} and {quoted(target)} of {sheet.name} share numbers. Are they two kinds of node, "
            "each numbered by itself?",
            sheet.origin,
            *yes_or_no("two_kinds", "Two kinds of node", "One kind"),
        )
    return ()


def _choose_ends(sheet: Sheet) -> tuple[str, str]:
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
        if plain(end) in ("source", "target", "from", "to") and plain(other) in WEIGHTS.union(TIMES, EDGE_CLASSES):
            raise OpenQuestion(
                f"{sheet.name} has a column {quoted(end)}, but none for the other end of an edge. Add that column.",
                sheet.origin,
                Answer(f"Use {quoted(other)} as the other end", {"source": source, "target": target}),
            )


def guess_ends(sheet: Sheet) -> tuple[str, str]:
    """By their names, or else the first two columns that hold the same ids, or else just the first two."""
    named = named_ends(sheet.names)
    if named is not None and named.sure:
        return named.source, named.target
    names = likely_ends(sheet)
    if named is not None and {named.source, named.target} <= set(names):
        first_two = {named.source, named.target} == set(names[:2])
        if first_two or _overlap(sheet, *names[:2]) < 0.05 < _overlap(sheet, named.source, named.target):
            return named.source, named.target
    if tree := parent_columns(sheet):
        return tree
    if len(names) > 2 and _overlap(sheet, *names[:2]) < 0.05:
        for source, target in sorted(combinations(names[:6], 2), key=lambda pair: names.index(pair[1])):
            varied = distinct_count(sheet.columns[source]) >= min(8, len(sheet) / 3)
            if varied and _overlap(sheet, source, target) >= 0.15:
                return source, target
    sources, targets = (
        [name for name in names if plain(name) in side] for side in (SOURCES - TARGETS, TARGETS - SOURCES)
    )
    return (sources[0], targets[0]) if sources and targets else (names[0], names[1])


def likely_ends(sheet: Sheet) -> list[str]:
    """The leading columns that could hold ids: not an index, a weight or a date. At least two, if there are two."""
    names = [name for name in sheet.names[:12] if filled_count(sheet.columns[name])]
    names = names if len(names) >= 2 else list(sheet.names[:12])
    for name in list(names):
        if len(names) > 2 and _is_no_end(sheet, name, names):
            names.remove(name)
    return names


def _is_no_end(sheet: Sheet, name: str, remaining: list[str]) -> bool:
    column = sheet.columns[name]
    if plain(name) in GRAPH_IDS or last_word(name) in WEIGHTS | TIMES | LENGTHS or holds_fractions(column):
        return True
    if name != remaining[0]:
        return False
    if sheet.header is False:
        return (
            len(sheet) > 10
            and is_counter(column)
            and _overlap(sheet, *remaining[1:3]) > _overlap(sheet, *remaining[:2])
        )
    if is_unnamed(name) and not name.startswith(("column", "Unnamed", "_", ".", "#")) and is_unnamed(remaining[1]):
        return False  # V1, V2, V3
    return (is_unnamed(name) or plain(name) in (*INDEXES, "id")) and is_unique(column)


def parent_columns(sheet: Sheet) -> tuple[str, str] | None:
    """In a table of a hierarchy, the column of ids and the one that points to another row."""
    child = next((name for name in sheet.names[:3] if id_rank(name) is not None), None)
    if child is None or not is_unique(sheet.columns[child]):
        return None
    for name in sheet.without(child).names[:12]:
        column = sheet.columns[name]
        if plain(name) in PARENTS or not (holds_numbers(column) or is_unique(column, 0.9)):
            values = distinct_values(column)
            if shared_count(values, sheet.text(child)) > 0.8 * len(values):
                return child, name
    return None


def _overlap(sheet: Sheet, first: str, second: str) -> float:
    return overlap(sheet.columns[first], sheet.columns[second])
