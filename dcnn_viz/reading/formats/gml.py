"""GML, read as a stream. NetworkX's reader takes thirty times the file's size, and refuses what igraph writes."""

import html
import re
from typing import Any

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_DEPTH
from dcnn_viz.reading.files.file import Text
from dcnn_viz.reading.formats.records import BATCH, Records, flipped
from dcnn_viz.reading.tables.listing import ID, SOURCE, TARGET, Listing, X, Y, named_by

_TOKEN = re.compile(
    r"""\s*+(?: (\w[\w.-]*+) \s*+ (?: (\[) | "([^"]*+)" | ([^\s\[\]"]++) )  # a key, with a list, a text or a number
              | (\]) | \#.* | (\S) )""",
    re.VERBOSE,
)


def read_gml(file: Text) -> Listing:
    name, text = file.name, file.text
    nodes, edges = Records(name, "node"), Records(name, "edge")
    graphs: list[dict[str, Any]] = []
    current: dict[str, Any] = {}
    around: list[tuple[str, dict[str, Any]]] = []  # each open list's key, and the list that holds it
    for token in _TOKEN.finditer(text.rstrip()):
        key, opens, in_quotes, value, closes, stray = token.groups()
        if opens:
            around.append((key, current))
            current = {}
            if len(around) > MAX_DEPTH:
                raise GraphError(f"{name} is nested too deeply to be a graph. Export it again.")
        elif key:
            value = value or html.unescape(in_quotes).replace("\n", " ")
            if value != "_networkx_list_start":  # a list is a key that repeats
                current[key] = f"{current[key]}, {value}" if key in current else value
        elif closes and around:
            (key, current), closed = around.pop(), current
            if len(around) == 1 and key == "edge":
                edges.add((closed.pop(SOURCE, None), closed.pop(TARGET, None)), closed)
                if not edges.count % BATCH:
                    file.progress(token.end() / len(text))
            elif len(around) == 1 and key == "node":
                nodes.add((closed.pop(ID, None),), closed)
            elif key == "graph" and not around:
                graphs.append(closed)
            elif key == "graphics" and around and around[-1][0] == "node" and "x" in closed:
                current |= {X: closed["x"], Y: flipped(closed.get("y"))}
        elif closes or stray:
            line = text.count("\n", 0, token.end()) + 1
            raise GraphError(f"{name} is damaged, cut short or not GML: see line {line:,}. Export it again.")
    if around or len(graphs) != 1:
        fault = f"holds {len(graphs):,} graphs" if len(graphs) > 1 else "is cut short or not GML"
        raise GraphError(f"{name} {fault}. Export one graph again.")
    listing = Listing(edges.sheet(), nodes.sheet(), directed=graphs[0].get("directed") == "1")
    return named_by(listing, "label")
