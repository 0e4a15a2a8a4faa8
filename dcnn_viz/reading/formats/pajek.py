"""Pajek .net files. NetworkX reads neither their lists nor their matrices, and takes an empty *Arcs for a direction."""

import re

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_EDGES, MAX_NODES, check_limit
from dcnn_viz.core.wording import quoted
from dcnn_viz.reading.columns import is_number
from dcnn_viz.reading.listing import DIRECTION, WEIGHT, Listing, Records, named_by

_TOKEN = re.compile(r'"([^"]*)"|(\S+)')
_EDGE_SECTIONS = ("*arcs", "*edges", "*arcslist", "*edgeslist", "*matrix")


def read_pajek(name: str, text: str) -> Listing:
    check_limit(text.count("\n"), MAX_NODES + MAX_EDGES, "lines", name)
    labels: dict[int, str] = {}
    nodes, edges = Records(name, "node"), Records(name, "edge", "line")
    section, relation, count, first_mode, matrix_row, notes = "", {}, 0, 0, 0, []
    for number, line in enumerate(text.split("\n"), 1):
        tokens = [in_quotes or bare for in_quotes, bare in _TOKEN.findall(line)]
        place = f"{name}, line {number:,}"
        if not tokens or tokens[0].startswith("%"):
            continue
        if tokens[0].startswith("*"):
            section, matrix_row = tokens[0].lower(), 0
            if count and section not in _EDGE_SECTIONS:
                notes.append(f"Read {name} up to {quoted(line)} on line {number:,}, where its first network ends.")
                break
            if section == "*vertices":
                count, first_mode = (_whole(token, place) for token in [*tokens, "0", "0"][1:3])
                check_limit(count, MAX_NODES, "nodes", name)
            relation = {"relation": tokens[-1].lstrip(":")} if line.partition(":")[1] and len(tokens) > 1 else {}
        elif section == "*vertices":
            labels[_vertex(tokens[0], count, place)] = tokens[min(1, len(tokens) - 1)]
        elif section in _EDGE_SECTIONS:
            matrix_row += 1
            for source, target, weight in _edges_on_line(section, tokens, matrix_row, first_mode, place):
                one_way = section.startswith("*arcs") or (section == "*matrix" and not first_mode)
                cells = relation | {DIRECTION: "directed" if one_way else "undirected"}
                ends = [_vertex(end, count, place) for end in (source, target)]
                edges.add(ends, cells | {WEIGHT: weight} if weight else cells, number)
    for vertex in range(1, count + 1):
        nodes.add([vertex], {"label": labels.get(vertex)} if labels else {})
    return named_by(Listing(edges.sheet().noting(*notes), nodes.sheet(), anonymous=not labels), "label")


def _edges_on_line(
    section: str, tokens: list[str], row: int, first_mode: int, place: str
) -> list[tuple[str, str, str]]:
    """Each edge as its source, its target and its weight, which may be empty."""
    if section == "*matrix":
        columns = enumerate(tokens, first_mode + 1)
        return [(str(row), str(column), cell) for column, cell in columns if cell.strip("0.")]
    if section.endswith("list"):
        return [(tokens[0], target, "") for target in tokens[1:]]
    if len(tokens) < 2:
        raise GraphError(f"{place}: an edge needs two vertices. Complete the line or remove it.")
    return [(tokens[0], tokens[1], tokens[2] if len(tokens) > 2 and is_number(tokens[2]) else "")]


def _whole(token: str, place: str) -> int:
    if not re.fullmatch(r"[0-9]{1,12}", token):
        raise GraphError(f"{place}: {quoted(token)} should be a vertex number. Correct the line.")
    return int(token)


def _vertex(token: str, count: int, place: str) -> int:
    vertex = _whole(token, place)
    if not 1 <= vertex <= count:
        raise GraphError(f"{place}: vertex {vertex} is not between 1 and {count:,}. Correct it or the *Vertices line.")
    return vertex
