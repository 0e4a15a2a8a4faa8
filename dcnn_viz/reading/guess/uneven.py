"""Rows of different lengths: an adjacency list, a remark after the last column, or a fault."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.wording import counted
from dcnn_viz.reading.questions import OpenQuestion, yes_or_no
from dcnn_viz.reading.tables.columns import (
    NUMBER,
    holds_fractions,
    holds_numbers,
    is_among,
    is_filled,
    is_list,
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
    if is_list(second) and len(sheet.columns) == 2:
        lists = second.cast(pa.list_(pa.string()))
        items = lists.flatten().unique()
        if wanted or not holds_numbers(items) or is_among(items, first).mean() >= 0.75:
            return lists
        other = "The numbers of its features"
    elif wanted:
        return _cells_after_first(sheet)
    elif sheet.choices.source or sheet.choices.weight or not _looks_like_neighbours(sheet):
        return None
    else:
        other = "One edge on each row"
    raise OpenQuestion(
        f"{sheet.name} may be an adjacency list, where the node that begins a row is followed by its neighbours.",
        sheet.origin,
        *yes_or_no("adjacency_list", "A node and its neighbours", other),
    )


def _cells_after_first(sheet: Sheet) -> pa.Array:
    cells = row_by_row([sheet.text(name) for name in sheet.names[1:]])
    rows = np.arange(len(cells)) // (len(sheet.columns) - 1)
    if surplus := _surplus(sheet):
        more = surplus.columns[SURPLUS]
        cells = pa.concat_arrays([cells, more.flatten()])
        rows = np.r_[rows, np.searchsorted(sheet.lines, surplus.lines)[pc.list_parent_indices(more)]]
    cells, rows = cells.drop_null(), rows[is_filled(cells)]
    offsets = np.r_[0, np.bincount(rows, minlength=len(sheet)).cumsum()]
    return pa.ListArray.from_arrays(offsets.astype(np.int32), cells.take(np.argsort(rows, kind="stable")))


def _looks_like_neighbours(sheet: Sheet) -> bool:
    """Whether each row begins with another node, and the cells past the second are nodes as well."""
    if len(sheet.columns) < 3 and (not sheet.surplus or named_ends(sheet.names)):
        return False
    stems = {re.sub(r"\d", "", plain(name)) for name in sheet.names[1:] if not is_unnamed(name)}
    is_numbered = len(stems) == 1 and (len(sheet.columns) > 3 or stems <= RELATIVES)  # friend 1, friend 2
    if not (is_numbered or all(map(is_unnamed, sheet.names[2:]))) or not is_unique(first := sheet.text(sheet.names[0])):
        return False
    if len(sheet.columns) > 50 and not sheet.columns[sheet.names[-1]].null_count:
        return False
    lists, second = _cells_after_first(sheet), sheet.text(sheet.names[1])
    further = pc.list_slice(lists, 1).flatten().unique()
    rows = [[node, *others] for node, others in zip(first[:200].to_pylist(), lists[:200].to_pylist(), strict=True)]
    lengths = {len(row) for row in rows}
    if not len(further) or sum(len(set(row)) < len(row) for row in rows) > len(rows) / 10:
        return False
    known = is_among(further, pa.concat_arrays([first, second])).mean()
    if holds_numbers(further):
        is_varied = len(lengths) > 1 or (min(lengths) > 3 and known > 0.9)
        return is_varied and known >= 0.5 and not holds_fractions(further) and holds_numbers(first)
    is_second_a_node = shared_count(second, pa.concat_arrays([first, further])) > 0
    return (known >= 0.25 and is_second_a_node) or len(lengths - {1}) > 2


def _surplus(sheet: Sheet) -> Sheet | None:
    return sheet.surplus and sheet.surplus.where(np.isin(sheet.surplus.lines, sheet.lines))


def without_surplus(sheet: Sheet, may_be_lists: bool = False) -> Sheet:
    """Cells past the last column are a remark only where the row's other cells are plainly in their places."""
    if not (surplus := _surplus(sheet)):
        return sheet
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
