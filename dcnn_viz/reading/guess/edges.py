"""Which nodes the edges join: a cell may list several, and each end may be numbered by itself."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_EDGES, check_limit
from dcnn_viz.core.wording import listed, quoted
from dcnn_viz.reading.guess.ends import choose_ends
from dcnn_viz.reading.guess.ids import settled
from dcnn_viz.reading.guess.uneven import without_surplus
from dcnn_viz.reading.plan import Findings, TablePlan
from dcnn_viz.reading.questions import OpenQuestion, yes_or_no
from dcnn_viz.reading.tables.columns import (
    WHOLE,
    holds_numbers,
    is_among,
    is_filled,
    is_list,
    matches,
    overlap,
    prefixed,
    row_by_row,
    text_array,
)
from dcnn_viz.reading.tables.listing import SOURCE, TARGET, Listing, Part, one_row_each, sheet_of
from dcnn_viz.reading.tables.sheet import Sheet
from dcnn_viz.reading.tables.vocabulary import RELATIVES, THINGS, is_unnamed, named_ends, node_kind, plain, words

_BRACKETS = r"^[\[({]\s*['\"]?|['\"]?\s*[\])}]$"
# What may stand between ids, and the share of the pieces that must be nodes before a cell is in doubt.
_BETWEEN_IDS = {"[|;]": 0, ",": 0.5, " ": 0.9}


def plan_edges(part: Part, findings: Findings) -> tuple[TablePlan, tuple[str, ...]]:
    """The table of edges with its ids, and the two kinds of node that begin them if they are numbered separately."""
    sheet = without_surplus(sheet_of(part), may_be_lists=isinstance(part, Sheet))
    check_limit(len(sheet), MAX_EDGES, "edges", sheet.name)
    if isinstance(part, Listing):
        cells = row_by_row([sheet.text(SOURCE), sheet.text(TARGET)])
        ids = cells.dictionary_encode() if part.nodes else _ids(sheet, SOURCE, TARGET, findings)
        return TablePlan("edges", sheet, ids, {SOURCE: "source", TARGET: "target"}, is_stated=True), ()
    source, target = choose_ends(sheet)
    ids = _ids(sheet, source, target, findings)
    for end, other in ((target, source), (source, target)):
        if (lists := _several_ids(sheet, end, other, ids.dictionary)) is not None:
            check_limit(len(lists.flatten()), MAX_EDGES, "edges", sheet.name)
            sheet = one_row_each(sheet, end, lists).noting(f"Made an edge for each node in a cell of {quoted(end)}.")
            ids = _ids(sheet, source, target, findings)
            break
    if kinds := _two_kinds(sheet, source, target, ids):
        ids = prefixed(text_array(kinds).take(np.arange(len(ids)) % 2), ids.dictionary_decode()).dictionary_encode()
        findings.notes.append(f"The two ends are numbered separately, so the ids begin with {listed(kinds)}.")
    switches = {"two_kinds": True} if kinds else {}
    return TablePlan("edges", sheet, ids, {source: "source", target: "target"}, switches=switches), kinds


def _ids(sheet: Sheet, source: str, target: str, findings: Findings) -> pa.DictionaryArray:
    ids, gaps = settled(row_by_row([sheet.text(source), sheet.text(target)]), sheet)
    if gaps and not is_filled(ids).reshape(-1, 2).all(axis=1).any():
        raise GraphError(f"Every row of {sheet.name} has {listed(gaps)} for a source or a target. Restore the ids.")
    if gaps:
        findings.notes.append(f"Took {listed(gaps)} in {sheet.name} as no node.")
    return ids


def _several_ids(sheet: Sheet, end: str, other: str, ids: pa.Array) -> pa.Array | None:
    """The nodes in each cell of an end, if it has cells such as "b|c". "Lee, Ann" is one node."""
    wanted = sheet.choices.several_targets
    if is_list(sheet.columns[end]):
        return sheet.columns[end].cast(pa.list_(pa.string()))
    if wanted is False:
        return None
    for between, needed in _BETWEEN_IDS.items():
        suspects = ids.filter(matches(ids, f".{between}."))
        if not len(suspects) or (between == " " and len(suspects) == 1 and not holds_numbers(ids) and not wanted):
            continue
        known = is_among(_items(suspects[:1000], between).flatten(), ids).mean()
        if known < needed and not (wanted and between == ","):
            continue
        cells = sheet.text(end)
        own = suspects.filter(is_among(suspects, cells))
        # Where the other end has such cells too, they are names, unless their pieces are plainly nodes.
        are_names = is_among(sheet.text(other), suspects).any() and (needed or known < 0.5)
        if len(own) and not are_names:
            if wanted:
                return _items(cells, between)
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
        return kinds if overlap(sheet.columns[source], sheet.columns[target]) else ()
    first, second = (set(words(kind)) - (RELATIVES - THINGS) for kind in kinds)
    is_relation = kinds[0][:4] == kinds[1][:4] or any(re.search(r"\w{4}ed$", kind) for kind in kinds)  # rater, rated
    if not first or not second or first & second or is_relation or named_ends([source, target]) or is_unnamed(source):
        return ()
    if not matches(ids.dictionary, WHOLE).all() or not overlap(sheet.columns[source], sheet.columns[target]):
        return ()
    are_keys = all(plain(end).endswith("id") for end in (source, target))
    if (first | second) & THINGS or _seem_numbered_apart(sheet.text(source), sheet.text(target), are_keys):
        raise OpenQuestion(
            f"{quoted(source)} and {quoted(target)} of {sheet.name} share numbers. Are they two kinds of node, "
            "each numbered by itself?",
            sheet.origin,
            *yes_or_no("two_kinds", "Two kinds of node", "One kind"),
        )
    return ()


def _seem_numbered_apart(sources: pa.Array, targets: pa.Array, are_keys: bool) -> bool:
    """Two kinds each count up to a last number of their own, and some rows pair a number with itself by chance."""
    loops = pc.equal(sources, targets).true_count
    numbers = [
        end.unique().filter(matches(end.unique(), WHOLE)).cast(pa.int64()).to_numpy() for end in (sources, targets)
    ]
    low, high = sorted(each.max(initial=0) for each in numbers)
    if are_keys:
        return bool(loops or low < high)
    if any(all(np.array_equal(np.sort(each), np.arange(len(each)) + first) for each in numbers) for first in (0, 1)):
        return bool(loops > 1 or low < high)
    return bool(loops and low < 0.75 * high)
