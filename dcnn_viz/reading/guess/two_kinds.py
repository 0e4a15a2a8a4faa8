"""Whether the two ends of the edges are different kinds of node, each numbered by itself."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.wording import quoted
from dcnn_viz.reading.questions import OpenQuestion, yes_or_no
from dcnn_viz.reading.tables.columns import WHOLE, matches, overlap
from dcnn_viz.reading.tables.listing import SOURCE, TARGET
from dcnn_viz.reading.tables.sheet import Sheet
from dcnn_viz.reading.tables.vocabulary import RELATIVES, THINGS, is_unnamed, named_ends, node_kind, plain, words


def separate_kinds(sheet: Sheet, source: str, target: str, ids: pa.DictionaryArray) -> tuple[str, ...]:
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
    distinct = (end.unique() for end in (sources, targets))
    numbers = [ids.filter(matches(ids, WHOLE)).cast(pa.int64()).to_numpy() for ids in distinct]
    low, high = sorted(each.max(initial=0) for each in numbers)
    if high >= 30 and low >= 0.97 * high:  # two kinds would seldom be so nearly as many
        return False
    if are_keys:
        return bool(loops or low < high)
    if any(all(np.array_equal(np.sort(each), np.arange(len(each)) + first) for each in numbers) for first in (0, 1)):
        return bool(loops > 1 or low < high)
    return bool(loops and low < 0.75 * high)
