"""Which cells name the same node, and which name none. Ids are text, apart from what a tool has done to numbers."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.wording import counted, listed, quoted
from dcnn_viz.reading.plan import Findings, TablePlan
from dcnn_viz.reading.questions import Answer
from dcnn_viz.reading.tables.columns import (
    GAP_WORDS,
    SPREADSHEET_ERRORS,
    WHOLE,
    as_text,
    codes_of,
    first_rows,
    is_among,
    loosely,
    matches,
    on_one_line,
    replaced,
    row_by_row,
    shared_count,
    text_array,
)
from dcnn_viz.reading.tables.sheet import Sheet

# A whole number as pandas, numpy.savetxt and R write it once it has been a float: 7.0, 7.000…e+00, 1e+05.
_AS_FLOAT = r"^-?(\d{1,15}\.0+|\d([.,]\d+)?[eE]\+(0\d|1[0-5]))$"
_ROUNDED = r"^\d([.,]\d+)?E\+[1-9]\d$"  # a long number as Excel shows it
_MAY_BE_GAPS = ("NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NULL", "null", "None", "none", "unknown", "\\N", "?", "-")


def check_cells(ids: pa.Array, sheet: Sheet) -> None:
    """Refuse ids that show the rows to have been split in the wrong places."""
    if (is_rows := matches(ids, r"\n.*[,;\t]\S")).any():
        raise GraphError(
            f"{sheet.name} has an id of several rows, {quoted(ids[int(is_rows.argmax())])}. "
            "Remove the stray quotation mark before it."
        )
    start = ids[:100]
    opens, closes = matches(start, r"[\[({]"), matches(start, r"[\])}]")
    if min((opens & ~closes).sum(), (closes & ~opens).sum()) > len(start) / 4:
        raise GraphError(
            f"{sheet.name} has ids such as {listed(start[:2].to_pylist())}, whose brackets do not close. "
            "Write each edge as a source, a comma and a target."
        )


def settled(cells: pa.Array, sheet: Sheet) -> tuple[pa.DictionaryArray, list[str]]:
    """Ids in one spelling each, and the cells that were taken to name no node."""
    coded = cells.dictionary_encode()
    ids = coded.dictionary
    is_whole = matches(ids, WHOLE)
    if is_whole.all() and not sheet.choices.no_id:
        return coded, []
    if (rounded := matches(ids, _ROUNDED)).any() and (rounded | matches(ids, r"^\d+$")).mean() > 0.5:
        raise GraphError(
            f"{sheet.name} has the id {quoted(ids[int(rounded.argmax())])}: a spreadsheet has rounded a long number, "
            "so different nodes may share it. Export the ids again, as text."
        )
    lower = pc.utf8_lower(ids)
    is_gap = is_among(lower, text_array([*GAP_WORDS, "none", "-"]))
    are_numbers = (is_whole | is_gap | matches(ids, _AS_FLOAT)).all() and not is_gap.all()
    if sheet.choices.no_id is not None:
        is_gap = is_among(ids, text_array(sheet.choices.no_id))
    elif not are_numbers:  # among names, NA may be Namibia
        is_gap = is_among(lower, text_array(SPREADSHEET_ERRORS))
    spelled = pc.if_else(is_gap, None, on_one_line(ids))
    if are_numbers and not (matches(ids, r"\.0$") | is_gap).all():
        spelled = _as_whole(spelled)
    if sheet.choices.match_case is False:
        codes = codes_of(lower)
        spelled = spelled.take(first_rows(codes, codes.max(initial=-1) + 1)[codes])
    if spelled.equals(ids):
        return coded, []
    again = spelled.dictionary_encode()
    return again.take(coded.indices), ids.filter(is_gap).to_pylist()


def _as_whole(ids: pa.Array) -> pa.Array:
    numbers = pc.if_else(matches(ids, _AS_FLOAT), pc.replace_substring(ids, ",", "."), None).cast(pa.float64())
    return pc.coalesce(as_text(pc.if_else(pc.equal(numbers, pc.round(numbers)), numbers, None)), ids)


def _without_zeros(ids: pa.Array) -> pa.Array:
    return replaced(ids, r"^0+(\d+)$", r"\1")


def spelled_like(cells: pa.Array, known: pa.Array, match_case: bool | None = None) -> pa.Array:
    """Where a table has 7 for a known 007 or 7.0, and neither side has both, write the known id."""
    own = cells.unique().drop_null()
    strays = own.filter(~is_among(own, known))
    if not len(strays) or not len(missing := known.filter(~is_among(known, own)).drop_null()):
        return cells
    loose = [_without_zeros(_as_whole(pc.utf8_lower(ids) if match_case is False else ids)) for ids in (strays, missing)]
    for side, ids in enumerate(loose):  # an id that two others share is no match
        codes = codes_of(ids)
        loose[side] = pc.if_else(np.bincount(codes)[codes] == 1, ids, None)
    twins = missing.take(pc.index_in(loose[0], loose[1], skip_nulls=True))
    return pc.coalesce(twins.take(pc.index_in(cells, strays)), cells)


def with_lost_zeros(ids: pa.DictionaryArray, nodes: Sequence[Sheet]) -> pa.DictionaryArray:
    """A spreadsheet may take just one end for numbers, so that it has 7 wherever the other has 007."""
    is_padded = matches(ids.dictionary, r"^0\d+$")
    if not is_padded.any():
        return ids
    ends = [ids[side::2].dictionary_decode() for side in (0, 1)]
    has_zeros = [shared_count(end, ids.dictionary.filter(is_padded)) > 0 for end in ends]
    if all(has_zeros):
        return ids
    side = has_zeros.index(False)
    restored = spelled_like(ends[side], ends[1 - side].unique())
    changed = pc.not_equal(restored, ends[side])
    before, after = ends[side].filter(changed), restored.filter(changed)
    declared = (table.text(name) for table in nodes for name in table.names[:3])
    are_two = any(is_among(before, column).any() and is_among(after, column).any() for column in declared)
    if are_two or pc.equal(after, ends[1 - side].filter(changed)).true_count >= len(after) / 2:  # or 007 links to 7
        return ids
    ends[side] = restored
    return row_by_row(ends).dictionary_encode()


def note_look_alikes(edges: TablePlan, nodes: list[TablePlan], findings: Findings) -> None:
    """Ids that a person may have meant as one node, or as none, stay as they are."""
    sheet, ids = edges.sheet, edges.ids.dictionary
    declared = pa.concat_arrays([text_array([]), *(table.ids for table in nodes)])
    if sheet.choices.no_id is None:
        gaps = ids.filter(is_among(ids, text_array(_MAY_BE_GAPS)))
        if words := gaps.filter(~is_among(gaps, declared)).to_pylist():
            answers = Answer("It is a node", {"no_id": ()}), Answer("It is a gap", {"no_id": tuple(words)})
            findings.ask(sheet, f"{sheet.name} has the id {listed(words)}, which may also mark a gap.", *answers)
    ids = pa.concat_arrays([declared.drop_null(), ids]).unique() if nodes else ids
    if twins := _twins(ids, _without_zeros(ids)):
        findings.notes.append(f"Kept apart {twins}, which differ only in leading zeros.")
    if twins := _twins(ids, loosely(ids)):
        findings.notes.append(f"Kept apart {twins}, which look alike. Check their spelling.")
    if sheet.choices.match_case is None and (twins := _twins(ids, pc.utf8_lower(ids))):
        answers = Answer("Keep them apart", {"match_case": True}), Answer("Merge them", {"match_case": False})
        findings.ask(sheet, f"Kept apart {twins}, which differ only in letter case.", *answers)


def _twins(ids: pa.Array, plainer: pa.Array) -> str:
    if plainer.equals(ids):
        return ""
    codes = codes_of(plainer)
    is_twin = np.bincount(codes)[codes] > 1
    examples = ids.filter(codes == codes[is_twin.argmax()]).to_pylist()
    return f"{counted(is_twin.sum(), 'id')} such as {listed(examples)}" if is_twin.any() else ""
