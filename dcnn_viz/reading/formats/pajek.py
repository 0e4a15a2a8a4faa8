"""Pajek's networks, partitions and vectors. NetworkX reads few of its sections, and misreads an empty *Arcs."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_EDGES, MAX_NODES, check_limit
from dcnn_viz.core.wording import counted, quoted
from dcnn_viz.reading.files.file import Text
from dcnn_viz.reading.formats.records import Records, flipped
from dcnn_viz.reading.tables.columns import is_number, text_array
from dcnn_viz.reading.tables.listing import DIRECTION, WEIGHT, Listing, X, Y, named_by
from dcnn_viz.reading.tables.sheet import Sheet, by_name

_TOKEN = re.compile(r'"([^"]*)"|(\S+)')
_EDGE_SECTIONS = ("*arcs", "*edges", "*arcslist", "*edgeslist", "*matrix")
_VALUE_SECTIONS = {"*partition": "partition", "*vector": "vector"}


class _Section(NamedTuple):
    heading: list[str]
    text: str
    line: int  # of the heading

    @property
    def kind(self) -> str:
        return self.heading[0].lower()

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        for number, line in enumerate(self.text.split("\n"), self.line):
            if (tokens := _tokens(line)) and not tokens[0].startswith("%"):
                yield number, tokens


def read_pajek(file: Text) -> Listing | Sheet:
    name = file.name
    check_limit(file.text.count("\n"), MAX_NODES + MAX_EDGES, "lines", name)
    vertices: dict[int, dict[str, str | None]] = {}
    edges, values, notes = Records(name, "edge", "line"), [], []
    relations: dict[str, str] = {}
    count, first_mode, before = None, 0, _Section([""], "", 0)
    for section in _sections(file.text):
        if section.kind == "*vertices":
            sizes = [_whole(token, f"{name}, line {section.line:,}") for token in [*section.heading, "0", "0"][1:3]]
            if before.kind in _VALUE_SECTIONS or (count is None and _lists_values(name, section, sizes[0], file.text)):
                values.append(_values(name, section, before, sizes[0] if count is None else count))
            elif count is None:
                count, first_mode = sizes
                check_limit(count, MAX_NODES, "nodes", name)
                vertices = dict(_vertex_row(row, count, f"{name}, line {number:,}") for number, row in section.rows())
            else:
                notes.append(f"Read {name} up to line {section.line:,}, where its second network begins.")
                break
        elif section.kind in _EDGE_SECTIONS:
            _add_edges(name, section, edges, count or 0, first_mode, relations)
        before = section
    columns = by_name((title for title, _ in values), (text_array(cells) for _, cells in values))
    if count is None:
        return replace(Sheet.of(name, columns), kind="nodes")
    nodes = Records(name, "node")
    for vertex in range(1, count + 1):
        nodes.add([str(vertex)], vertices.get(vertex, {}))
    listing = Listing(edges.sheet().noting(*notes), nodes.sheet().with_columns(columns), anonymous=not vertices)
    return named_by(listing, "label")


def _tokens(line: str) -> list[str]:
    return [in_quotes or bare for in_quotes, bare in _TOKEN.findall(line)] if '"' in line else line.split()


def _sections(text: str) -> Iterator[_Section]:
    above, *pieces = re.split(r"(?m)^[ \t]*(\*.*)", text)
    line = above.count("\n") + 1
    for heading, body in zip(pieces[::2], pieces[1::2], strict=True):
        yield _Section(_tokens(heading), body, line)
        line += body.count("\n")


def _lists_values(name: str, section: _Section, count: int, text: str) -> bool:
    """A .clu or .vec file has a number for each vertex, and no edges."""
    if re.search(r"(?im)^\s*\*(arcs|edges|matrix)", text):
        return False
    return name.lower().endswith((".clu", ".vec")) or 0 < count == len(section.text.split())


def _values(name: str, section: _Section, before: _Section, count: int) -> tuple[str, list[str]]:
    """The name and the cells of a partition or a vector."""
    cells = [token for _, row in section.rows() for token in row]
    if len(cells) != count:
        place = f"{name}, line {section.line:,}"
        raise GraphError(f"{place}: {counted(len(cells), 'value')} follow for {count:,} vertices. Give one for each.")
    kind = _VALUE_SECTIONS.get(before.kind) or ("partition" if all(map(str.isdigit, cells)) else "vector")
    title = re.sub(r"(?i)\.(clu|vec)$", "", " ".join(before.heading[1:]))
    return f"{title} {kind}".strip(), cells


def _vertex_row(tokens: list[str], count: int, place: str) -> tuple[int, dict[str, str | None]]:
    cells: dict[str, str | None] = {"label": tokens[min(1, len(tokens) - 1)]}
    if len(tokens) > 3 and is_number(tokens[2]) and is_number(tokens[3]):
        cells |= {X: tokens[2], Y: flipped(tokens[3])}
    return _vertex(tokens[0], count, place), cells


def _add_edges(
    name: str, section: _Section, edges: Records, count: int, first_mode: int, relations: dict[str, str]
) -> None:
    """A relation is numbered in the heading, as in *Arcs :2 "likes", or at the start of a line, as in 2: 1 3."""
    heading = re.search(r":\s*(\d+)\s*(.*)", " ".join(section.heading))
    if heading and heading[2]:
        relations[heading[1]] = heading[2]
    one_way = section.kind.startswith("*arcs") or (section.kind == "*matrix" and not first_mode)
    for row, (number, tokens) in enumerate(section.rows(), 1):
        place, cells = f"{name}, line {number:,}", {DIRECTION: "directed" if one_way else "undirected"}
        if relation := tokens.pop(0)[:-1] if tokens[0].endswith(":") else heading and heading[1]:
            cells["relation"] = relations.get(relation, relation)
        for source, target, weight in _edges_on_line(section.kind, tokens, row, first_mode, place):
            ends = [str(_vertex(end, count, place)) for end in (source, target)]
            edges.add(ends, cells | {WEIGHT: weight} if weight else cells, number)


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
