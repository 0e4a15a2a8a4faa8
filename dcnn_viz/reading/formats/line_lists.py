"""Small text formats that are not quite tables."""

import re
from collections.abc import Iterator

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_EDGES, check_limit
from dcnn_viz.reading.files.file import Text
from dcnn_viz.reading.formats.records import Records
from dcnn_viz.reading.tables.columns import prefixed
from dcnn_viz.reading.tables.delimited import Delimited, read_table
from dcnn_viz.reading.tables.header import rehead
from dcnn_viz.reading.tables.listing import SOURCE, TARGET, Listing, with_keys, with_lone_nodes
from dcnn_viz.reading.tables.sheet import Sheet
from dcnn_viz.reading.tables.splitting import WHITESPACE

_ATTRIBUTE = re.compile(r"""'([^']*)': (?:'([^']*)'|"([^"]*)"|(?:np\.\w+\()?([^,)}]*))""")


def _lines(file: Text) -> Iterator[tuple[int, str]]:
    count = file.text.count("\n") + 1
    check_limit(count, MAX_EDGES, "lines", file.name)
    for number, line in enumerate(file.text.split("\n"), 1):
        if not number % 50_000:
            file.progress(number / count)
        if line.strip() and not line.startswith("#"):
            yield number, line.strip()


def read_sif(file: Text) -> Listing:
    """Cytoscape: a node, an interaction and any number of targets. With tabs between them, names may hold spaces."""
    edges, separator = Records(file.name, "edge", "line"), "\t" if "\t" in file.text else None
    for number, line in _lines(file):
        source, *rest = (cell.strip() for cell in line.split(separator) if cell.strip())
        for target in rest[1:] or [""]:
            edges.add([source, target], {"interaction": rest[0]} if rest else {}, number)
    return with_lone_nodes(edges.sheet())


def read_networkx_edges(file: Text) -> Listing:
    """What write_edgelist writes: a b {'weight': 2}."""
    edges = Records(file.name, "edge", "line")
    for number, line in _lines(file):
        start, brace, attributes = line.partition("{")
        start, separator = (start[:-1], start[-1:]) if brace else (start, " ")
        ends = re.split(rf"{re.escape(separator)}(?![^(]*\))", start) if "(" in start else start.split(separator or " ")
        if len(ends) != 2:
            raise GraphError(f"{file.name}, line {number:,}: expected two ids without spaces. Save the edges as CSV.")
        edges.add(ends, {key: "".join(value) for key, *value in _ATTRIBUTE.findall(attributes)}, number)
    return Listing(edges.sheet())


def read_tuples(file: Text) -> Sheet:
    """A list of edges as Python prints it: [(0, 1), (1, 2)], or an array."""
    text = re.sub(r"\{'weight': ([^,}]*)\}", r"\1", file.text)
    is_round = re.match(r"[\s\[]*\(", text)
    rows = "\n".join(re.findall(r"\(([^()]*)\)" if is_round else r"[\[{]([^][{}]*)[]}]", text))
    if re.search(r"[\s,]\.\.\.[\s,]", text):
        raise GraphError(f"{file.name} is a print that leaves out rows with dots. Save the whole array as CSV.")
    return rehead(read_table(Delimited(file.name, rows, "," if "," in rows else WHITESPACE, "pair")), False)


def read_konect(file: Text) -> Listing:
    """The first comment says sym, asym or bip. The columns are two ends, then perhaps a weight and a time."""
    name, text = file.name, file.text
    kind = text.lstrip("% \t\n")[:3]
    sheet = rehead(read_table(Delimited(name, text, None if "," in text[-200:] else WHITESPACE)), False)
    edges = with_keys(sheet, SOURCE, TARGET)
    if kind == "bip":
        sides = {SOURCE: prefixed("left", edges.text(SOURCE)), TARGET: prefixed("right", edges.text(TARGET))}
        edges = edges.with_columns(sides).noting(f'{name} is bipartite, so its ids begin with "left" or "right".')
    return Listing(edges, directed=kind == "asy")
