"""JSON: node-link as NetworkX, d3, vis.js, graphology and Cytoscape.js write it, and plain lists of rows."""

import json
import re
from dataclasses import replace
from typing import Any

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_CELLS, MAX_EDGES, MAX_NODES, check_limit
from dcnn_viz.reading.listing import ID, Listing, Records, named_by
from dcnn_viz.reading.sheet import Sheet, unique_names
from dcnn_viz.reading.sources import parsing
from dcnn_viz.reading.vocabulary import named_ends

Record = dict[str, Any]

_WRAPPERS = ("data", "attributes", "properties", "metadata")
_NEXT_LINE = re.compile(r"\} *\n\s*\{")
_EXPECTED = 'It needs a list of "nodes" and a list of "links" or "edges", each with a "source" and a "target".'


def read_json(name: str, text: str) -> Listing | Sheet:
    check_limit(text.count("{") + text.count("["), 2 * (MAX_NODES + MAX_EDGES), "objects and lists", name)
    check_limit(text.count(","), MAX_CELLS // 2, "values", name)
    if _NEXT_LINE.search(text[:100_000]):  # one object on each line
        text = "[" + _NEXT_LINE.sub("},\n{", text) + "]"
    with parsing(name, "JSON"):
        document = json.loads(text, parse_int=str, parse_float=str, parse_constant=str)
    directed = False
    for key in ("graph", "elements", "data"):
        if isinstance(document, dict) and "nodes" not in document and isinstance(document.get(key), dict | list):
            directed, document = document.get("directed") is True, document[key]
    if isinstance(document, list):
        records = [_flat(each) for each in _items(document, name)]
        links = [record for record in records if "source" in record and "target" in record]
        if not 0 < len(links) < len(records):
            return _table(name, records)
        document = {"nodes": [each for each in records if "source" not in each or "target" not in each], "edges": links}
    if not isinstance(document, dict):
        raise GraphError(f"{name} holds no graph. {_EXPECTED}")
    directed = directed or document.get("directed") is True or _flat(document.get("options")).get("type") == "directed"
    return replace(_node_link(name, document), directed=directed)


def _items(value: object, name: str) -> list[Any]:
    """The entries of a list, or of an object that is keyed by their ids."""
    if isinstance(value, dict):
        return [_flat(each) | {ID: key} for key, each in value.items()]
    if not isinstance(value, list):
        raise GraphError(f"{name} holds no graph. {_EXPECTED}")
    return value


def _flat(entry: object) -> Record:
    """An entry's attributes, with those that a tool keeps one level down."""
    if isinstance(entry, list):
        inner = _flat(entry[-1]) if entry and isinstance(entry[-1], dict) else {}
        return {f"column {at}": each for at, each in enumerate(entry, 1) if not isinstance(each, dict)} | inner
    if not isinstance(entry, dict):
        return {ID: entry}
    inner = {
        key: each
        for wrapper in _WRAPPERS
        if isinstance(entry.get(wrapper), dict)
        for key, each in entry[wrapper].items()
    }
    # After a d3 simulation, a link holds its nodes in place of their ids.
    values = {
        key: each.get(ID, each.get("index")) if isinstance(each, dict) else each
        for key, each in (inner | entry).items()
    }
    return {key: each for key, each in values.items() if each is not None}


def _table(name: str, records: list[Record]) -> Sheet:
    rows = Records(name, "row", "entry")
    for record in records:
        rows.add([], record)
    sheet = rows.sheet()
    if not sheet.columns:
        raise GraphError(f"{name} holds no graph. {_EXPECTED}")
    return replace(sheet, header=False) if "column 1" in sheet.columns else sheet


def _node_link(name: str, document: Record) -> Listing:
    nodes = [_flat(each) for each in _items(document.get("nodes", document.get("vertices", [])), name)]
    links = [_flat(each) for each in _links(name, document, nodes)]
    keys = list(dict.fromkeys(key for link in links[:100] for key in link))
    named = named_ends(keys)
    ends = (named.source, named.target) if named else ("column 1", "column 2")
    if links and not set(ends) <= set(keys):
        raise GraphError(f"The links in {name} do not say which nodes they join. {_EXPECTED}")
    id_key = _id_key(nodes, {str(link[end]) for link in links for end in ends if end in link})
    node_rows, edge_rows = Records(name, "node"), Records(name, "edge")
    for position, node in enumerate(nodes):
        node_rows.add([node.pop(id_key, None) if id_key else position], node)
    for link in links:
        edge_rows.add([link.pop(end, None) for end in ends], link)
    listing = Listing(edge_rows.sheet(), node_rows.sheet(), anonymous=id_key is None)
    own_ids = unique_names([ID, ID])[1] if any(ID in node for node in nodes) else "name"
    return listing if id_key else named_by(listing, own_ids)


def _links(name: str, document: Record, nodes: list[Record]) -> list[Any]:
    for key in ("links", "edges", "relationships"):
        if key in document:
            return _items(document[key], name)
    if "adjacency" in document:  # NetworkX's adjacency_data
        pairs = zip(nodes, _items(document["adjacency"], name), strict=False)
        rows = [(node, _flat(each)) for node, neighbours in pairs for each in _items(neighbours, name)]
        return [{"source": node.get(ID), "target": link.pop(ID, None)} | link for node, link in rows]
    if nodes:
        return []
    if not all(isinstance(each, list) and all(isinstance(end, str) for end in each) for each in document.values()):
        raise GraphError(f"{name} holds no graph. {_EXPECTED}")
    nodes += [{ID: key} for key in document]  # each node with a list of its neighbours
    return [[source, target] for source, targets in document.items() for target in targets]


def _id_key(nodes: list[Record], mentioned: set[str]) -> str | None:
    """The attribute by which links refer to nodes, or None if they give positions in the list, as old d3 files do."""
    keys = [key for key in (ID, "key", "name", "label") if any(key in node for node in nodes)]
    found = {key: len(mentioned & {str(node.get(key)) for node in nodes}) for key in keys}
    best = max(found, key=found.__getitem__, default=None)
    by_position = len(mentioned & set(map(str, range(len(nodes)))))
    return None if best is None or by_position > found[best] else best
