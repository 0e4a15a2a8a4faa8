"""Graphs that NetworkX holds."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from dcnn_viz.core.errors import GraphError, require
from dcnn_viz.reading.formats.records import Records
from dcnn_viz.reading.tables.listing import Listing

if TYPE_CHECKING:
    import networkx as nx


def networkx_listing(G: "nx.Graph", name: str) -> Listing:
    import networkx as nx

    require(G, nx.Graph, "Make one with NetworkX, or use read_graph.")
    if len(set(map(str, G))) < len(G):
        raise GraphError(f'{name} has nodes that are equal as text, such as 1 and "1". Relabel one of each pair.')
    nodes, edges = Records(name, "node"), Records(name, "edge")
    for node, attributes in G.nodes(data=True):
        nodes.add([str(node)], _flat(attributes))
    for source, target, attributes in G.edges(data=True):
        edges.add([str(source), str(target)], _flat(attributes))
    return Listing(edges.sheet(), nodes.sheet(), directed=G.is_directed())


def _flat(attributes: Mapping[str, object]) -> dict[str, object]:
    """Nested attributes, such as Gephi's viz, only say how to draw."""
    return {str(key): value for key, value in attributes.items() if not isinstance(value, dict)}
