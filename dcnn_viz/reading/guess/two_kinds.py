"""Whether the two ends of the edges are different kinds of node, each numbered by itself."""

import re
from typing import NoReturn

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.wording import quoted
from dcnn_viz.reading.questions import OpenQuestion, yes_or_no
from dcnn_viz.reading.tables.columns import WHOLE, is_among, is_filled, matches, prefixed, row_by_row, text_array
from dcnn_viz.reading.tables.listing import SOURCE, TARGET
from dcnn_viz.reading.tables.sheet import Sheet
from dcnn_viz.reading.tables.vocabulary import RELATIVES, THINGS, is_unnamed, named_ends, node_kind, plain, words

_PEOPLE = {"buyer", "seller", "borrower", "lender", "donor", "follower", "sender"}


def kinds_of_ends(sheet: Sheet, source: str, target: str, ids: pa.DictionaryArray) -> pa.Array | None:
    """The kind of node for each of `ids`, which go row by row, or None if the ends are numbered together."""
    if (stated := _stated_kinds(sheet, ids)) is not None:
        if sheet.choices.two_kinds is None:
            ask_about_kinds(f"{quoted(source)} and {quoted(target)}", sheet)
        return stated if sheet.choices.two_kinds else None
    kinds = _named_kinds(sheet, source, target, ids)
    return text_array(kinds).take(np.arange(len(ids)) % 2) if kinds else None


def _stated_kinds(sheet: Sheet, ids: pa.DictionaryArray) -> pa.Array | None:
    """By columns such as source_type and target_type, if they give some number to two kinds."""
    columns = named_ends([name for name in sheet.names if words(name)[-1:] in (("type",), ("kind",))])
    if columns is None or not matches(ids.dictionary, r"^\d+$").all():
        return None
    kinds = pc.utf8_lower(row_by_row([sheet.text(columns.source), sheet.text(columns.target)]))
    distinct = pc.count_distinct(prefixed(kinds, ids.dictionary_decode())).as_py()
    return kinds if is_filled(kinds).all() and distinct > len(ids.dictionary) else None


def _named_kinds(sheet: Sheet, source: str, target: str, ids: pa.DictionaryArray) -> tuple[str, ...]:
    """User 1 is not movie 1, but follower 1 is followee 1."""
    kinds, wanted = (node_kind(source), node_kind(target)), sheet.choices.two_kinds
    are_named = all(kinds) and kinds[0] != kinds[1]
    if wanted is not None:
        return () if not wanted else kinds if are_named and not is_unnamed(source) else (SOURCE, TARGET)
    is_said = any(re.search(r"(?i)(?<!not )(?<!non-)\b(bipartite|two-mode)\b", line) for line in sheet.preamble)
    if are_named and all(re.search(r"_ID\(.+\)$", end) for end in (source, target)):  # Neo4j's id spaces
        return kinds if _share_ids(ids) else ()
    may_be = are_named and not (_name_one_kind(*kinds) or named_ends([source, target]) or is_unnamed(source))
    if not (is_said or may_be) or not matches(ids.dictionary, r"^\d+$").all() or not _share_ids(ids):
        return ()
    are_keys = all(plain(end).endswith("id") for end in (source, target))
    are_things = not THINGS.isdisjoint(words(" ".join(kinds)))
    if is_said or are_things or _seem_numbered_apart(sheet.text(source), sheet.text(target), are_keys):
        ask_about_kinds(f"{quoted(source)} and {quoted(target)}", sheet)
    return ()


def ask_about_kinds(sides: str, sheet: Sheet) -> NoReturn:
    raise OpenQuestion(
        f"{sides} of {sheet.name} share numbers. Are they two kinds of node, each numbered by itself?",
        sheet.origin,
        *yes_or_no("two_kinds", "Two kinds of node", "One kind"),
    )


def _share_ids(ids: pa.DictionaryArray) -> bool:
    return bool(is_among(ids.indices[::2], ids.indices[1::2]).any())


def _name_one_kind(first: str, second: str) -> bool:
    """As a paper and its reference do, a rater and the rated, or a buyer and a seller, but not a buyer and an item."""
    both = set(words(f"{first} {second}"))
    relatives = RELATIVES - THINGS - (_PEOPLE if both & THINGS else set())
    one, other = (set(words(kind)) - relatives for kind in (first, second))
    is_relation = first[:4] == second[:4] or any(re.search(r"\w{4}ed$", kind) for kind in (first, second))
    return not one or not other or bool(one & other) or is_relation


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
