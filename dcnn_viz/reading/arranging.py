"""Decide which of the tables holds the edges, which the nodes and which the graphs of a collection."""

from collections.abc import Sequence
from typing import NamedTuple

from dcnn_viz.core.errors import GraphError
from dcnn_viz.reading.choices import Choices
from dcnn_viz.reading.columns import filled_count, holds_fractions, holds_numbers, is_unique, overlap
from dcnn_viz.reading.ends import guess_ends, likely_ends, parent_columns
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
    if (named is not None and named.sure) or (matrix is not None and matrix.square):
        return CERTAIN
    if len(part.columns) < 2:
        return -CERTAIN
    file_words = set(words(part.name.rpartition(".")[0] or part.name)) | set(words(part.name)[-1:])
    hint = 1 if file_words & _EDGE_FILES else -1 if file_words & _NODE_FILES else 0
    return hint + (1 if matrix is not None else _evidence_in_cells(part))


def _evidence_in_cells(sheet: Sheet) -> int:
    source, target = (sheet.columns[name] for name in guess_ends(sheet))
    shared = overlap(source, target)
    if parent_columns(sheet):
        return 0
    if any(plain(name) in SOURCES - {"subject", "start"} for name in sheet.names[:2]) and len(sheet.columns) < 6:
        return 1 + 2 * (shared > 0)
    for name in (*sheet.names[:3], sheet.names[-1]):
        in_graphs = any(plain(other) in GRAPH_IDS for other in sheet.names[:12])
        if id_rank(name) is not None and (in_graphs or is_unique(sheet.columns[name], 0.9)):
            links_names = shared > 0.15 and not holds_numbers(source)
            links_ids = len(sheet.columns) == 2 and all(id_rank(each) is not None for each in sheet.names) and shared
            return 1 if links_names or links_ids else CLEARLY_NOT - 1
    first = likely_ends(sheet)[0]
    if len(sheet.columns) > 20 or holds_fractions(source) or holds_fractions(target):
        return CLEARLY_NOT - 1
    if is_unique(source) or (first != sheet.names[0] and not shared and is_unique(sheet.columns[sheet.names[0]])):
        has_class = any(plain(name) in CLASSES for name in sheet.without(first).names)
        return CLEARLY_NOT - 1 if has_class and shared < 0.3 else 1 if shared >= 0.3 else -1
    return LIKELY if shared > 0.05 else 1


def is_graph_table(part: Part) -> bool:
    """Whether a table has one row for each graph of a collection."""
    if isinstance(part, Listing) or edge_evidence(part) == CERTAIN:
        return False
    keys = [name for name in part.names[:12] if plain(name) in GRAPH_IDS]
    if not keys and words(part.name)[:1] == ("graphs",):
        keys = list(part.names[:1])
    return bool(keys) and bool(filled_count(part.columns[keys[0]])) and is_unique(part.columns[keys[0]])


def arrange(parts: Sequence[Part], choices: Choices) -> Arrangement:
    graphs = next((sheet_of(part) for part in parts if len(parts) > 1 and is_graph_table(part)), None)
    scored = [(edge_evidence(part), part) for part in parts if part is not graphs]
    best, edges = max(scored, key=lambda pair: (pair[0], len(sheet_of(pair[1])), sheet_of(pair[1]).name))
    wants_edges = bool(choices.source or choices.target or choices.matrix)
    names = sheet_of(edges).names
    # One column that is not called an id is most likely edges whose separator is missing.
    unsplit = len(scored) == 1 and len(names) < 2 and all(id_rank(name) is None for name in names)
    has_edges = best > CLEARLY_NOT or wants_edges or unsplit
    nodes, unused = [], []
    for score, part in scored:
        if has_edges and part is edges:
            continue
        if isinstance(part, Sheet) and score < min(CERTAIN, max(best, LIKELY)):
            nodes.append(part)
        elif sheet_of(part).optional:
            unused.append(sheet_of(part).name)
        else:
            raise GraphError(
                f"Both {sheet_of(edges).name} and {sheet_of(part).name} hold edges. "
                "Give one of them, with a node table if you have one."
            )
    return Arrangement(edges if has_edges else None, sorted(nodes, key=lambda sheet: sheet.name), graphs, unused)
