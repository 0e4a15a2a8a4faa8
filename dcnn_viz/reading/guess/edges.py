"""Which nodes the edges join, where a cell may list several."""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_EDGES, check_limit
from dcnn_viz.core.wording import listed, quoted
from dcnn_viz.reading.guess.ends import choose_ends
from dcnn_viz.reading.guess.ids import check_cells, settled, with_lost_zeros
from dcnn_viz.reading.guess.two_kinds import kinds_of_ends
from dcnn_viz.reading.guess.uneven import without_surplus
from dcnn_viz.reading.plan import Findings, TablePlan
from dcnn_viz.reading.questions import OpenQuestion, yes_or_no
from dcnn_viz.reading.tables.columns import (
    holds_numbers,
    is_among,
    is_filled,
    is_list,
    items_in,
    matches,
    on_one_line,
    prefixed,
    row_by_row,
)
from dcnn_viz.reading.tables.listing import SOURCE, TARGET, Listing, Part, row_for_each_item, sheet_of
from dcnn_viz.reading.tables.packed import common_length
from dcnn_viz.reading.tables.sheet import Sheet

# What may stand between ids, and the share of the pieces that must be nodes before a cell is in doubt.
_BETWEEN_IDS = {"[|;\n]": 0, "[,，、]": 0.5, "[/&+]| and ": 0.9, r"\s": 0.9}


def plan_edges(part: Part, nodes: Sequence[Sheet], findings: Findings) -> tuple[TablePlan, tuple[str, ...]]:
    """The table of edges with its ids, and the two kinds of node that begin them if they are numbered separately."""
    sheet = without_surplus(sheet_of(part), may_be_lists=isinstance(part, Sheet))
    check_limit(len(sheet), MAX_EDGES, "edges", sheet.name)
    if isinstance(part, Listing):
        ids = _cells(sheet, SOURCE, TARGET)
        ids = ids if part.nodes else _without_gaps(ids, sheet, findings)
        return TablePlan("edges", sheet, ids, {SOURCE: "source", TARGET: "target"}, is_stated=True), ()
    source, target = choose_ends(sheet)
    cells = _cells(sheet, source, target)
    check_cells(cells.dictionary, sheet)
    if several := _several_ids(sheet, (source, target), cells.dictionary, nodes):
        for end, between in several.items():
            lists = items_in(sheet.text(end), between) if between else sheet.columns[end].cast(pa.list_(pa.string()))
            check_limit(len(lists.flatten()), MAX_EDGES, "edges", sheet.name)
            sheet = row_for_each_item(sheet, end, lists)
        sheet = sheet.noting(f"Made an edge for each node in a cell of {listed(several)}.")
        cells = _cells(sheet, source, target)
    ids = _without_gaps(cells, sheet, findings)
    padded = with_lost_zeros(ids, nodes)
    kinds: tuple[str, ...] = ()
    if (of_each := kinds_of_ends(sheet, source, target, padded)) is not None:
        kinds, ids = tuple(of_each.unique().to_pylist()), prefixed(of_each, ids.dictionary_decode()).dictionary_encode()
        findings.notes.append(f"The two ends are numbered separately, so the ids begin with {listed(kinds)}.")
    elif padded is not ids:
        lost = ids.dictionary.filter(~is_among(ids.dictionary, padded.dictionary))
        findings.notes.append(f"Gave ids such as {quoted(lost[0])} the leading zeros that they have at the other end.")
        ids = padded
    switches = {"two_kinds": True} if kinds else {}
    return TablePlan("edges", sheet, ids, {source: "source", target: "target"}, switches=switches), kinds


def _cells(sheet: Sheet, source: str, target: str) -> pa.DictionaryArray:
    return row_by_row([sheet.text(source), sheet.text(target)]).dictionary_encode()


def _without_gaps(cells: pa.DictionaryArray, sheet: Sheet, findings: Findings) -> pa.DictionaryArray:
    ids, gaps = settled(cells, sheet)
    if gaps and not is_filled(ids).reshape(-1, 2).all(axis=1).any():
        raise GraphError(f"Every row of {sheet.name} has {listed(gaps)} for a source or a target. Restore the ids.")
    if gaps:
        findings.notes.append(f"Took {listed(gaps)} in {sheet.name} as no node.")
    return ids


def _several_ids(sheet: Sheet, ends: tuple[str, str], ids: pa.Array, nodes: Sequence[Sheet]) -> dict[str, str | None]:
    """The ends that have lists, or cells such as "b|c", each with what divides its cells."""
    wanted = sheet.choices.several_targets
    if (lists := [end for end in ends if is_list(sheet.columns[end])]) or wanted is False:
        return dict.fromkeys(lists)
    compound = ids.filter(matches(ids, "|".join(_BETWEEN_IDS)))
    if (is_wrapped := matches(compound, "\n")).any():
        compound = compound.filter(~(is_wrapped & is_among(on_one_line(compound), ids)))
    for column in (table.text(name) for table in nodes for name in table.names[:3] if len(compound)):
        compound = compound.filter(~is_among(on_one_line(compound), on_one_line(column)))  # such an id is one node
    for between, needed in _BETWEEN_IDS.items():
        suspects = compound.filter(matches(compound, f".(?:{between})."))
        if not len(suspects):
            continue
        known = is_among(items_in(suspects[:1000], between).flatten(), ids).mean()
        if not _may_be_lists(suspects[:1000], between, known, bool(wanted)):
            continue
        rows = {end: int(found.argmax()) for end in ends if (found := is_among(sheet.text(end), suspects)).any()}
        if len(rows) > 1 and (needed or known < 0.5):  # at both ends they are names, unless plainly made of nodes
            continue
        if wanted:
            return dict.fromkeys(rows, between)
        end, row = rows.popitem()
        cell = sheet.text(end)[row].as_py().replace("\n", " ↵ ")
        raise OpenQuestion(
            f"{sheet.place(row)}: {quoted(cell)} could be one node or several.",
            sheet.origin,
            *yes_or_no("several_targets", "Several nodes", "One node"),
        )
    return {}


def _may_be_lists(cells: pa.Array, between: str, known: float, wanted: bool) -> bool:
    """`known` is the share of their pieces that are nodes. "Lee, Ann" is one node, and so is a lone "ice cream"."""
    lists, is_enough = items_in(cells, between), known >= _BETWEEN_IDS[between]
    if "," in between:
        recurs = is_among(pc.list_slice(lists, 1).flatten(), pc.list_slice(lists, 0, 1).flatten()).any()
        is_varied = common_length(lists) is None and (recurs or not matches(cells, ", ").any())
        return is_enough or wanted or bool(is_varied)
    if between == r"\s":
        return known >= 0.5 if holds_numbers(lists.flatten()) else is_enough and (len(cells) > 1 or wanted)
    return is_enough
