"""Reading from Python."""

from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypeAlias

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.limits import MAX_BYTES
from dcnn_viz.reading.account import Account
from dcnn_viz.reading.choices import Choices, OptionalColumn
from dcnn_viz.reading.formats.networkx_graph import networkx_listing
from dcnn_viz.reading.importer import import_files, import_parts
from dcnn_viz.reading.sources import Source

if TYPE_CHECKING:
    import networkx as nx

File: TypeAlias = str | PathLike[str] | IO[bytes]


def read_graph(edges: File, nodes: File | None = None, **choices: Any) -> Graph:
    """Read a graph file or an edge list, and a node table if there is one. Each is a path or an open binary file.

    Keywords override a guess: source=, target=, weight= (False for none), label=, edge_label=, directed=,
    encoding= and the other fields of `Choices`. `graph.notes` tells what was guessed, merged or left out.
    """
    return import_files(_sources(edges=edges, nodes=nodes), Choices(**choices)).graph


def read_collection(edges: File, nodes: File | None = None, graphs: File | None = None, **choices: Any) -> Graph:
    """Read many graphs as one: a TU-format zip or folder, or tables with a graph-id column.

    Keywords are those of `read_graph`, with graph_id= and graph_label=.
    """
    sources = _sources(edges=edges, nodes=nodes, graphs=graphs)
    graph = import_files(sources, Choices(**choices)).graph
    if graph.members is None:
        raise GraphError(
            f"{sources[0].name} holds one graph, not a collection. "
            "Name the column that tells its graphs apart with graph_id=, or use read_graph."
        )
    return graph


def from_networkx(G: "nx.Graph", label: OptionalColumn = None, **choices: Any) -> Graph:
    """Take a NetworkX graph. Its attributes become columns, with the same guesses and keywords as `read_graph`."""
    listing = networkx_listing(G, "The NetworkX graph")
    graph = import_parts([listing], Choices(label=label, **choices), Account()).graph
    return replace(graph, title=str(G.name or "graph"))


def _sources(**files: File | None) -> list[Source]:
    sources = []
    for role, file in files.items():
        if isinstance(file, str | PathLike):
            sources += _read_path(Path(file))
        elif file is not None:
            name, data = getattr(file, "name", None), file.read(MAX_BYTES + 1)
            sources.append(
                Source(
                    Path(name).name if isinstance(name, str) else role, data.encode() if isinstance(data, str) else data
                )
            )
    return sources


def _read_path(path: Path) -> list[Source]:
    """A file, or the files of an unpacked TU collection."""
    try:
        if path.is_dir() and any(path.glob("*_A.txt")):
            return [source for each in sorted(path.glob("*_*.txt")) for source in _read_path(each)]
        with path.open("rb") as file:
            return [Source(path.name, file.read(MAX_BYTES + 1))]
    except OSError as error:
        raise GraphError(f"{path} cannot be opened: {error.strerror}. Check the path.") from error
