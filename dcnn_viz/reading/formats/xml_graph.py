"""GraphML and GEXF, read as a stream by defusedxml.

NetworkX's readers would expand entities, reorder the edges, and refuse files that mix directions.
"""

import io
from collections.abc import Iterator
from itertools import islice
from xml.etree.ElementTree import Element

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_CELLS, MAX_DEPTH, MAX_EDGES, MAX_NODES, check_limit
from dcnn_viz.core.wording import quoted
from dcnn_viz.reading.listing import DIRECTION, Listing, Records
from dcnn_viz.reading.sources import parsing

# These are emptied once read, which keeps the tree small.
_RECORDS = ("node", "edge", "key", "attributes")


def read_xml(name: str, text: str) -> Listing:
    check_limit(text.count("<node "), MAX_NODES, "nodes", name)
    check_limit(text.count("<edge "), MAX_EDGES, "edges", name)
    check_limit(text.count("<"), MAX_CELLS // 3, "tags", name)
    records = {kind: Records(name, kind) for kind in ("node", "edge")}
    titles: dict[str, dict[str, str]] = {"node": {}, "edge": {}}
    defaults: dict[str, dict[str, str | None]] = {"node": {}, "edge": {}}
    directed, graph_count = False, 0
    for element, depth in _elements(name, text):
        if element.tag == "graph":
            graph_count += depth == 1
            directed = element.get("edgedefault", element.get("defaultedgetype")) == "directed"
        elif element.tag == "hyperedge":
            raise GraphError(f"{name} has hyperedges, which join more than two nodes. Replace them by plain edges.")
        elif element.tag in ("key", "attributes"):
            for kind in records:
                if element.get("for", element.get("class", "all")) in (kind, "all"):
                    _declare(element, titles[kind], defaults[kind])
        elif element.tag in records:
            attributes = defaults[element.tag] | _attributes(element, titles[element.tag])
            keys = ("id",) if element.tag == "node" else ("source", "target")
            records[element.tag].add(map(element.get, keys), attributes)
    if graph_count > 1:
        raise GraphError(f"{name} holds {graph_count:,} graphs. Save one of them, or tables with a graph_id column.")
    return Listing(records["edge"].sheet(), records["node"].sheet(), directed=directed)


def _elements(name: str, text: str) -> Iterator[tuple[Element, int]]:
    """Each finished element with its depth, and its tag without the namespace."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import iterparse

    events = iterparse(io.StringIO(text.lstrip()), events=("start", "end"))
    path: list[Element] = []
    while True:
        with parsing(name, "GraphML or GEXF"):
            try:
                batch = list(islice(events, 1000))
            except DefusedXmlException:
                raise GraphError(f"{name} defines XML entities, which are unsafe. Remove its DOCTYPE.") from None
        if not batch:
            return
        for event, element in batch:
            if event == "start":
                element.tag = element.tag.rpartition("}")[2]
                if not path and element.tag not in ("graphml", "gexf"):
                    raise GraphError(f"{name} is XML of the kind {quoted(element.tag)}. Export it as GraphML or GEXF.")
                path.append(element)
                check_limit(len(path), MAX_DEPTH, "levels of nesting or more", name)
            else:
                yield path.pop(), len(path)
                if element.tag in _RECORDS:
                    element.clear()


def _declare(element: Element, titles: dict[str, str], defaults: dict[str, str | None]) -> None:
    for each in [element] if element.tag == "key" else element:
        key = each.get("id", "")
        titles[key] = each.get("attr.name") or each.get("title") or key
        if (default := each.findtext("default")) is not None:
            defaults[titles[key]] = default.strip()


def _attributes(element: Element, titles: dict[str, str]) -> dict[str, str | None]:
    values: dict[str, str | None] = {
        key: element.get(key) for key in ("label", "weight", "kind") if key in element.attrib
    }
    if element.tag == "edge" and (direction := element.get("type", element.get("directed"))):
        values[DIRECTION] = "directed" if direction in ("directed", "true") else "undirected"
    for child in element:
        if child.tag == "attvalues":
            for each in child:
                key = each.get("for", each.get("id", ""))
                values[titles.get(key, key)] = each.get("value")
        elif child.tag == "data" and len(child):  # yEd keeps the label among its drawing instructions
            if label := child.findtext(".//NodeLabel") or child.findtext(".//EdgeLabel"):
                values.setdefault("label", label.strip())
        elif child.tag == "data":
            key = child.get("key", "")
            values[titles.get(key, key)] = (child.text or "").strip()
    return values
