"""What one table shows of being a table of edges, of nodes or of graphs."""

import re

from dcnn_viz.reading.guess.ends import are_amounts, guess_ends, parent_columns
from dcnn_viz.reading.guess.matrix import find_matrix
from dcnn_viz.reading.tables.columns import (
    distinct_count,
    filled_count,
    first_cells,
    holds_fractions,
    holds_numbers,
    is_list,
    is_unique,
    overlap,
)
from dcnn_viz.reading.tables.listing import Listing, Part
from dcnn_viz.reading.tables.sheet import Sheet
from dcnn_viz.reading.tables.vocabulary import (
    CLASSES,
    ENTITIES,
    GRAPH_IDS,
    RELATIVES,
    SOURCES,
    THINGS,
    class_rank,
    id_rank,
    named_ends,
    plain,
    words,
)

# Scores of edge_evidence.
CERTAIN, LIKELY, CLEARLY_NOT = 9, 3, -3
_EDGE_FILES = {"edge", "edges", "edgelist", "links", "ties", "cites", "relationships", "adjacency", "aretes"}
_NODE_FILES = {"node", "nodes", "nodelist", "vertices", "label", "labels", "attributes", "features", "content"}


def edge_evidence(part: Part) -> int:
    """Above 0 for what looks like edges, below 0 for what looks like a table of nodes."""
    if isinstance(part, Listing):
        return CERTAIN
    if part.kind == "nodes":
        return -CERTAIN
    named, matrix = named_ends(part.names), find_matrix(part)
    if matrix is not None and matrix.square:
        return CERTAIN
    has_ids = bool(part.names) and id_rank(part.names[0]) is not None
    if named is not None and named.sure and not (has_ids and holds_fractions(part.columns[named.source])):
        # A node table may have columns "from" and "to" as well, after its ids.
        return CERTAIN - (has_ids and part.names[0] not in named)
    if len(part.columns) < 2:
        return -CERTAIN
    hint = name_hint(part)
    if holds_lists(part):
        return CLEARLY_NOT - 1 if hint < 0 else hint
    return hint + (1 if matrix is not None else _evidence_in_cells(part))


def name_hint(sheet: Sheet) -> int:
    """1 for a file or a sheet that is named for edges, and -1 for one that is named for nodes."""
    named = set(words(sheet.name.rpartition(".")[0] or sheet.name)) | set(words(sheet.name)[-1:])
    return 1 if named & _EDGE_FILES else -1 if named & _NODE_FILES else 0


def holds_lists(sheet: Sheet) -> bool:
    return len(sheet.columns) == 2 and is_list(sheet.columns[sheet.names[1]])


def _evidence_in_cells(sheet: Sheet) -> int:
    if parent_columns(sheet):
        return 0
    ends = guess_ends(sheet)
    source, target = (sheet.columns[name] for name in ends)
    shared = overlap(source, target)
    if plain(ends[0]) in SOURCES - {"subject", "start"} and len(sheet.columns) < 6:
        return LIKELY if shared else 1
    if RELATIVES & {plain(ends[1]), plain(ends[1])[:-1]} and re.search("[|;,]", "".join(first_cells(target))):
        return 1  # a list of friends on each row
    if _has_id_column(sheet):
        both_ids = all(id_rank(name) is not None for name in ends)
        if both_ids and THINGS.intersection(words(ends[1])) and class_rank(ends[1], CLASSES) is None:
            return 1  # each user with one film
        # Numbers such as ages and scores overlap by chance, so they need names that speak of nodes.
        are_nodes = both_ids or (sheet.names[0] not in ends and {*map(plain, ends)} <= ENTITIES | RELATIVES)
        is_indexed = sheet.names == ("__index_level_0__", *ends) and shared > 0.5  # pandas keeps it after a filter
        return 1 if shared > 0.15 and (are_nodes or is_indexed or not holds_numbers(source)) else CLEARLY_NOT - 1
    is_wide = len(sheet.columns) > (5 if distinct_count(source) <= 2 else 20)
    if is_wide or are_amounts(source, target):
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
