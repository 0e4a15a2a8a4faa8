"""JSON: node-link as many tools write it, lists of rows, and objects with a value for each id."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_CELLS, MAX_EDGES, MAX_NODES, check_limit
from dcnn_viz.reading.files.file import Text, parsing
from dcnn_viz.reading.formats.json_stream import JsonStream
from dcnn_viz.reading.formats.records import Records, flipped, text_cells
from dcnn_viz.reading.tables.columns import (
    distinct_values,
    holds_fractions,
    holds_numbers,
    is_unique,
    numbered,
    shared_count,
)
from dcnn_viz.reading.tables.header import names_a_table
from dcnn_viz.reading.tables.listing import ID, SOURCE, TARGET, WEIGHT, Listing, X, Y, named_by, transposed
from dcnn_viz.reading.tables.sheet import Sheet, by_name, file_stem, unique_names
from dcnn_viz.reading.tables.vocabulary import named_ends, words

Document = dict[str, Any]  # with a Sheet in place of each list of nodes or links

_WRAPPERS = ("data", "attributes", "properties", "metadata")
_CONTAINERS = ("graph", "graphs", "elements", "data")
_NODE_LISTS, _LINK_LISTS = ("nodes", "vertices"), ("links", "edges", "relationships", "adjacency")
_BETWEEN_ITEMS = "\x1f"


def read_json(file: Text) -> Listing | Sheet:
    name, text = file.name, file.text
    check_limit(text.count("{") + text.count("["), 2 * (MAX_NODES + MAX_EDGES), "objects and lists", name)
    check_limit(text.count(","), MAX_CELLS // 2, "values", name)
    stream = JsonStream(file)
    with parsing(name, "JSON"):
        is_lines = re.match(r"\s*\{.*\} *\n\s*\{", text[: 2**20])
        document = _table(name, _lines(stream)) if is_lines else _document(name, stream)
        if stream.peek():
            raise ValueError(f"more follows its end, at character {stream.at:,}")
    is_jgf, is_directed = False, isinstance(document, dict) and document.get("directed")
    for key in _CONTAINERS:
        inner = document.get(key) if isinstance(document, dict) and "nodes" not in document else None
        if isinstance(inner, Sheet):
            document = inner
        elif isinstance(inner, dict) and inner.keys() & {*_NODE_LISTS, *_LINK_LISTS, *_CONTAINERS}:
            stated = {"directed": is_directed} if is_directed else {}
            is_jgf, document = key.startswith("graph") and "edges" in inner, stated | inner
    if isinstance(document, Sheet):
        return _rows(document)
    if any(isinstance(document.get(key), Sheet) for key in (*_NODE_LISTS, *_LINK_LISTS)):
        return _node_link(name, document, is_jgf)
    return _by_key(name, document)


def _no_graph(name: str) -> GraphError:
    return GraphError(
        f'{name} holds no graph. It needs a list of "nodes" and a list of "links" or "edges", '
        'each with a "source" and a "target".'
    )


def _lines(stream: JsonStream) -> Iterator[Any]:
    while stream.peek():
        yield stream.value()


def _entries(stream: JsonStream) -> Iterator[Any]:
    """The entries of a list, or of an object that is keyed by their ids."""
    return (stream.value() if key is None else _flat(stream.value()) | {ID: key} for key in stream.entries())


def _document(name: str, stream: JsonStream) -> Document | Sheet:
    if stream.peek() == "[":
        return _table(name, _entries(stream))
    document: Document = {}
    for key in map(str, stream.entries()):
        opens = stream.peek()
        if key == "graphs" and opens == "[":
            graphs = [_document(name, stream) for _ in stream.entries()]
            if len(graphs) != 1:
                raise GraphError(f"{name} holds {len(graphs):,} graphs. Save one, or tables with a graph_id column.")
            document[key] = graphs[0]
        elif key == "adjacency" and opens == "[":  # NetworkX's adjacency_data: a list of links for each node
            lists = enumerate(_entries(stream))
            document[key] = _table(name, (_flat(link) | {SOURCE: str(at)} for at, links in lists for link in links))
        elif key in (*_NODE_LISTS, *_LINK_LISTS) and opens in ("[", "{"):
            document[key] = _table(name, _entries(stream))
        elif key in _CONTAINERS and opens in ("[", "{"):
            document[key] = _document(name, stream)
        else:
            value = stream.value()
            is_items = isinstance(value, list) and all(isinstance(item, str) for item in value)
            document[key] = (_BETWEEN_ITEMS.join(value),) if is_items else value  # one text takes far less memory
    return document


def _flat(entry: object) -> dict[str, Any]:
    """An entry's attributes, with those that a tool keeps one level down."""
    if isinstance(entry, list):
        inner = _flat(entry[-1]) if entry and isinstance(entry[-1], dict) else {}
        return {f"column {at}": each for at, each in enumerate(entry, 1) if not isinstance(each, dict)} | inner
    if not isinstance(entry, dict):
        return {ID: entry}
    if dict not in map(type, entry.values()):
        return entry
    values = dict(chain(*(entry[key].items() for key in _WRAPPERS if isinstance(entry.get(key), dict)))) | entry
    if isinstance(place := values.get("position"), dict):
        values |= {X: place.get("x"), Y: flipped(place.get("y"))}
    # After a d3 simulation, a link holds its nodes in place of their ids.
    flat = {key: each.get(ID, each.get("index")) if isinstance(each, dict) else each for key, each in values.items()}
    return {key: each for key, each in flat.items() if each is not None and key not in _WRAPPERS}


def _table(name: str, entries: Iterable[Any]) -> Sheet:
    rows = Records(name, "row", "entry")
    for entry in entries:
        rows.add((), _flat(entry))
    return rows.sheet().without_empty()


def _rows(sheet: Sheet) -> Sheet:
    if not sheet.columns:
        raise _no_graph(sheet.name)
    if sheet.names == (ID,) and not is_unique(sheet.columns[ID]):  # a class for each node in turn
        return replace(sheet, columns={"class": sheet.columns[ID]}, kind="nodes")
    return replace(sheet, header=False) if "column 1" in sheet.columns else sheet


def _by_key(name: str, document: Document) -> Sheet:
    """An object with the cells of each column, or with a class, a list or some attributes for each id."""
    kinds = set(map(type, document.values())) - {type(None)}
    if kinds == {dict}:
        return _rows(_table(name, _nested_rows({key: value or {} for key, value in document.items()})))
    ids, title = text_cells(list(document)), file_stem(name)
    if {"class", "classes", "label", "labels", "target"} & set(words(title)):
        title = "class"
    if kinds == {tuple}:
        lists = pc.split_pattern(text_cells([value and value[0] for value in document.values()]), _BETWEEN_ITEMS)
        if names_a_table(list(document)) and len(pc.list_value_length(lists).unique()) == 1 and not lists.null_count:
            return Sheet.of(name, by_name(ids.to_pylist(), (each.values for each in lists)))
        return _keyed(Sheet.of(name, {title: lists}, "entry"), {ID: ids})
    column = text_cells(list(document.values()))
    if not kinds or not kinds <= {str, bool} or (is_unique(column) and not holds_numbers(ids) and len(ids) <= 20):
        raise _no_graph(name)
    title = title if is_unique(column, 0.5 if len(ids) > 20 else 1) or holds_fractions(column) else "class"
    return replace(_keyed(Sheet.of(name, {title: column}, "entry"), {ID: ids}), kind="nodes")


def _nested_rows(document: dict[str, dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Objects in an object: each node's neighbours, each column's cells as pandas writes them, or each node's cells."""
    inner = dict.fromkeys(chain.from_iterable(document.values()))
    if len(inner.keys() & document.keys()) >= len(inner) / 2:
        links = ((key, *link) for key in document for link in document[key].items())
        return ((link if isinstance(link, dict) else {WEIGHT: link}) | {SOURCE: u, TARGET: v} for u, v, link in links)
    is_named = names_a_table(list(document))
    if (is_named or len(document) < len(inner)) and all(len(cells) == len(inner) for cells in document.values()):
        index = "index" if is_named else ID
        return ({index: row} | {column: document[column][row] for column in document} for row in inner)
    return ({ID: key} | cells for key, cells in document.items())


def _node_link(name: str, document: Document, is_jgf: bool) -> Listing:
    nothing = Sheet.of(name, {})
    nodes, links = (
        next((document[key] for key in keys if isinstance(document.get(key), Sheet)), nothing)
        for keys in (_NODE_LISTS, _LINK_LISTS)
    )
    if "adjacency" in document and len(links) and {ID} <= set(nodes.names) & set(links.names):
        with parsing(name, "JSON"):
            sources = nodes.columns[ID].take(links.columns[SOURCE].cast(pa.int64()))
        links = links.without(ID).with_columns({SOURCE: sources, TARGET: links.columns[ID]})
    if len(links) == 2 and "column 4" in links.columns:  # an edge_index
        links = transposed(links, (SOURCE, TARGET))
    ends = (named_ends(links.names) or ("column 1", "column 2"))[:2]
    if len(links) and not set(ends) <= set(links.names):
        raise GraphError(f'The links in {name} do not say which nodes they join. Give each a "source" and a "target".')
    links = _keyed(links, by_name((SOURCE, TARGET), (links.columns.get(end, text_cells([])) for end in ends)), *ends)
    id_key = _id_key(nodes, distinct_values(pa.concat_arrays([links.columns[SOURCE], links.columns[TARGET]])))
    # graphology, which has keys for ids, and the JSON Graph Format are directed unless they say otherwise.
    kind = _flat(document.get("options")).get("type", "mixed" if id_key == "key" else None)
    directed = document.get("directed", is_jgf or kind in ("directed", "mixed")) is True
    own_ids = unique_names([ID, ID])[1] if ID in nodes.columns else "name"
    nodes = _keyed(nodes, {ID: nodes.columns[id_key] if id_key else numbered(0, len(nodes))}, id_key)
    listing = Listing(replace(links, unit="edge"), replace(nodes, unit="node"), directed=directed, anonymous=not id_key)
    return listing if id_key else named_by(listing, own_ids)


def _keyed(sheet: Sheet, keys: dict[str, pa.Array], *replaced: object) -> Sheet:
    rest = sheet.without(*replaced).columns
    return replace(sheet, columns=by_name([*keys, *rest], [*keys.values(), *rest.values()]))


def _id_key(nodes: Sheet, mentioned: pa.Array) -> str | None:
    """The attribute by which links refer to nodes, or None if they give positions in the list, as old d3 files do."""
    keys = [key for key in (ID, "key", "name", "label", "column 1") if key in nodes.columns]
    found = {key: shared_count(mentioned, nodes.columns[key]) for key in keys}
    best = max(found, key=found.__getitem__, default=None)
    return None if best is None or shared_count(mentioned, numbered(0, len(nodes))) > found[best] else best
