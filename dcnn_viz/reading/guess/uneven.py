"""Rows of different lengths: an adjacency list, a remark after the last column, or a fault."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.wording import counted
from dcnn_viz.reading.questions import Answer, OpenQuestion, yes_or_no
from dcnn_viz.reading.tables.columns import (
    NUMBER,
    holds_fractions,
    holds_numbers,
    is_among,
    is_filled,
    is_list,
    is_number,
    is_unique,
    matches,
    row_by_row,
    shared_count,
)
from dcnn_viz.reading.tables.sheet import Sheet
from dcnn_viz.reading.tables.splitting import SURPLUS
from dcnn_viz.reading.tables.vocabulary import RELATIVES, is_unnamed, named_ends, plain


def neighbour_lists(sheet: Sheet) -> pa.Array | None:
    """The list on each row, if the table is an adjacency list."""
    wanted = sheet.choices.adjacency_list
    if wanted is False or len(sheet.columns) < 2 or not len(sheet):
        return None
    first, second = sheet.text(sheet.names[0]), sheet.columns[sheet.names[1]]
    is_chosen = sheet.choices.source or sheet.choices.weight
    if is_list(second) and len(sheet.columns) == 2:
        lists = second.cast(pa.list_(pa.string()))
        items = lists.flatten().unique()
        if wanted or not holds_numbers(items) or is_among(items, first).mean() >= 0.75:
            return lists
        others = [Answer("The numbers of its features", {"adjacency_list": False})]
    elif wanted:
        return _cells_after_first(sheet)
    elif may_be_edge_index(sheet) and not is_chosen:
        others = [
            Answer("Sources above targets", {"adjacency_list": False}),
            Answer("One edge on each row", {"source": sheet.names[0]}),
        ]
    elif is_chosen or not _looks_like_neighbours(sheet):
        return None
    else:
        others = [Answer("One edge on each row", {"adjacency_list": False})]
    raise OpenQuestion(
        f"{sheet.name} may be an adjacency list, where the node that begins a row is followed by its neighbours.",
        sheet.origin,
        Answer("A node and its neighbours", {"adjacency_list": True}),
        *others,
    )


def may_be_edge_index(sheet: Sheet) -> bool:
    """Whether a table is two rows of node numbers. Among few, a large number is rather a weight or a time."""
    cells = sheet.row(0) + sheet.row(1) if len(sheet) == 2 and sheet.header is False and not sheet.surplus else []
    is_small = all(re.fullmatch(r"1?\d", str(cell)) for cell in cells)
    return len(cells) >= (8 if is_small else 16) and all(is_number(cell and str(cell)) for cell in cells)


def _neighbour_columns(sheet: Sheet) -> Sequence[str]:
    """Those after the first. Under a header, such as a survey's, only some of them may name nodes."""
    first, *others = sheet.names
    if sheet.header and not holds_numbers(ids := sheet.text(first)[:1000]):
        naming = [name for name in others[:20] if shared_count(sheet.text(name)[:1000], ids)]
        if len(naming) > 1:
            return [name for name in others if name in naming or _stem(name) in map(_stem, naming)]
    return others


def _stem(name: str) -> str:
    return re.sub(r"\d", "", plain(name))


def _cells_after_first(sheet: Sheet) -> pa.Array:
    names = _neighbour_columns(sheet)
    cells = row_by_row([sheet.text(name) for name in names])
    rows = np.arange(len(cells)) // len(names)
    if surplus := _surplus(sheet):
        more = surplus.columns[SURPLUS]
        cells = pa.concat_arrays([cells, more.flatten()])
        rows = np.r_[rows, np.searchsorted(sheet.lines, surplus.lines)[pc.list_parent_indices(more)]]
    cells, rows = cells.drop_null(), rows[is_filled(cells)]
    offsets = np.r_[0, np.bincount(rows, minlength=len(sheet)).cumsum()]
    return pa.ListArray.from_arrays(offsets.astype(np.int32), cells.take(np.argsort(rows, kind="stable")))


def _looks_like_neighbours(sheet: Sheet) -> bool:
    """Whether each row begins with another node, and the cells past the second are nodes as well."""
    ends, first = named_ends(sheet.names), sheet.text(sheet.names[0])
    if (len(sheet.columns) < 3 and (not sheet.surplus or ends)) or not is_unique(first[:1000]):
        return False
    names = _neighbour_columns(sheet)
    stems = {_stem(name) for name in names if not is_unnamed(name)}
    is_numbered = len(stems) == 1 and (len(names) > 2 or stems <= RELATIVES)  # friend 1, friend 2
    is_nameless = all(map(is_unnamed, names[1:]))
    if not (is_numbered or is_nameless or not (holds_numbers(first) or (ends and ends.sure))) or not is_unique(first):
        return False
    if len(sheet.columns) > 50 and not sheet.columns[sheet.names[-1]].null_count:
        return False
    lists, second = _cells_after_first(sheet), sheet.text(names[0])
    further = pc.list_slice(lists, 1).flatten().unique()
    rows = [[node, *others] for node, others in zip(first[:200].to_pylist(), lists[:200].to_pylist(), strict=True)]
    lengths = {len(row) for row in rows}
    if not len(further) or holds_numbers(further) != holds_numbers(first) or holds_fractions(further):
        return False
    if sum(len(set(row)) < len(row) for row in rows) > len(rows) / 10:
        return False
    is_wide = max(lengths) > 3 and is_unique(second) and not matches(further, r"\d").any()
    if len(rows) == 2 and sheet.header is False and (len(lengths) > 1 or is_wide):  # too few rows to tell
        return True
    known = is_among(further, pa.concat_arrays([first, second])).mean()
    if holds_numbers(further):
        links = {(row[0], other) for row in rows for other in row[1:]}
        is_mutual = sum(link[::-1] in links for link in links) > 0.9 * len(links)
        return known >= 0.5 and (len(lengths) > 1 or is_mutual or (min(lengths) > 3 and known > 0.9))
    is_second_a_node = shared_count(second, pa.concat_arrays([first, further])) > 0
    return (known >= 0.25 and is_second_a_node) or (len(lengths - {1}) > 2 and (is_numbered or is_nameless))


def _surplus(sheet: Sheet) -> Sheet | None:
    return sheet.surplus and sheet.surplus.where(np.isin(sheet.surplus.lines, sheet.lines))


def without_surplus(sheet: Sheet, may_be_lists: bool = False) -> Sheet:
    """Cells past the last column are a remark only where the row's other cells are plainly in their places."""
    if not (surplus := _surplus(sheet)):
        return sheet
    may_be_lists &= len(sheet.columns) > 1
    is_long = np.isin(sheet.lines, surplus.lines)
    last, cells = sheet.columns[sheet.names[-1]], surplus.columns[SURPLUS]
    known = pa.concat_arrays([column.filter(~is_long) for column in sheet.columns.values()]).unique()
    is_remark = is_among(last.filter(is_long), known) | ~is_filled(last.filter(is_long))
    if holds_numbers(last.filter(~is_long)):
        is_remark = matches(last.filter(is_long), NUMBER)
    is_data = matches(cells.flatten(), NUMBER) | is_among(cells.flatten(), known)
    is_remark[pc.list_parent_indices(cells).filter(is_data)] = False
    if not is_remark.all() and not (may_be_lists and sheet.choices.adjacency_list is False):
        fault = (
            f"{surplus.place(int(is_remark.argmin()))} has more cells than the table's "
            f"{counted(len(sheet.columns), 'column')}. Put quotation marks around text that holds the separator."
        )
        answers = yes_or_no("adjacency_list", "Read it as an adjacency list", "Ignore the extra cells")
        raise OpenQuestion(fault, sheet.origin, *answers) if may_be_lists else GraphError(fault)
    note = f"Ignored what follows the last column on {counted(len(surplus), sheet.unit)} (first: {surplus.place(0)})."
    return replace(sheet, surplus=None).noting(note)
