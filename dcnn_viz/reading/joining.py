"""Join node tables to the edges by their ids, and number the nodes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.errors import GraphError, Remedy
from dcnn_viz.core.wording import counted, listed, quoted
from dcnn_viz.reading.choices import OptionalColumn
from dcnn_viz.reading.columns import (
    WHOLE,
    WHOLE_AS_FLOAT,
    as_text,
    distinct_values,
    first_cells,
    holds_fractions,
    is_unique,
    numbered,
    shared_count,
)
from dcnn_viz.reading.heading import names_a_table, rehead
from dcnn_viz.reading.sheet import Sheet, find_column
from dcnn_viz.reading.vocabulary import GRAPH_IDS, IDS, INDEXES, id_rank, is_known, is_unnamed, plain


class Keyed(NamedTuple):
    """A node table with the id of each row."""

    sheet: Sheet
    ids: pa.Array
    column: str | None  # None if the rows were matched by position


def same_spelling(columns: Sequence[pa.Array]) -> list[pa.Array]:
    """Write "7.0" as "7" where only some columns of whole-number ids went through floats, and never as "7.000e+00"."""
    as_floats = [_all_match(column, WHOLE_AS_FLOAT) for column in columns]
    if not any(as_floats) or (all(as_floats) and _all_match(columns[-1], r"\.0$")):
        return list(columns)
    pairs = list(zip(columns, as_floats, strict=True))
    if not all(is_float or _all_match(column, WHOLE) for column, is_float in pairs):
        return list(columns)
    return [as_text(column.cast(pa.float64())) if is_float else column for column, is_float in pairs]


def _all_match(column: pa.Array, pattern: str) -> bool:
    return all(pc.all(pc.match_substring_regex(part, pattern)).as_py() is not False for part in (column[:5], column))


def _candidates(sheet: Sheet) -> list[str]:
    """The columns that could be ids, the likeliest first."""

    def rank(name: str) -> int:
        if (named := id_rank(name)) is not None:
            return named
        return len(IDS) + 1 + (plain(name) in INDEXES or (sheet.header is not False and is_unnamed(name)))

    in_graphs = any(plain(name) in GRAPH_IDS for name in sheet.names)
    outer = {*sheet.names[:12], *sheet.names[-3:]}
    names = [name for name in sheet.names if plain(name) not in GRAPH_IDS]
    names = [name for name in names if id_rank(name) is not None or name in outer]
    names = [name for name in names if id_rank(name) is not None or not holds_fractions(sheet.columns[name])]
    usable = [name for name in names if in_graphs or plain(name) == "id" or is_unique(sheet.columns[name], 0.6)]
    return sorted(usable, key=rank)


def _matches(sheet: Sheet, ids: pa.Array) -> dict[str, int]:
    """How many of the ids each likely column holds."""
    return {name: _matched(sheet, name, ids) for name in _candidates(sheet)}


def _matched(sheet: Sheet, name: str, ids: pa.Array) -> int:
    return shared_count(*same_spelling([ids, distinct_values(sheet.columns[name])]))


def key_table(sheet: Sheet, ids: pa.Array, wanted: OptionalColumn, header: bool | None, anonymous: bool) -> Keyed:
    """Find the id of each row of a node table, given the distinct ids that the edges use."""
    sheet = rehead(sheet, header if header is not None else _header_by_ids(sheet, ids))
    if not sheet.columns or not len(sheet):
        raise GraphError(f"{sheet.name} has no rows below its header. Export it again, with one node on each row.")
    counts = _matches(sheet, ids)
    most = max(counts.values(), default=0)
    best = next((name for name, count in counts.items() if count >= 0.9 * most), None)
    enough = min(len(ids), len(sheet)) / 2
    if wanted:
        wanted = find_column(wanted, sheet.names, sheet.name)
        count = _matched(sheet, wanted, ids)
        if best is not None and count < enough <= most:
            remedy = Remedy(f"Join on {quoted(best)}", {"node_id": best})
            raise GraphError(f"{_mismatch(sheet, wanted, count, ids)} Column {quoted(best)} does match.", remedy)
        return Keyed(sheet, sheet.text(wanted), wanted)
    if wanted is False or _needs_positions(sheet, best, most, len(ids), anonymous):
        positions = _ids_by_position(len(sheet), ids, in_order=anonymous or wanted is False)
        if positions is not None:
            return Keyed(sheet.noting(f"Matched the rows of {sheet.name} to the nodes by position."), positions, None)
        if wanted is False or best is None or (len(sheet.columns) == 1 and most < enough):
            raise GraphError(
                f"{sheet.name} has {counted(len(sheet), 'row')} for {counted(len(ids), 'node')}, and no column of "
                f"their ids. Add a column with ids such as {listed(first_cells(ids, 2))}."
            )
    best = best or sheet.names[0]
    if most < enough:
        remedy = Remedy(f"Join on {quoted(best)} anyway", {"node_id": best})
        raise GraphError(f"{_mismatch(sheet, best, most, ids)} Use the same ids in both files.", remedy)
    if best != next(iter(counts), best):
        sheet = sheet.noting(f"Joined {sheet.name} on {quoted(best)}, the column that matches the ids of the edges.")
    return Keyed(sheet, sheet.text(best), best)


def _needs_positions(sheet: Sheet, best: str | None, matched: int, id_count: int, anonymous: bool) -> bool:
    """Whether no column is convincing as the ids. Ages or classes match some numbered nodes by chance."""
    if anonymous:
        return matched < id_count
    if any(plain(name) in IDS and plain(name) != "name" for name in sheet.names):
        return False
    return best is None or matched < 0.9 * id_count or (not id_count and not is_unique(sheet.columns[best]))


def _mismatch(sheet: Sheet, column: str, count: int, ids: pa.Array) -> str:
    found = listed(first_cells(sheet.columns[column], 2)) or "none"
    unmatched = ids.filter(pc.invert(pc.is_in(ids, sheet.text(column))))
    return (
        f"Only {count:,} of the {len(ids):,} ids in the edges are in column {quoted(column)} of {sheet.name}: the "
        f"edges have {listed(first_cells(unmatched, 2))} and it has {found}."
    )


def _header_by_ids(sheet: Sheet, ids: pa.Array) -> bool | None:
    """The edges are better evidence of a node table's header than the table itself."""
    if sheet.grid is None or not len(ids) or names_a_table(row := sheet.grid.row(0)):
        return None
    if len(sheet.columns) == 1 and len(sheet.grid) - len(ids) in (0, 1):
        return len(sheet.grid) > len(ids) or (sheet.header and is_known(sheet.names[0]))
    first = next(iter(sheet.grid.columns.values()))
    missing_below = shared_count(first[:1], ids) and not shared_count(first[:1], first[1:])
    return False if row[0] and missing_below and is_unique(first) else None


def _ids_by_position(row_count: int, ids: pa.Array, in_order: bool) -> pa.Array | None:
    """Rows count from 0 or 1 where the ids do, and otherwise follow the order in which the file gave the nodes."""
    if len(ids) and _all_match(ids, WHOLE):
        numbers = ids.cast(pa.int64()).to_numpy()
        first = int(numbers.max()) + 1 - row_count
        if first in (0, 1) and numbers.min() >= first:
            return numbered(first, row_count)
    if not len(ids):
        return numbered(0, row_count)
    return ids if in_order and row_count == len(ids) else None


class Numbering(NamedTuple):
    ids: pa.Array  # of every node: those of the tables, then the others as the edges first mention them
    table_rows: list[np.ndarray]  # the node of each row of each table
    ends: np.ndarray  # M × 2, with -1 for an empty cell


def number_nodes(tables: Sequence[pa.Array], sources: pa.Array, targets: pa.Array) -> Numbering:
    *tables, sources, targets = same_spelling([*tables, sources, targets])
    count = len(sources)
    row_by_row = pa.concat_arrays([sources, targets]).take(np.arange(2 * count).reshape(2, count).T.ravel())
    coded = pa.concat_arrays([*tables, row_by_row]).dictionary_encode()
    *table_rows, ends = np.split(
        coded.indices.fill_null(-1).to_numpy(), np.cumsum([len(ids) for ids in tables], dtype=int)
    )
    return Numbering(coded.dictionary, table_rows, ends.reshape(-1, 2))


def mentioned_ids(declared: Sequence[pa.Array], edges: Sheet, end_names: Sequence[str]) -> pa.Array:
    return number_nodes(declared, *map(edges.text, end_names)).ids
