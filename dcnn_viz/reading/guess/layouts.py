"""Tables whose rows are not simply one edge or one node each."""

import re
from dataclasses import replace
from itertools import groupby

import pyarrow.compute as pc

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.wording import quoted
from dcnn_viz.reading.guess.matrix import ask_if_matrix, find_matrix, matrix_listing
from dcnn_viz.reading.guess.uneven import may_be_edge_index, neighbour_lists
from dcnn_viz.reading.questions import OpenQuestion, yes_or_no
from dcnn_viz.reading.tables.columns import (
    filled_count,
    first_cells,
    is_among,
    is_filled,
    row_by_row,
    shared_count,
    text_array,
)
from dcnn_viz.reading.tables.header import rehead
from dcnn_viz.reading.tables.listing import SOURCE, TARGET, Listing, Part, neighbours_listing, transposed
from dcnn_viz.reading.tables.sheet import Sheet
from dcnn_viz.reading.tables.vocabulary import id_rank, named_ends, plain


def reshape(part: Part) -> list[Part]:
    """Undo the layouts that would hide whether a table holds edges."""
    if isinstance(part, Listing) or not len(part) or len(part.columns) < 2:
        return [part]
    return [*_nodes_apart(_with_cytoscape_ends(_upright(part)))]


def as_edges(part: Part) -> tuple[Part, dict[str, bool]]:
    """A part with one edge on each row, and the choices of yes or no that led there."""
    if isinstance(part, Listing):
        return part, {}
    choices = part.choices
    matrix = find_matrix(part, insist=bool(choices.matrix))
    if choices.matrix and matrix is None:
        raise GraphError(f"{part.name} is not a matrix of numbers with a row for each node. Read it as an edge list.")
    is_overruled = choices.matrix is False or choices.source or choices.target or choices.adjacency_list
    if matrix is not None and (choices.matrix or not is_overruled):
        return matrix_listing(matrix), {"matrix": True}
    if not is_overruled:
        ask_if_matrix(part)
    could_be_matrix = matrix is not None or (len(part) <= len(part.columns) and find_matrix(part, insist=True))
    sheet, switches = rehead(part, choices.header), {"matrix": False} if could_be_matrix else {}
    if sheet.grid is not None:
        switches["header"] = bool(sheet.header)
    if (lists := neighbour_lists(sheet)) is not None:
        return neighbours_listing(sheet, sheet.text(sheet.names[0]), lists), switches | {"adjacency_list": True}
    if _has_counts_row(sheet):
        counts = quoted(" ".join(filter(None, sheet.row(0))))
        note = f"Took the first row of {sheet.name} ({counts}) as counts of nodes and edges."
        return sheet.between(1).noting(note), switches | {"counts_row": True}
    return sheet, switches


def _upright(sheet: Sheet) -> Sheet:
    """PyTorch Geometric's edge_index is a row of sources above a row of targets, and a sheet may have edges so too."""
    names = first_cells(sheet.columns[sheet.names[0]], 10)
    if len(names) == len(sheet) > 1 and [*map(plain, names[:2])] in (["source", "target"], ["from", "to"]):
        return transposed(sheet.without(sheet.names[0]), names)
    is_sure = len(sheet.columns) >= 8 or sheet.choices.adjacency_list is False
    is_overruled = sheet.choices.adjacency_list or sheet.choices.source
    return transposed(sheet, (SOURCE, TARGET)) if may_be_edge_index(sheet) and is_sure and not is_overruled else sheet


def _has_counts_row(sheet: Sheet) -> bool:
    """Many edge lists begin with the number of nodes and the number of edges."""
    if sheet.choices.counts_row is not None or sheet.header is not False or len(sheet) < 4:
        return bool(sheet.choices.counts_row) and len(sheet) > 0
    row = sheet.row(0)
    counts = [cell for cell in row if cell] or [""]
    is_reversed = counts[-1] != str(len(sheet) - 1)
    *nodes, edges = counts[::-1] if is_reversed else counts
    if len(set(nodes)) != 1 or not re.fullmatch("[0-9]{1,9}", nodes[0]) or edges != str(len(sheet) - 1):
        return False
    body = sheet.between(1)
    ids = row_by_row([body.text(name) for name in sheet.names[:2]]).unique()
    if not len(ids) <= int(nodes[0]) <= 2 * len(ids):
        return False
    is_like_the_rest = all((cell is None) == (below is None) for cell, below in zip(row, body.row(0), strict=True))
    is_a_node = is_among(text_array(row[:1] if is_reversed else row[1:2]), ids).all()
    if is_reversed and is_like_the_rest and is_a_node:
        return False
    if is_like_the_rest and (is_a_node or is_reversed):
        raise OpenQuestion(
            f"The first row of {sheet.name}, {quoted(' '.join(counts))}, could be an edge, or the number of "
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
    """Nodes and edges may share a table: on rows of their own as in Neo4j's APOC, or beside an empty column."""
    ends, key = named_ends(sheet.names), next((name for name in sheet.names if id_rank(name) == 0), sheet.names[0])
    if ends is None or id_rank(key) is None:
        return [sheet]
    source, target, _ = ends
    is_edge, left = is_filled(sheet.columns[source]) | is_filled(sheet.columns[target]), _left_of_a_gap(sheet)
    beside = [name for name in sheet.names if (name in left) != (source in left)]
    edges, nodes = sheet.where(is_edge), sheet.where(~is_edge)
    if key in beside and target not in beside:
        edges = edges.without(*beside)
        nodes = sheet.where(is_filled(sheet.columns[key])).without(*edges.names)
    if not len(edges) or not len(nodes) or shared_count(edges.text(source), nodes.text(key)) < len(edges):
        return [sheet]
    edges = edges.without(source, target).with_columns({SOURCE: edges.columns[source], TARGET: edges.columns[target]})
    parts = (edges, replace(nodes, name=f"{sheet.name} [nodes]"))
    return [part.derived(part.without_empty().columns, part.lines) for part in parts]


def _left_of_a_gap(sheet: Sheet) -> tuple[str, ...]:
    """The columns before the first empty one that has any on its left."""
    runs = groupby(sheet.grid.columns.values() if sheet.grid else (), lambda cells: filled_count(cells) > 0)
    return sheet.names[: next((len(list(run)) for is_used, run in runs if is_used), 0)]
