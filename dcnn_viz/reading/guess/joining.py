"""Which column of a node table holds the ids that the edges use."""

from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.wording import counted, listed, quoted
from dcnn_viz.reading.guess.ids import settled, spelled_like
from dcnn_viz.reading.plan import TablePlan
from dcnn_viz.reading.questions import Answer, OpenQuestion
from dcnn_viz.reading.tables.columns import (
    WHOLE,
    codes_of,
    determines,
    first_cells,
    holds_fractions,
    holds_numbers,
    is_among,
    is_list,
    is_unique,
    matches,
    numbered,
    prefixed,
    shared_count,
)
from dcnn_viz.reading.tables.header import names_a_table, rehead
from dcnn_viz.reading.tables.listing import ID, Part
from dcnn_viz.reading.tables.sheet import Sheet, find_column, unique_names
from dcnn_viz.reading.tables.vocabulary import (
    ENTITIES,
    GRAPH_IDS,
    IDS,
    INDEXES,
    id_rank,
    is_known,
    is_unnamed,
    node_kind,
    plain,
)


class Mentioned(NamedTuple):
    """The nodes that the file of edges has."""

    ids: pa.Array  # distinct
    kinds: tuple[str, ...]  # that begin the ids, where two kinds of node are numbered separately
    anonymous: bool = False  # the ids are only positions
    in_order: bool = False  # the file lists its nodes, so a table may follow their order

    @classmethod
    def of(cls, part: Part, edges: TablePlan, kinds: tuple[str, ...]) -> "Mentioned":
        if isinstance(part, Sheet) or not part.nodes:
            return cls(edges.ids.dictionary, kinds)
        ids = pa.concat_arrays([part.nodes.text(ID), edges.ids.dictionary]).unique().drop_null()
        return cls(ids, kinds, part.anonymous, in_order=True)


def plan_nodes(sheet: Sheet, mentioned: Mentioned) -> TablePlan:
    header = sheet.choices.node_header
    sheet = rehead(sheet, _header_by_ids(sheet, mentioned.ids) if header is None else header)
    if not sheet.columns or not len(sheet):
        raise GraphError(f"{sheet.name} has no rows below its header. Export it again, with one node on each row.")
    switches = {} if sheet.grid is None else {"node_header": bool(sheet.header)}
    column = _id_column(sheet, mentioned)
    if column is None:
        noted = sheet.noting(f"Matched the rows of {sheet.name} to the nodes by position.")
        return TablePlan("nodes", noted, _ids_by_position(sheet, mentioned), switches=switches)
    if _candidates(sheet, len(mentioned.ids))[:1] not in ([], [column]) and not sheet.choices.node_id:
        sheet = sheet.noting(f"Joined {sheet.name} on {quoted(column)}, the column that matches the ids of the edges.")
    own = _of_its_kind(sheet, column, settled(sheet.text(column), sheet)[0].dictionary_decode(), mentioned)
    ids = spelled_like(own, mentioned.ids, sheet.choices.match_case)
    if not ids.equals(own):
        row = int((is_among(ids, mentioned.ids) & ~is_among(own, mentioned.ids)).argmax())
        sheet = sheet.noting(
            f"Took ids such as {quoted(own[row])} in {sheet.name} for the edges' {quoted(ids[row])}. "
            "They differ only in zeros or letter case."
        )
    return TablePlan("nodes", sheet, ids, {column: "id"}, switches=switches)


def _id_column(sheet: Sheet, mentioned: Mentioned) -> str | None:
    """None where the rows match the nodes by position."""
    ids, wanted = mentioned.ids, sheet.choices.node_id
    counts = {name: _matched(sheet, name, mentioned) for name in _candidates(sheet, len(ids))}
    if any(id_rank(name) is not None for name in counts):  # beside those, a column of ages matches only by chance
        is_chance = (name for name in counts if id_rank(name) is None and holds_numbers(sheet.columns[name]))
        counts |= {name: 0 for name in is_chance if counts[name] < 0.9 * len(ids)}
    most = max(counts.values(), default=0)
    best = next((name for name, count in counts.items() if count >= 0.9 * most), None)
    enough = min(len(ids), len(sheet)) / 2
    if wanted:
        wanted = find_column("node_id", wanted, sheet.names, sheet.name)
        if best is not None and _matched(sheet, wanted, mentioned) < enough <= most:
            answer = Answer(f"Join on {quoted(best)}", {"node_id": best})
            raise OpenQuestion(
                f"{_mismatch(sheet, wanted, mentioned)} Column {quoted(best)} does match.", sheet.origin, answer
            )
        return wanted
    has_positions = _ids_by_position(sheet, mentioned) is not None
    if wanted is False or _needs_positions(sheet, best, most, mentioned):
        if has_positions:
            return None
        if wanted is False or best is None or (len(sheet.columns) == 1 and most < enough):
            raise GraphError(
                f"{sheet.name} has {counted(len(sheet), 'row')} for {counted(len(ids), 'node')}, and no column of "
                f"their ids. Add a column with ids such as {listed(first_cells(ids, 2))}."
            )
    is_only_a_name = best is not None and plain(best) == "name" and not most and enough
    best = sheet.names[0] if best is None or is_only_a_name else best
    if most < enough or _is_off_by_one(sheet.text(best), ids):
        answers = [Answer(f"Join on {quoted(best)} anyway", {"node_id": best})]
        if has_positions:
            answers.append(Answer("Match the rows by position", {"node_id": False}))
        in_any_case = spelled_like(sheet.text(best), ids, match_case=False)
        if shared_count(ids, in_any_case) >= enough > _matched(sheet, best, mentioned):
            answers.append(Answer("Ignore letter case", {"match_case": False}))
        raise OpenQuestion(
            f"{_mismatch(sheet, best, mentioned)} Use the same ids in both files.", sheet.origin, *answers
        )
    return best


def _is_off_by_one(own: pa.Array, ids: pa.Array) -> bool:
    """Where one file counts its nodes from 0 and the other from 1, nearly all ids match, each the wrong node."""
    if len(own) != len(ids) or len(ids) < 4 or shared_count(ids, own) != len(ids) - 1:
        return False
    from_0, from_1 = numbered(0, len(ids)), numbered(1, len(ids))
    return any(shared_count(a, own) == shared_count(b, ids) == len(ids) for a, b in permutations((from_0, from_1)))


def _candidates(sheet: Sheet, id_count: int) -> list[str]:
    """The columns that could be ids, the likeliest first."""

    def rank(name: str) -> int:
        if (named := id_rank(name)) is not None:
            return named
        return len(IDS) + 1 + (plain(name) in INDEXES or (sheet.header is not False and is_unnamed(name)))

    may_repeat = {name for name in sheet.names if plain(name) in ("id", "nodeid")}
    if len(sheet.columns) > 1 and len(sheet) > id_count > 0:
        may_repeat.add(sheet.names[0])
    in_graphs = any(plain(name) in GRAPH_IDS for name in sheet.names)
    outer = {*sheet.names[:12], *sheet.names[-3:]}

    def may_be_ids(name: str, column: pa.Array) -> bool:
        if plain(name) in GRAPH_IDS or is_list(column):
            return False
        is_placed = id_rank(name) is not None or (name in outer and not holds_fractions(column))
        return is_placed and (in_graphs or name in may_repeat or is_unique(column, 0.6))

    return sorted((name for name, column in sheet.columns.items() if may_be_ids(name, column)), key=rank)


def _of_its_kind(sheet: Sheet, column: str, ids: pa.Array, mentioned: Mentioned) -> pa.Array:
    """Of two kinds of node, a table is about the one that its column or its file is named for."""
    kinds = [kind for kind in mentioned.kinds if kind == node_kind(column)]
    kinds += [kind for kind in mentioned.kinds if id_rank(column) is not None and kind in sheet.name.lower()]
    return prefixed(kinds[0], ids) if kinds else ids


def _matched(sheet: Sheet, column: str, mentioned: Mentioned) -> int:
    """How many of the mentioned ids a column holds."""
    own = _of_its_kind(sheet, column, sheet.text(column).unique(), mentioned)
    return shared_count(mentioned.ids, spelled_like(own, mentioned.ids, sheet.choices.match_case))


def _needs_positions(sheet: Sheet, best: str | None, matched: int, mentioned: Mentioned) -> bool:
    """Whether no column is convincing as the ids. Ages or classes match some numbered nodes by chance."""
    count, first = len(mentioned.ids), sheet.names[0]
    if mentioned.anonymous:
        return matched < count
    is_keyed = (id_rank(first) is not None or plain(first) in ENTITIES) and is_unique(sheet.columns[first])
    if any(plain(name) != "name" and (plain(name) in IDS or (name == first and is_keyed)) for name in sheet.names):
        return False
    return best is None or matched < 0.9 * count or (not count and not is_unique(sheet.columns[best]))


def _mismatch(sheet: Sheet, column: str, mentioned: Mentioned) -> str:
    ids, found = mentioned.ids, listed(first_cells(sheet.columns[column], 2)) or "none"
    unmatched = ids.filter(~is_among(ids, sheet.text(column)))
    count = _matched(sheet, column, mentioned)
    return (
        f"{f'Only {count:,}' if count else 'None'} of the {len(ids):,} ids in the edges are in column "
        f"{quoted(column)} of {sheet.name}: the edges have {listed(first_cells(unmatched, 2))} and it has {found}."
    )


def _header_by_ids(sheet: Sheet, ids: pa.Array) -> bool | None:
    """The edges are better evidence of a node table's header than the table itself."""
    if not sheet.grid or not len(ids) or names_a_table(row := sheet.grid.row(0)):
        return None
    if len(sheet.columns) == 1 and len(sheet.grid) - len(ids) in (0, 1):
        return len(sheet.grid) > len(ids) or (sheet.header and is_known(sheet.names[0]))
    first = next(iter(sheet.grid.columns.values()))
    missing_below = shared_count(first[:1], ids) and not shared_count(first[:1], first[1:])
    return False if row[0] and missing_below and is_unique(first) else None


def _ids_by_position(sheet: Sheet, mentioned: Mentioned) -> pa.Array | None:
    """Rows count from 0 or 1 where the ids do, and otherwise follow the order in which the file gave the nodes."""
    ids = mentioned.ids
    if not len(ids):
        return numbered(0, len(sheet))
    if mentioned.in_order and len(sheet) == len(ids) and sheet.kind == "nodes":
        return ids
    if matches(ids, WHOLE).all():
        numbers = ids.cast(pa.int64()).to_numpy()
        first = int(numbers.max()) + 1 - len(sheet)
        if first in (0, 1) and numbers.min() >= first:
            return numbered(first, len(sheet))
    is_ordered = mentioned.anonymous or sheet.choices.node_id is False
    return ids if is_ordered and len(sheet) == len(ids) else None


def stacked(tables: list[TablePlan]) -> list[TablePlan]:
    """Tables that are about different nodes, such as people and films, are one table."""
    ids = [table.ids.unique() for table in tables]
    if len(tables) < 2 or not is_unique(pa.concat_arrays(ids)):
        return tables
    sheets, all_ids = [table.free for table in tables], pa.concat_arrays([table.ids for table in tables])
    key, columns = unique_names([*(name for sheet in sheets for name in sheet.names), ID])[-1], {}
    for name in dict.fromkeys(name for sheet in sheets for name in sheet.names):
        parts = (each.text(name) if name in each.columns else pa.nulls(len(each), pa.string()) for each in sheets)
        columns[name] = pa.concat_arrays(list(parts))
    sheet = sheets[0].derived({key: all_ids} | columns, np.concatenate([each.lines for each in sheets]))
    notes = tuple(note for each in sheets for note in each.notes)
    sheet = replace(sheet, name=" + ".join(each.name for each in sheets), notes=notes)
    return [TablePlan("nodes", sheet, all_ids, {key: "id"})]


def check_one_row_each(table: TablePlan) -> None:
    """A long table would merge into empty cells."""
    codes, sheet = codes_of(table.ids), table.free
    counts = np.bincount(codes[codes >= 0])
    lists_features = any(plain(name) in ("featureid", "featureindex", "attribute", "variable") for name in sheet.names)
    if not len(counts) or (counts > 1).mean() <= (0 if lists_features else 0.5):
        return
    columns = [codes_of(sheet.text(name)) for name in sheet.names]
    agree = [determines(codes[cells >= 0], cells[cells >= 0]) for cells in columns if cells.max() > 0]
    if agree and not any(agree):
        raise GraphError(
            f"{sheet.name} has several rows for one node, which cannot be read: it may have a row for each "
            "node and feature, or several classes for a node. Give each node one row, with a column for each feature."
        )
