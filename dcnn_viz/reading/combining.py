"""Decide whether newly dropped files complete the ones that are open, or start another graph."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import pyarrow as pa

from dcnn_viz.core.errors import GraphError
from dcnn_viz.reading.account import Account
from dcnn_viz.reading.arranging import CLEARLY_NOT, LIKELY, Part, edge_evidence, is_graph_table, sheet_of
from dcnn_viz.reading.columns import distinct_count, holds_numbers, shared_count
from dcnn_viz.reading.ends import guess_ends
from dcnn_viz.reading.formats import read_parts
from dcnn_viz.reading.joining import key_table, mentioned_ids
from dcnn_viz.reading.listing import ID, SOURCE, TARGET, Listing
from dcnn_viz.reading.matrix import find_matrix, matrix_listing
from dcnn_viz.reading.sheet import Sheet
from dcnn_viz.reading.sources import Source
from dcnn_viz.reading.vocabulary import GRAPH_IDS, id_rank, plain


class _File(NamedTuple):
    source: Source
    part: Part  # of a workbook or an archive, the part most like edges
    evidence: int

    @property
    def name(self) -> str:
        """Without the " (1)" that a browser adds to a second download."""
        return re.sub(r" ?\(\d+\)", "", self.source.name)


def combine(held: Sequence[Source], dropped: Sequence[Source]) -> tuple[Source, ...]:
    """The files to import next: those dropped, after the held ones that still belong with them."""
    if not held or not dropped:
        return (*held, *dropped)
    try:
        kept = _still_wanted([_examine(each) for each in held], [_examine(each) for each in dropped])
    except GraphError:
        # The import will name the fault. A new version of one file keeps the others until then.
        others = [each for each in held if each.name not in {new.name for new in dropped}]
        return (*others, *dropped) if len(others) < len(held) else tuple(dropped)
    return (*(each.source for each in kept), *dropped)


def _examine(source: Source) -> _File:
    parts = read_parts([source], None, Account())
    return max((_File(source, part, edge_evidence(part)) for part in parts), key=lambda file: file.evidence)


def _still_wanted(held: list[_File], dropped: list[_File]) -> list[_File]:
    old, new = (max(files, key=lambda file: file.evidence) for files in (held, dropped))
    tables = [file for file in held if file is not old]
    has_edges = old.evidence > (CLEARLY_NOT if tables else 0)
    if new.evidence <= CLEARLY_NOT or (new.evidence < LIKELY and new.name != old.name):
        # A first node table is joined even if it does not fit, so that the visitor learns why.
        is_first = new.evidence <= CLEARLY_NOT and not tables
        if has_edges and (is_first or all(_fit(file, old) > 0 for file in dropped)):
            return [old, *(file for file in tables if not any(_replaces(each, file) for each in dropped))]
    if new.evidence <= CLEARLY_NOT or len(dropped) > 1:
        return []
    if not has_edges:
        waiting = (file for file in held if file.evidence <= CLEARLY_NOT or file.name != new.name)
        return [file for file in waiting if file.evidence <= CLEARLY_NOT or _fit(file, new) > 0.5]
    return tables if _is_new_version(new, old, tables) else []


def _is_new_version(new: _File, old: _File, tables: list[_File]) -> bool:
    """Whether the node tables of the old edges describe the new ones too."""
    if new.name == old.name:
        return all(_fit(file, new) >= 0.5 * _fit(file, old) > 0 for file in tables)
    # Any two graphs numbered from 0 share ids, so numbers have to agree fully.
    needed = 1 if holds_numbers(_ids(new)[0]) else 0.8
    return isinstance(new.part, Sheet) and all(_fit(file, new) >= needed for file in tables)


def _ids(edges: _File) -> tuple[pa.Array, bool]:
    """The ids that a file of edges uses, and whether they are only positions."""
    part = edges.part
    if isinstance(part, Sheet) and (matrix := find_matrix(part)):
        part = matrix_listing(matrix)
    if isinstance(part, Sheet):
        return mentioned_ids([], part, guess_ends(part)), False
    declared = [] if part.nodes is None else [part.nodes.text(ID)]
    return mentioned_ids(declared, part.edges, (SOURCE, TARGET)), part.anonymous


def _fit(table: _File, edges: _File) -> float:
    """The share of all their ids that a node table and the edges have in common."""
    if isinstance(table.part, Listing):
        return 0
    if is_graph_table(table.part):
        return 1
    ids, anonymous = _ids(edges)
    try:
        keys = key_table(table.part, ids, None, None, anonymous).ids
    except GraphError:
        return 0
    return shared_count(ids, keys) / max(1, len(ids), distinct_count(keys))


def _replaces(new: _File, old: _File) -> bool:
    """Whether a table is a newer version of another, and not further columns for the same nodes."""
    first, second = (
        {plain(name) for name in sheet_of(file.part).names if id_rank(name) is None} - GRAPH_IDS for file in (new, old)
    )
    same_kind = is_graph_table(new.part) == is_graph_table(old.part)
    return new.name == old.name or (same_kind and (bool(first & second) or not second))
