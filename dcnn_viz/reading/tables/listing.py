"""What a graph format yields: edges whose ends need no guess, its nodes, and what else it states."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.features.columns import Features
from dcnn_viz.reading.tables.columns import is_among, is_filled, is_unique, numbered, prefixed, row_by_row
from dcnn_viz.reading.tables.sheet import Sheet, by_name

SOURCE, TARGET, ID, WEIGHT, DIRECTION = "source", "target", "id", "weight", "direction"
X, Y = "position x", "position y"  # with y growing upwards


@dataclass(frozen=True, eq=False)
class Listing:
    edges: Sheet  # with the columns SOURCE and TARGET
    nodes: Sheet | None = None  # with the column ID
    graphs: Sheet | None = None  # the members of a collection
    features: Features | None = None  # a row for each of `nodes`
    directed: bool | None = None
    halved: bool = False  # each edge stands for both directions, as in half of a symmetric matrix
    anonymous: bool = False  # the ids are only positions, so a node table may give better ones
    title: str | None = None  # where the name of the file of edges would be a poor one


Part: TypeAlias = Sheet | Listing


def sheet_of(part: Part) -> Sheet:
    return part if isinstance(part, Sheet) else part.edges


def sheets_of(part: Part) -> dict[str, Sheet]:
    sheets = {"": part} if isinstance(part, Sheet) else vars(part)
    return {name: sheet for name, sheet in sheets.items() if isinstance(sheet, Sheet)}


def tagged(part: Part, **tags: Any) -> Part:
    """Set the same fields on every sheet of a part."""
    sheets: dict[str, Any] = {name: replace(sheet, **tags) for name, sheet in sheets_of(part).items()}
    return sheets[""] if isinstance(part, Sheet) else replace(part, **sheets)


def named_by(listing: Listing, column: str) -> Listing:
    """Use a column as the ids in place of a format's serial numbers, if it tells all the nodes apart."""
    nodes, edges = listing.nodes, listing.edges
    if nodes is None or column not in nodes.columns:
        return listing
    names = nodes.text(column)
    rows = {end: pc.index_in(edges.columns[end], nodes.columns[ID]) for end in (SOURCE, TARGET)}
    if names.null_count or not is_unique(names) or any(each.null_count for each in rows.values()):
        return listing
    edges = edges.with_columns({end: names.take(each) for end, each in rows.items()})
    return replace(listing, nodes=nodes.without(column).with_columns({ID: names}), edges=edges, anonymous=False)


def entries_listing(edges: Sheet, ids: pa.Array, rows: np.ndarray, columns: np.ndarray, values: np.ndarray) -> Listing:
    """The edges of a matrix given entry by entry. A symmetric one is undirected, and lists each edge once."""
    A = sparse.csr_array((np.nan_to_num(values, posinf=1, neginf=-1), (rows, columns)), shape=(len(ids), len(ids)))
    symmetric = _is_symmetric(A)
    edges = edges.with_columns({SOURCE: ids.take(rows), TARGET: ids.take(columns)})
    if (values != 1).any():
        edges = edges.with_columns({WEIGHT: pa.array(values)})
    nodes = replace(edges.derived({ID: ids}, np.arange(1, len(ids) + 1)), notes=())
    return Listing(
        edges.where(rows <= columns) if symmetric else edges, nodes, directed=not symmetric, halved=symmetric
    )


def _is_symmetric(A: sparse.csr_array) -> bool:
    return not (abs(A - A.T) > 1e-9 * abs(A)).nnz


def pairs_agree(A: sparse.csr_array) -> bool:
    """Whether each pair that has a weight both ways has the same one. Then a file's pairs count once."""
    return _is_symmetric(A.multiply(A.T > 0))


def has_reverse(ends: np.ndarray) -> np.ndarray:
    """For each row u → v, whether v → u is listed."""
    sources, targets = ends.T.astype(np.int64)
    return is_among(pa.array(targets << 32 | sources), pa.array(sources << 32 | targets))


def row_for_each_item(sheet: Sheet, column: str, lists: pa.Array) -> Sheet:
    """Repeat each row for every item of its list, which takes the place of a column. A row without items stays."""
    lists = pc.if_else(pc.greater(pc.list_value_length(lists).fill_null(0), 0), lists, pa.scalar([None], lists.type))
    return sheet.without(column).take(pc.list_parent_indices(lists).to_numpy()).with_columns({column: lists.flatten()})


def neighbours_listing(sheet: Sheet, ids: pa.Array, lists: pa.Array) -> Listing:
    """The graph of a table that has a node and a list of its neighbours on each row."""
    edges = row_for_each_item(sheet.derived({SOURCE: ids}, sheet.lines), TARGET, lists)
    return with_lone_nodes(edges.noting(f"Read each row of {sheet.name} as a node and its neighbours."))


def with_lone_nodes(edges: Sheet) -> Listing:
    """In some formats, a row without a target is the way to list a node without edges."""
    ids = row_by_row([edges.text(SOURCE), edges.text(TARGET)]).unique().drop_null()
    return Listing(edges.where(is_filled(edges.columns[TARGET])), Sheet.of(edges.name, {ID: ids}))


def sparse_listing(name: str, A: sparse.coo_array, first_id: int = 0) -> Listing:
    """The rows and columns of a rectangular matrix are separate nodes."""
    height, width = A.shape
    ids, columns = numbered(first_id, height), A.col
    if height != width:
        ids = pa.concat_arrays([prefixed("row", ids), prefixed("column", numbered(first_id, width))])
        columns = columns + height
    entries = Sheet(name, {}, np.arange(1, A.nnz + 1), "entry")
    listing = entries_listing(entries, ids, A.row, columns, A.data.astype(np.float64))
    return replace(listing, directed=listing.directed and height == width, anonymous=True)


def transposed(sheet: Sheet, names: Sequence[str]) -> Sheet:
    """A table whose few rows are columns of these names."""
    cells = row_by_row([sheet.text(name) for name in sheet.names])
    width = len(sheet.columns)
    columns = by_name(names, (cells[row * width : (row + 1) * width] for row in range(len(sheet))))
    turned = replace(sheet.derived(columns, np.arange(width) + 1), unit="column")
    return turned.noting(f"Read the rows of {sheet.name} as sources and targets.")


def with_keys(sheet: Sheet, *keys: str) -> Sheet:
    """Give the leading columns the names that a Listing needs."""
    if len(sheet.columns) < len(keys):
        raise GraphError(f"{sheet.name} has too few columns for its format. Export it again.")
    return replace(sheet, columns=by_name([*keys, *sheet.names[len(keys) :]], sheet.columns.values()), grid=None)
