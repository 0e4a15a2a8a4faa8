"""Decide which of the tables holds the edges, which the nodes and which the graphs of a collection."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from dcnn_viz.core.errors import GraphError
from dcnn_viz.reading.guess.evidence import CERTAIN, CLEARLY_NOT, edge_evidence, holds_lists, is_graph_table
from dcnn_viz.reading.guess.layouts import reshape
from dcnn_viz.reading.questions import Answer, OpenQuestion
from dcnn_viz.reading.sources import Kind
from dcnn_viz.reading.tables.columns import is_unique
from dcnn_viz.reading.tables.listing import Listing, Part, sheet_of
from dcnn_viz.reading.tables.sheet import Sheet
from dcnn_viz.reading.tables.vocabulary import id_rank, named_ends


class Arrangement(NamedTuple):
    edges: Part | None
    nodes: list[Sheet]
    graphs: Sheet | None
    unused: list[str]  # the names of sheets and archived files that have no place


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
    if choices.adjacency_list is False and holds_lists(sheet):
        return None
    return edges if best > CLEARLY_NOT or is_wanted or (len(scored) == 1 and _is_unsplit(sheet)) else None


def _is_unsplit(sheet: Sheet) -> bool:
    """One column that is neither ids nor repeating classes is most likely edges whose separator is missing."""
    columns = sheet.columns
    return len(columns) < 2 and all(id_rank(name) is None and is_unique(columns[name], 0.6) for name in columns)
