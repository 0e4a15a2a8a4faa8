"""Decide which of the tables holds the edges, which the nodes and which the graphs of a collection."""

from collections.abc import Sequence
from typing import NamedTuple

from dcnn_viz.core.errors import GraphError
from dcnn_viz.reading.choices import Choices
from dcnn_viz.reading.columns import distinct_count, filled_count, holds_fractions, holds_numbers, is_unique, overlap
from dcnn_viz.reading.ends import guess_ends, parent_columns
from dcnn_viz.reading.listing import Listing
from dcnn_viz.reading.matrix import find_matrix
from dcnn_viz.reading.sheet import Sheet
from dcnn_viz.reading.vocabulary import CLASSES, GRAPH_IDS, SOURCES, id_rank, named_ends, plain, words

Part = Sheet | Listing

# Scores of edge_evidence.
CERTAIN, LIKELY, CLEARLY_NOT = 9, 3, -3

_EDGE_FILES = {"edge", "edges", "edgelist", "links", "ties", "cites", "relationships", "adjacency", "aretes"}
_NODE_FILES = {"node", "nodes", "nodelist", "vertices", "label", "labels", "attributes", "features", "content"}


class Arrangement(NamedTuple):
    edges: Part | None
    nodes: list[Sheet]
    graphs: Sheet | None
    unused: list[str]  # the names of sheets and archived files that have no place


def sheet_of(part: Part) -> Sheet:
    return part if isinstance(part, Sheet) else part.edges


def edge_evidence(part: Part) -> int:
    """Above 0 for what looks like edges, below 0 for what looks like a table of nodes."""
    if isinstance(part, Listing):
        return CERTAIN
    named, matrix = named_ends(part.names), find_matrix(part)
    if matrix is not None and matrix.square:
        return CERTAIN
    if named is not None and named.sure:
        # A node table may have columns "from" and "to" as well, after its ids.
        first = part.names[0]
        return CERTAIN - (first not in named and id_rank(first) is not None)
    if len(part.columns) < 2:
        return -CERTAIN
    file_words = set(words(part.name.rpartition(".")[0] or part.name)) | set(words(part.name)[-1:])
    hint = 1 if file_words & _EDGE_FILES else -1 if file_words & _NODE_FILES else 0
    return hint + (1 if matrix is not None else _evidence_in_cells(part))


def _evidence_in_cells(sheet: Sheet) -> int:
    if parent_columns(sheet):
        return 0
    ends = guess_ends(sheet)
    source, target = (sheet.columns[name] for name in ends)
    shared = overlap(source, target)
    if plain(ends[0]) in SOURCES - {"subject", "start"} and len(sheet.columns) < 6:
        return LIKELY if shared else 1
    if _has_id_column(sheet):
        both_ids = all(id_rank(name) is not None for name in ends)
        return 1 if shared > 0.15 and (both_ids or not holds_numbers(source)) else CLEARLY_NOT - 1
    is_wide = len(sheet.columns) > (5 if distinct_count(source) <= 2 else 20)
    if is_wide or holds_fractions(source) or holds_fractions(target):
        return CLEARLY_NOT - 1
    if is_unique(source) or (not shared and is_unique(sheet.columns[sheet.names[0]])):
        has_class = any(plain(name) in CLASSES for name in sheet.without(ends[0]).names)
        return 1 if shared >= 0.3 else CLEARLY_NOT - 1 if has_class else -1
    return LIKELY if shared > 0.05 else 1


def _has_id_column(sheet: Sheet) -> bool:
    """In a collection, the ids may start again in each graph."""
    in_graphs = any(plain(name) in GRAPH_IDS for name in sheet.names[:12])
    named = [name for name in (*sheet.names[:3], sheet.names[-1]) if id_rank(name) is not None]
    return any(in_graphs or is_unique(sheet.columns[name], 0.9) for name in named)


def is_graph_table(part: Part) -> bool:
    """Whether a table has one row for each graph of a collection."""
    if isinstance(part, Listing) or edge_evidence(part) >= CERTAIN - 1:
        return False
    keys = [name for name in part.names[:12] if plain(name) in GRAPH_IDS]
    if not keys and words(part.name)[:1] == ("graphs",):
        keys = list(part.names[:1])
    return bool(keys) and bool(filled_count(part.columns[keys[0]])) and is_unique(part.columns[keys[0]])


def _precedence(scored: tuple[int, Part]) -> tuple[int, int, str]:
    """Of two like tables the longer holds the edges, unless no id repeats: a tree has fewer edges than nodes."""
    score, sheet = scored[0], sheet_of(scored[1])
    return score, len(sheet) if score > 0 else -len(sheet), sheet.name


def arrange(parts: Sequence[Part], choices: Choices) -> Arrangement:
    graphs = next((sheet_of(part) for part in parts if len(parts) > 1 and is_graph_table(part)), None)
    scored = [(edge_evidence(part), part) for part in parts if part is not graphs]
    best, edges = max(scored, key=_precedence)
    wants_edges = bool(choices.source or choices.target or choices.matrix)
    # One column that is neither ids nor repeating classes is most likely edges whose separator is missing.
    columns = sheet_of(edges).columns
    odd = all(id_rank(name) is None and is_unique(column, 0.6) for name, column in list(columns.items())[:1])
    unsplit = len(scored) == 1 and len(columns) < 2 and odd
    has_edges = best > CLEARLY_NOT or wants_edges or unsplit
    nodes, unused = [], []
    for score, part in scored:
        if has_edges and part is edges:
            continue
        if isinstance(part, Sheet) and score < CERTAIN:
            nodes.append(part)
        elif sheet_of(part).optional:
            unused.append(sheet_of(part).name)
        else:
            raise GraphError(
                f"Both {sheet_of(edges).name} and {sheet_of(part).name} hold edges. "
                "Give one of them, with a node table if you have one."
            )
    return Arrangement(edges if has_edges else None, sorted(nodes, key=lambda sheet: sheet.name), graphs, unused)
