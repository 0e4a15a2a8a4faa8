"""GML, parsed by NetworkX."""

import re
from dataclasses import replace

from dcnn_viz.core.limits import MAX_EDGES, MAX_NODES, check_limit
from dcnn_viz.reading.formats.networkx_graph import networkx_listing
from dcnn_viz.reading.listing import Listing, named_by
from dcnn_viz.reading.sources import parsing

# Each alternative after the first is something that igraph writes and NetworkX refuses. The first skips strings.
_DIALECT = re.compile(r'"[^"]*"|(?<=\s)(?:(?P<whole>-?\d+)(?P<exponent>[eE][-+]?\d+)|(?P<word>NaN|[-+]?Inf))(?=\s)')


def read_gml(name: str, text: str) -> Listing:
    import networkx as nx

    check_limit(len(re.findall(r"\bnode\s*\[", text)), MAX_NODES, "nodes", name)
    check_limit(len(re.findall(r"\bedge\s*\[", text)), MAX_EDGES, "edges", name)
    directed = re.search(r"\bdirected\s+1\b", re.split(r"\bedge\s*\[", text, maxsplit=1)[0]) is not None
    # As a directed multigraph, every edge is kept as it was listed. Otherwise NetworkX refuses repeats.
    text = re.sub(r"\bgraph\s*\[", r"\g<0> directed 1 multigraph 1 ", _DIALECT.sub(_standard, text), count=1)
    with parsing(name, "GML"):
        G = nx.parse_gml(text, label=None)
    return named_by(replace(networkx_listing(G, name), directed=directed), "label")


def _standard(match: re.Match[str]) -> str:
    if match["whole"]:
        return f"{match['whole']}.0{match['exponent']}"
    return match[0].upper() if match["word"] else match[0].replace("\n", " ")
