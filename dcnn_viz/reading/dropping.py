"""Which of the files in use a newly dropped file replaces."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from dcnn_viz.core.errors import GraphError
from dcnn_viz.reading.choices import Choices
from dcnn_viz.reading.files.file import Progress
from dcnn_viz.reading.guess.arrangement import arrange
from dcnn_viz.reading.guess.edges import plan_edges
from dcnn_viz.reading.guess.evidence import CERTAIN, CLEARLY_NOT, LIKELY, edge_evidence, is_graph_table
from dcnn_viz.reading.guess.joining import Mentioned, plan_nodes
from dcnn_viz.reading.guess.layouts import as_edges
from dcnn_viz.reading.importer import Parsed, parse
from dcnn_viz.reading.plan import Findings
from dcnn_viz.reading.sources import Source
from dcnn_viz.reading.tables.columns import distinct_count, holds_numbers, shared_count
from dcnn_viz.reading.tables.listing import Listing, Part, sheet_of
from dcnn_viz.reading.tables.sheet import Sheet
from dcnn_viz.reading.tables.vocabulary import GRAPH_IDS, id_rank, plain

# These are about how one file was saved, so only a new version of that file inherits them.
_OF_THE_BYTES = ("encoding", "decimal", "header", "node_header", "counts_row", "matrix", "adjacency_list")


def after_drop(held: Parsed | None, dropped: Sequence[Source], progress: Progress | None = None) -> Parsed:
    """The held files that still belong with the dropped ones, and then those, with the choices that they inherit."""
    namesakes = {file_name(source): source for source in (held.sources if held else ())}
    encodings = [
        source.choices.encoding or namesakes.get(file_name(source), source).choices.encoding for source in dropped
    ]
    new = parse(
        [source.choosing(encoding=each) for source, each in zip(dropped, encodings, strict=True)], held, progress
    )
    if held is None:
        return new
    kept = _kept(held, new)
    gone = [source for origin, source in enumerate(held.sources) if origin not in kept]
    heirs = [_inheriting(source, gone, bool(kept), len(dropped) == 1) for source in new.sources]
    sources = (*(held.sources[origin] for origin in sorted(kept)), *heirs)
    return parse(sources, replace(new, tables={**held.tables, **new.tables}))


def replacing(held: Parsed, origin: int, source: Source, progress: Progress | None = None) -> Parsed:
    """Put a file in the place of one that is in use, with its role and its choices."""
    old = held.sources[origin]
    heir = _inheriting(source._replace(role=source.role or old.role), [old], is_same_graph=True, is_alone=True)
    return parse([*held.sources[:origin], heir, *held.sources[origin + 1 :]], held, progress)


def surely_has_edges(parsed: Parsed) -> bool:
    return any(edge_evidence(part) >= LIKELY for part in parsed.parts)


def file_name(source: Source) -> str:
    """Without the " (1)" that a browser adds to a second download."""
    return re.sub(r" ?\(\d+\)", "", source.name)


def _inheriting(source: Source, gone: Sequence[Source], is_same_graph: bool, is_alone: bool) -> Source:
    choices: dict[str, Any] = {}
    for old in gone:
        if file_name(old) == file_name(source):
            choices |= old.choices.made
        elif is_same_graph and is_alone:
            choices |= {keyword: value for keyword, value in old.choices.made.items() if keyword not in _OF_THE_BYTES}
    return source._replace(choices=Choices(**choices | source.choices.made))


def _kept(held: Parsed, new: Parsed) -> set[int]:
    """The positions of the held sources that stay."""
    try:
        edges, nodes, graphs, _ = arrange(held.parts, [source.role for source in held.sources])
    except GraphError:
        return set()
    tables, parts = [*nodes, *([] if graphs is None else [graphs])], new.parts
    best = max(parts, key=edge_evidence)
    evidence, names = edge_evidence(best), {file_name(source) for source in new.sources}
    if edges is not None:
        origin = sheet_of(edges).origin
        tables = [table for table in tables if table.origin != origin]
        is_namesake = file_name(held.sources[origin]) in names
        is_known = any(file_name(held.sources[table.origin]) in names for table in tables) and not is_namesake
        fits = is_known or (not is_namesake and all(_fit(part, edges) > 0 for part in parts))
        may_be_nodes = evidence < LIKELY and fits
        if not tables and edge_evidence(edges) <= min(0, evidence - 1) and _fit(edges, best) > 0.5:
            return {origin}  # it was a node table all along
        # A node table is joined even if it does not fit, so that the visitor learns why.
        if evidence <= CLEARLY_NOT or may_be_nodes:
            return {origin} | {
                old.origin for old in tables if not any(_replaces(sheet_of(part), old) for part in parts)
            }
    elif evidence <= CLEARLY_NOT:
        return set()
    has_own_nodes = isinstance(best, Listing) and best.nodes is not None and len(best.nodes.columns) > 1
    if len(parts) > 1 or (has_own_nodes and edges is not None and not is_namesake):
        return set()
    if edges is None:
        return {table.origin for table in tables if evidence == CERTAIN or _fit(table, best) > 0.5}
    if is_namesake:
        is_new_version = all(_fit(table, best) >= 0.5 * _fit(table, edges) > 0 for table in tables)
    else:  # any two graphs numbered from 0 share ids, so numbers have to agree fully
        is_new_version = all(
            _fit(table, best) >= (1 if holds_numbers(table.columns[table.names[0]]) else 0.8) for table in tables
        )
    return {table.origin for table in tables} if is_new_version else set()


def _fit(table: Part, edges: Part) -> float:
    """The share of all their ids that a node table and the edges have in common."""
    if isinstance(table, Listing) or is_graph_table(table):
        return float(isinstance(table, Sheet))
    try:
        part = as_edges(edges)[0]
        mentioned = Mentioned.of(part, *plan_edges(part, [table], Findings()))
        ids = plan_nodes(table, mentioned).ids
    except GraphError:
        return 0
    return shared_count(mentioned.ids, ids) / max(1, len(mentioned.ids), distinct_count(ids))


def _replaces(new: Sheet, old: Sheet) -> bool:
    """Whether a table is a newer version of another, and not further columns for the same nodes."""
    first, second = ({plain(name) for name in each.names if id_rank(name) is None} - GRAPH_IDS for each in (new, old))
    return new.name == old.name or (is_graph_table(new) == is_graph_table(old) and (bool(first & second) or not second))
