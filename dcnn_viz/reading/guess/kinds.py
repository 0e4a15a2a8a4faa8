"""Decide which of the tables holds the edges, which the nodes and which the graphs of a collection."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from dcnn_viz.core.errors import GraphError
from dcnn_viz.reading.guess.ends import guess_ends, parent_columns
from dcnn_viz.reading.guess.layouts import reshape
from dcnn_viz.reading.guess.matrix import find_matrix
from dcnn_viz.reading.questions import Answer, OpenQuestion
from dcnn_viz.reading.sources import Kind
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
from dcnn_viz.reading.tables.listing import Listing, Part, sheet_of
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


class Arrangement(NamedTuple):
    edges: Part | None
    nodes: list[Sheet]
    graphs: Sheet | None
    unused: list[str]  # the names of sheets and archived files that have no place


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
    if _holds_lists(part):
        return CLEARLY_NOT - 1 if hint < 0 else hint
    return hint + (1 if matrix is not None else _evidence_in_cells(part))


def name_hint(sheet: Sheet) -> int:
    """1 for a file or a sheet that is named for edges, and -1 for one that is named for nodes."""
    named = set(words(sheet.name.rpartition(".")[0] or sheet.name)) | set(words(sheet.name)[-1:])
    return 1 if named & _EDGE_FILES else -1 if named & _NODE_FILES else 0


def _holds_lists(sheet: Sheet) -> bool:
    return len(sheet.columns) == 2 and is_list(sheet.columns[sheet.names[1]])


def _evidence_in_cells(sheet: Sheet) -> int:
    if parent_columns(sheet):
        return 0
    ends = guess_ends(sheet)
    source, target = (sheet.columns[name] for name in ends)
    shared = overlap(source, target)
    if plain(ends[0]) in SOURCES - {"subject", "start"} and len(sheet.columns) < 6:
        return LIKELY if shared else 1
    if plain(ends[1]).removesuffix("s") in RELATIVES and re.search("[|;,]", "".join(first_cells(target))):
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


def arrange(parts: Sequence[Part], roles: Sequence[Kind | None]) -> Arrangement:
    """`roles` has the role of each source, which decides wherever it is given."""

    def role(part: Part) -> Kind | None:
        return roles[sheet_of(part).origin]

    parts = [each for part in parts for each in (reshape(part) if role(part) in (None, "edges") else [part])]
    may_be = (part for part in parts if (role(part) is None or sheet_of(part).optional) and is_graph_table(part))
    graphs = next(chain((part for part in parts if role(part) == "graphs"), may_be), None) if len(parts) > 1 else None
    scored = [(edge_evidence(part), part) for part in parts if part is not graphs]
    claims = [each for each in scored if role(each[1]) == "edges"]
    edges = _edge_table(claims or [each for each in scored if role(each[1]) is None], scored, is_said=bool(claims))
    nodes, unused = [], []
    for score, part in scored:
        if part is edges:
            continue
        if isinstance(part, Listing) and role(part) == "nodes" and part.nodes:
            nodes.append(part.nodes)
        elif isinstance(part, Sheet) and (score < CERTAIN or (role(part) == "nodes" and not part.optional)):
            nodes.append(part)
        elif sheet_of(part).optional:
            unused.append(sheet_of(part).name)
        elif edges is None:
            raise GraphError(f"{sheet_of(part).name} holds edges, and no table of nodes.")
        else:
            both = f"{sheet_of(edges).name} and {sheet_of(part).name}"
            raise GraphError(f"Both {both} hold edges. Give one of them, with a node table if you have one.")
    if edges is None and not nodes:
        raise GraphError("None of the files holds edges or nodes. Give an edge list.")
    nodes.sort(key=lambda sheet: sheet.name)
    return Arrangement(edges, nodes, None if graphs is None else sheet_of(graphs), unused)


def _edge_table(rivals: list[tuple[int, Part]], scored: list[tuple[int, Part]], is_said: bool) -> Part | None:
    """The best of the `rivals`, or None where all are tables of nodes."""
    if not rivals:
        return None
    *others, (best, edges) = sorted(rivals, key=_precedence)
    sheet = sheet_of(edges)
    if is_said:
        certain = [sheet_of(part).name for score, part in scored if score == CERTAIN]
        if best <= CLEARLY_NOT and certain and not sheet.choices.source and named_ends(sheet.names) is None:
            raise GraphError(f"{sheet.name} looks like the node table, and {certain[0]} like the edges. Swap them.")
        return edges
    if others and 0 < others[-1][0] == best < CERTAIN and not sheet.optional:
        rival = sheet_of(others[-1][1])
        if not any(is_unique(each.columns[each.names[0]]) for each in (sheet, rival)):
            raise OpenQuestion(
                f"Which holds the edges: {sheet.name} or {rival.name}?",
                sheet.origin,
                Answer(sheet.name, {"role": "edges"}),
                Answer(rival.name, {"role": "nodes"}),
            )
    choices = sheet.choices
    is_wanted = choices.source or choices.target or choices.matrix or choices.adjacency_list
    if choices.adjacency_list is False and _holds_lists(sheet):
        return None
    return edges if best > CLEARLY_NOT or is_wanted or (len(scored) == 1 and _is_unsplit(sheet)) else None


def _is_unsplit(sheet: Sheet) -> bool:
    """One column that is neither ids nor repeating classes is most likely edges whose separator is missing."""
    columns = sheet.columns
    return len(columns) < 2 and all(id_rank(name) is None and is_unique(columns[name], 0.6) for name in columns)
