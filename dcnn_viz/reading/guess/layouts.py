"""Tables whose rows are not simply one edge or one node each."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.wording import counted, quoted
from dcnn_viz.reading.guess.matrix import find_matrix, matrix_listing
from dcnn_viz.reading.questions import OpenQuestion, yes_or_no
from dcnn_viz.reading.tables.columns import (
    NUMBER,
    filled_count,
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
    text_array,
)
from dcnn_viz.reading.tables.header import rehead
from dcnn_viz.reading.tables.listing import SOURCE, TARGET, Listing, Part, neighbours_listing
from dcnn_viz.reading.tables.sheet import Sheet
from dcnn_viz.reading.tables.splitting import SURPLUS
from dcnn_viz.reading.tables.vocabulary import RELATIVES, id_rank, is_unnamed, named_ends, plain


def reshape(part: Part) -> list[Part]:
    """Undo the layouts that would hide whether a table holds edges."""
    if isinstance(part, Listing) or not len(part) or len(part.columns) < 2:
        return [part]
    return [_upright(part)] if part.header is False else [*_nodes_apart(_with_cytoscape_ends(part))]


def as_edges(part: Part) -> tuple[Part, dict[str, bool]]:
    """A part with one edge on each row, and the choices of yes or no that led there."""
    if isinstance(part, Listing):
        return part, {}
    choices, switches = part.choices, {}
    wanted = (
        False
        if choices.matrix is None and (choices.source or choices.target or choices.adjacency_list)
        else choices.matrix
    )
    matrix = find_matrix(part, insist=bool(wanted))
    if wanted and matrix is None:
        raise GraphError(f"{part.name} is not a matrix of numbers with a row for each node. Read it as an edge list.")
    if matrix is not None and wanted is not False:
        return matrix_listing(matrix), {"matrix": True}
    if matrix is not None or (len(part) <= len(part.columns) and find_matrix(part, insist=True)):
        switches["matrix"] = False
    sheet = rehead(part, choices.header)
    if sheet.grid is not None:
        switches["header"] = bool(sheet.header)
    if (lists := _neighbours(sheet)) is not None:
        return neighbours_listing(sheet, sheet.text(sheet.names[0]), lists), switches | {"adjacency_list": True}
    if choices.adjacency_list is False:
        switches["adjacency_list"] = False
    if _has_counts_row(sheet):
        switches["counts_row"] = True
        counts = quoted(" ".join(filter(None, sheet.row(0))))
        sheet = sheet.between(1).noting(f"Took the first row of {sheet.name} ({counts}) as counts of nodes and edges.")
    elif choices.counts_row is False:
        switches["counts_row"] = False
    return sheet, switches


def _neighbours(sheet: Sheet) -> pa.Array | None:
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


def _upright(sheet: Sheet) -> Sheet:
    """PyTorch Geometric's edge_index is a row of sources above a row of targets."""
    rows = [sheet.row(0), sheet.row(1)] if len(sheet) == 2 and len(sheet.columns) >= 8 else []
    if not rows or not all(map(is_number, rows[0] + rows[1])):
        return sheet
    ends = sheet.derived({SOURCE: text_array(rows[0]), TARGET: text_array(rows[1])}, np.arange(len(rows[0])) + 1)
    return replace(ends, unit="column").noting(f"Read the two rows of {sheet.name} as sources and targets.")


def _has_counts_row(sheet: Sheet) -> bool:
    """Many edge lists begin with the number of nodes and the number of edges."""
    if sheet.choices.counts_row is not None or sheet.header is not False or len(sheet) < 4:
        return bool(sheet.choices.counts_row) and len(sheet) > 0
    row = sheet.row(0)
    *nodes, edges = [cell for cell in row if cell] or [""]
    if len(set(nodes)) != 1 or not re.fullmatch("[0-9]{1,9}", nodes[0]) or edges != str(len(sheet) - 1):
        return False
    body = sheet.between(1)
    ids = row_by_row([body.text(name) for name in sheet.names[:2]]).unique()
    if not len(ids) <= int(nodes[0]) <= 2 * len(ids):
        return False
    is_like_the_rest = all((cell is None) == (below is None) for cell, below in zip(row, body.row(0), strict=True))
    if is_like_the_rest and is_among(text_array(row[1:2]), ids).all():
        raise OpenQuestion(
            f"The first row of {sheet.name}, {quoted(' '.join([*nodes, edges]))}, could be an edge, or the number of "
            "nodes and the number of edges.",
            sheet.origin,
            *yes_or_no("counts_row", "The counts", "An edge"),
        )
    return True


def _with_cytoscape_ends(sheet: Sheet) -> Sheet:
    """Cytoscape's edge table gives the ends only inside a name, as in "a (interacts with) b"."""
    if not {"name", "interaction"} <= set(sheet.names) or named_ends(sheet.names):
        return sheet
    parts = pc.extract_regex(sheet.text("name"), r"^(?P<source>.+) \([^()]*\) (?P<target>.+)$")
    if parts.null_count:
        return sheet
    ends = {end: parts.field(end) for end in (SOURCE, TARGET)}
    return sheet.derived(ends | sheet.columns, sheet.lines)


def _nodes_apart(sheet: Sheet) -> list[Sheet]:
    """Neo4j's APOC exports nodes and edges as one table, each with the other's columns empty."""
    ends = named_ends(sheet.names)
    if ends is None or id_rank(sheet.names[0]) is None or not sheet.columns[ends.source].null_count:
        return [sheet]
    is_edge = is_filled(sheet.columns[ends.source]) | is_filled(sheet.columns[ends.target])
    edges, nodes = (replace(sheet.where(rows), grid=None, header=None) for rows in (is_edge, ~is_edge))
    if not len(edges) or shared_count(edges.text(ends.source), nodes.text(sheet.names[0])) < len(edges):
        return [sheet]
    edges = edges.without(ends.source, ends.target).with_columns(
        {SOURCE: edges.columns[ends.source], TARGET: edges.columns[ends.target]}
    )
    parts = (edges, replace(nodes, name=f"{sheet.name} [nodes]"))
    return [part.without(*(name for name in part.names if not filled_count(part.columns[name]))) for part in parts]
