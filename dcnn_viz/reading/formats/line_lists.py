"""Small text formats that are not quite tables."""

import re
from collections.abc import Iterator
from dataclasses import replace

import pyarrow as pa

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_EDGES, check_limit
from dcnn_viz.reading.columns import text_array
from dcnn_viz.reading.delimited import WHITESPACE, read_table
from dcnn_viz.reading.heading import rehead
from dcnn_viz.reading.joining import mentioned_ids
from dcnn_viz.reading.listing import ID, SOURCE, TARGET, Listing, Records, prefixed
from dcnn_viz.reading.sheet import Sheet, unique_names

_ATTRIBUTE = re.compile(r"""'([^']*)': (?:'([^']*)'|"([^"]*)"|(?:np\.\w+\()?([^,)}]*))""")


def _lines(name: str, text: str) -> Iterator[tuple[int, str]]:
    check_limit(text.count("\n"), MAX_EDGES, "lines", name)
    numbered = enumerate(text.split("\n"), 1)
    return ((number, line.strip()) for number, line in numbered if line.strip() and not line.startswith("#"))


def read_sif(name: str, text: str) -> Listing:
    """Cytoscape: a node, an interaction and any number of targets. With tabs between them, names may hold spaces."""
    edges, separator = Records(name, "edge", "line"), "\t" if "\t" in text else None
    lone = []
    for number, line in _lines(name, text):
        source, *rest = (cell.strip() for cell in line.split(separator) if cell.strip())
        if not rest:
            lone.append(source)
        for target in rest[1:] or [""] * len(rest):
            edges.add([source, target], {"interaction": rest[0]}, number)
    return _with_lone_nodes(edges.sheet(), lone)


def is_adjacency_list(start: str) -> bool:
    """Whether lines of whole numbers differ in length and each begin with another node."""
    lines = [line for _, line in _lines("", start)][:-1]
    if not all(re.fullmatch(r"\d+:?([ ,]+\d+)*|\d+:?(\t\d+)*", line) for line in lines):
        return False
    rows = [_nodes_on(line) for line in lines]
    return len(set(map(len, rows))) > 3 and len({row[0] for row in rows}) == len(rows)


def _nodes_on(line: str) -> list[str]:
    return re.sub(r",|:(\s|$)", " ", line).split() or [line]


def read_adjacency_list(name: str, text: str) -> Listing:
    """A node and then its neighbours."""
    edges, lone = Records(name, "edge", "line"), []
    for number, line in _lines(name, text):
        source, *targets = _nodes_on(line)
        if not targets:
            lone.append(source)
        for target in targets:
            edges.add([source, target], {}, number)
    return _with_lone_nodes(edges.sheet().noting(f"Read each line of {name} as a node and its neighbours."), lone)


def _with_lone_nodes(edges: Sheet, lone: list[str]) -> Listing:
    ids = mentioned_ids([], edges, (SOURCE, TARGET))
    return Listing(edges, Sheet.of(edges.name, {ID: pa.concat_arrays([ids, text_array(lone)]).unique()}))


def read_networkx_edges(name: str, text: str) -> Listing:
    """What write_edgelist writes: a b {'weight': 2}."""
    edges = Records(name, "edge", "line")
    for number, line in _lines(name, text):
        ends, _, attributes = line.partition(" {")
        if len(ends.split()) != 2:
            raise GraphError(f"{name}, line {number:,}: expected two ids without spaces. Save the edges as CSV.")
        edges.add(ends.split(), {key: "".join(value) for key, *value in _ATTRIBUTE.findall(attributes)}, number)
    return Listing(edges.sheet())


def read_tuples(name: str, text: str) -> Sheet:
    """A list of edges as Python prints it: [(0, 1), (1, 2)]."""
    rows = (re.sub(r"'([^']*)'", r'"\1"', row) for row in re.findall(r"\(([^()]*)\)", text))
    return rehead(read_table(name, "\n".join(rows), ",", unit="pair"), False)


def read_konect(name: str, text: str) -> Listing:
    """The first comment says sym, asym or bip. The columns are two ends, then perhaps a weight and a time."""
    kind = text.lstrip("% \t\n")[:3]
    sheet = rehead(read_table(name, text, None if "," in text[-200:] else WHITESPACE), False)
    edges = _with_keys(sheet, SOURCE, TARGET)
    if kind == "bip":
        sides = {SOURCE: prefixed("left", edges.text(SOURCE)), TARGET: prefixed("right", edges.text(TARGET))}
        edges = edges.with_columns(sides).noting(f'{name} is bipartite, so its ids begin with "left" or "right".')
    return Listing(edges, directed=kind == "asy")


def read_gdf(name: str, text: str) -> Listing:
    """Gephi and GUESS: two CSV tables, with a type after the name of each column."""
    text = re.sub(r"(?m)(^|,)'([^'\"\n]*)'(?=,|$)", r'\1"\2"', text)
    text = re.sub(r"(?im)^ *(?:node|edge)def>.*", lambda line: re.sub(r"(?<=\w) [^,]*", "", line[0]), text)
    node_text, *rest = re.split("(?i)edgedef>", re.sub("(?i)nodedef>", "", text, count=1), maxsplit=1)
    edge_text = "\n" * node_text.count("\n") + (rest[0] if rest else "node1,node2")
    nodes, edges = (rehead(read_table(name, each, ","), True) for each in (node_text, edge_text))
    return Listing(_with_keys(edges, SOURCE, TARGET), _with_keys(nodes, ID))


def _with_keys(sheet: Sheet, *keys: str) -> Sheet:
    """Give the leading columns the names that a Listing needs."""
    if len(sheet.columns) < len(keys):
        raise GraphError(f"{sheet.name} has too few columns for its format. Export it again.")
    names = unique_names([*keys, *sheet.names[len(keys) :]])
    return replace(sheet, columns=dict(zip(names, sheet.columns.values(), strict=True)))
