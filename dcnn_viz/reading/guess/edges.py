"""Which nodes the edges join, where a cell may list several."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_EDGES, check_limit
from dcnn_viz.core.wording import listed, quoted
from dcnn_viz.reading.guess.ends import choose_ends
from dcnn_viz.reading.guess.ids import settled
from dcnn_viz.reading.guess.two_kinds import separate_kinds
from dcnn_viz.reading.guess.uneven import without_surplus
from dcnn_viz.reading.plan import Findings, TablePlan
from dcnn_viz.reading.questions import OpenQuestion, yes_or_no
from dcnn_viz.reading.tables.columns import (
    holds_numbers,
    is_among,
    is_filled,
    is_list,
    matches,
    prefixed,
    row_by_row,
    text_array,
)
from dcnn_viz.reading.tables.listing import SOURCE, TARGET, Listing, Part, row_for_each_item, sheet_of
from dcnn_viz.reading.tables.packed import common_length
from dcnn_viz.reading.tables.sheet import Sheet

_BRACKETS = r"^[\[({]\s*['\"]?|['\"]?\s*[\])}]$"
# What may stand between ids, and the share of the pieces that must be nodes before a cell is in doubt.
_BETWEEN_IDS = {"[|;]": 0, ",": 0.5, "[/&]": 0.9, " ": 0.9}


def plan_edges(part: Part, nodes: Sequence[Sheet], findings: Findings) -> tuple[TablePlan, tuple[str, ...]]:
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
        if (lists := _several_ids(sheet, end, other, ids.dictionary, nodes)) is not None:
            check_limit(len(lists.flatten()), MAX_EDGES, "edges", sheet.name)
            note = f"Made an edge for each node in a cell of {quoted(end)}."
            sheet = row_for_each_item(sheet, end, lists).noting(note)
            ids = _ids(sheet, source, target, findings)
            break
    if kinds := separate_kinds(sheet, source, target, ids):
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


def _several_ids(sheet: Sheet, end: str, other: str, ids: pa.Array, nodes: Sequence[Sheet]) -> pa.Array | None:
    """The nodes in each cell of an end, if it has cells such as "b|c". "Lee, Ann" is one, as is an id of `nodes`."""
    wanted = sheet.choices.several_targets
    if is_list(sheet.columns[end]):
        return sheet.columns[end].cast(pa.list_(pa.string()))
    if wanted is False:
        return None
    compound = ids.filter(matches(ids, "|".join(_BETWEEN_IDS)))
    for column in (table.text(name) for table in nodes for name in table.names[:3] if len(compound)):
        compound = compound.filter(~is_among(compound, column))
    for between, needed in _BETWEEN_IDS.items():
        suspects = compound.filter(matches(compound, f".{between}."))
        if not len(suspects) or (between == " " and len(suspects) == 1 and not holds_numbers(ids) and not wanted):
            continue
        pieces = _items(suspects[:1000], between)
        known = is_among(pieces.flatten(), ids).mean()
        is_varied = common_length(pieces) is None and not matches(suspects, ", ").any()  # "b,c" and "b,d,e"
        if known < needed and not (between == "," and (wanted or is_varied)):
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
