"""GraphML and GEXF, read as a stream by defusedxml.

NetworkX's readers would expand entities, reorder the edges, and refuse files that mix directions.
"""

from collections.abc import Iterator
from itertools import islice
from xml.etree.ElementTree import Element

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_CELLS, MAX_DEPTH, MAX_EDGES, MAX_NODES, check_limit
from dcnn_viz.core.wording import listed, quoted
from dcnn_viz.reading.files.file import Text, parsing
from dcnn_viz.reading.formats.records import Records, flipped
from dcnn_viz.reading.tables.listing import DIRECTION, Listing, X, Y

_KEYS = {"node": ("id",), "edge": ("source", "target")}


def read_xml(file: Text) -> Listing:
    name, text = file.name, file.text
    check_limit(text.count("<node "), MAX_NODES, "nodes", name)
    check_limit(text.count("<edge "), MAX_EDGES, "edges", name)
    check_limit(text.count("<"), MAX_CELLS // 3, "tags", name)
    records = {kind: Records(name, kind) for kind in _KEYS}
    titles: dict[str, dict[str, str]] = {kind: {} for kind in _KEYS}
    defaults: dict[str, dict[str, str]] = {kind: {} for kind in _KEYS}
    changing: set[str] = set()
    graphs = []
    for element, path in _elements(file):
        if element.tag in _KEYS:
            attributes = _attributes(element, titles[element.tag], changing)
            if element.tag == "edge" and (direction := _stated_direction(element, path)):
                attributes[DIRECTION] = direction
            records[element.tag].add([element.get(key) for key in _KEYS[element.tag]], attributes)
            del path[-1][:]  # which keeps the tree small
        elif element.tag == "graph" and len(path) == 1:
            graphs.append(_is_directed(element))
        elif element.tag == "hyperedge":
            raise GraphError(f"{name} has hyperedges, which join more than two nodes. Replace them by plain edges.")
        elif element.tag in ("key", "attributes"):
            for kind in _KEYS:
                if element.get("for", element.get("class", "all")) in (kind, "all"):
                    _declare(element, titles[kind], defaults[kind])
    if len(graphs) > 1:
        raise GraphError(f"{name} holds {len(graphs):,} graphs. Save one of them, or tables with a graph_id column.")
    edges, nodes = (records[kind].sheet(titles[kind].values(), defaults[kind]) for kind in ("edge", "node"))
    if changing:
        edges = edges.noting(f"{name} has values of {listed(sorted(changing))} over time. The latest ones are used.")
    return Listing(edges, nodes, directed=any(graphs))


def _is_directed(graph: Element) -> bool:
    return graph.get("edgedefault", graph.get("defaultedgetype", "")).strip().lower() == "directed"


def _stated_direction(edge: Element, path: list[Element]) -> str | None:
    """An edge's own direction, or that of the nested graph in which it stands."""
    if own := edge.get("type", edge.get("directed")):
        return "directed" if own.strip().lower() in ("directed", "true", "1") else "undirected"
    if len(path) > 2 and "edgedefault" in path[-1].attrib:
        return "directed" if _is_directed(path[-1]) else "undirected"
    return None


def _elements(file: Text) -> Iterator[tuple[Element, list[Element]]]:
    """Each finished element, with its tag freed of the namespace, and the elements around it."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import iterparse

    events = iterparse(_Reader(file), events=("start", "end"))
    path: list[Element] = []
    while True:
        with parsing(file.name, "GraphML or GEXF"):
            try:
                batch = list(islice(events, 1000))
            except DefusedXmlException:
                raise GraphError(f"{file.name} defines XML entities, which are unsafe. Remove its DOCTYPE.") from None
        if not batch:
            return
        for event, element in batch:
            if event == "end":
                yield path.pop(), path
                continue
            element.tag = element.tag.rpartition("}")[2]
            if not path and element.tag not in ("graphml", "gexf"):
                raise GraphError(f"{file.name} is XML of the kind {quoted(element.tag)}. Export it as GraphML or GEXF.")
            path.append(element)
            check_limit(len(path), MAX_DEPTH, "levels of nesting or more", file.name)


class _Reader:
    """Text as a file. A StringIO would copy it at four bytes to a character."""

    def __init__(self, file: Text) -> None:
        self._file, self._at = file, max(0, file.text.find("<"))

    def read(self, size: int) -> str:
        self._at += size
        self._file.progress(min(1, self._at / len(self._file.text)))
        return self._file.text[self._at - size : self._at]


def _declare(element: Element, titles: dict[str, str], defaults: dict[str, str]) -> None:
    for each in [element] if element.tag == "key" else element:
        key = each.get("id", "")
        titles[key] = each.get("attr.name") or each.get("title") or key
        if (default := each.findtext("default")) is not None:
            defaults[titles[key]] = default.strip()


def _attributes(element: Element, titles: dict[str, str], changing: set[str]) -> dict[str, str | None]:
    """Adds to `changing` the attributes that have several values over time."""
    values: dict[str, str | None] = {
        key: element.get(key) for key in ("label", "weight", "kind") if key in element.attrib
    }
    for child in element:
        if child.tag == "attvalues":
            seen = set()
            for each in sorted(child, key=_start):
                key = each.get("for", each.get("id", ""))
                values[title := titles.get(key, key)] = each.get("value")
                changing.update([title] if key in seen else ())
                seen.add(key)
        elif child.tag == "position":
            values |= {X: child.get("x"), Y: child.get("y")}
        elif child.tag == "data" and len(child):  # yEd keeps the label and the place among its drawing instructions
            if label := child.findtext(".//NodeLabel") or child.findtext(".//EdgeLabel"):
                values.setdefault("label", label.strip())
            if (place := child.find(".//Geometry")) is not None:
                values |= {X: place.get("x"), Y: flipped(place.get("y"))}
        elif child.tag == "data":
            key = child.get("key", "")
            values[titles.get(key, key)] = (child.text or "").strip()
    return values


def _start(value: Element) -> tuple[float, str]:
    """When a value begins to hold: a number, or a date that sorts as text."""
    start = value.get("start") or value.get("startopen") or value.get("timestamp") or "-inf"
    try:
        return float(start), ""
    except ValueError:
        return 0, start
