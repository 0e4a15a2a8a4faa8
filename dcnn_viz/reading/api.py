"""Reading from Python."""

from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypeAlias

import pandas as pd

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.limits import MAX_BYTES
from dcnn_viz.reading.choices import Choices, OptionalColumn
from dcnn_viz.reading.files.file import File
from dcnn_viz.reading.formats.arrays import arrays_listing
from dcnn_viz.reading.formats.networkx_graph import networkx_listing
from dcnn_viz.reading.formats.pandas_arrays import plain_edges, plain_rows
from dcnn_viz.reading.formats.refused import check_layout
from dcnn_viz.reading.importer import Parsed, import_files, interpret
from dcnn_viz.reading.sources import Kind, Source

if TYPE_CHECKING:
    import networkx as nx

PathOrFile: TypeAlias = str | PathLike[str] | IO[bytes]
Files: TypeAlias = PathOrFile | list[PathOrFile] | None


def read_graph(edges: PathOrFile, nodes: Files = None, **choices: Any) -> Graph:
    """Read a graph file or an edge list, and one node table or a list of them. Each is a path or an open binary file.

    Keywords override a guess: source=, target=, weight= (False for none), label=, edge_label=, directed=,
    encoding= and the other fields of `Choices`. `graph.notes` tells what was guessed, merged or left out.
    """
    return import_files(_sources({"edges": edges, "nodes": nodes}, Choices.of(choices))).graph


def read_collection(edges: PathOrFile, nodes: Files = None, graphs: PathOrFile | None = None, **choices: Any) -> Graph:
    """Read many graphs as one: a TU-format zip or folder, or tables with a graph-id column.

    Keywords are those of `read_graph`, with graph_id= and graph_label=.
    """
    sources = _sources({"edges": edges, "nodes": nodes, "graphs": graphs}, Choices.of(choices))
    graph = import_files(sources).graph
    if graph.members is None:
        raise GraphError(
            f"{sources[0].name} holds one graph, not a collection. "
            "Name the column that tells its graphs apart with graph_id=, or use read_graph."
        )
    return graph


def from_networkx(G: "nx.Graph", label: OptionalColumn = None, **choices: Any) -> Graph:
    """Take a NetworkX graph. Its attributes become columns, with the same guesses and keywords as `read_graph`."""
    listing = replace(networkx_listing(G, "The NetworkX graph"), title=str(G.name or "graph"))
    return interpret(Parsed.of(listing, Choices.of(choices | {"label": label}))).graph


def from_arrays(
    edges: Any, X: Any = None, y: Any = None, split: Any = None, directed: bool = False, **choices: Any
) -> Graph:
    """Take a graph whose node i is row i of `X` (dense or sparse), of `y` and of `split`.

    `edges` is 2 × M, M × 2 or a SciPy matrix. A `y` of -1 is no label, unless the rest are 1. `split` has
    "train", "validation" or "test" for each node, or maps those words to masks or node numbers.
    """
    if choices.keys() & {"weight", "weights"}:
        raise GraphError("from_arrays takes weights as the entries of a SciPy matrix. Pass one as the edges.")
    names = X.columns.to_numpy(str) if isinstance(X, pd.DataFrame) else None
    try:
        listing = arrays_listing("from_arrays", plain_edges(edges), *plain_rows(X, y, split), feature_names=names)
    except GraphError:
        raise
    except (TypeError, ValueError) as error:
        raise GraphError(f"from_arrays needs arrays with rows of equal length ({error}).") from error
    return interpret(Parsed.of(replace(listing, title="graph"), Choices.of(choices | {"directed": directed}))).graph


def _sources(files: dict[Kind, Files], choices: Choices) -> list[Source]:
    """A file that comes alone may hold any of the tables."""
    sources = [
        Source(name, data, role, choices)
        for role, given in files.items()
        for file in (given if isinstance(given, list | tuple) else [] if given is None else [given])
        for name, data in _contents(file, role)
    ]
    return sources if len(sources) > 1 else [source._replace(role=None) for source in sources]


def _contents(file: PathOrFile, role: Kind) -> list[tuple[str, bytes]]:
    """The name and bytes of a file, or of each file of an unpacked TU collection."""
    if not isinstance(file, str | PathLike):
        if not hasattr(file, "read"):
            raise GraphError(
                f"{role}= takes a path or an open file, not a {type(file).__name__}. "
                "Save it as CSV first, or use from_networkx or from_arrays."
            )
        name, data = getattr(file, "name", None), file.read(MAX_BYTES + 1)
        return [(Path(name).name if isinstance(name, str) else role, data.encode() if isinstance(data, str) else data)]
    path = Path(file)
    try:
        if path.is_dir() and any(path.glob("*_A.txt")):
            return [content for each in sorted(path.glob("*_*.txt")) for content in _contents(each, role)]
        if path.is_dir():
            check_layout([File(each.name, b"", archive=path.name) for each in (*path.glob("*"), *path.glob("raw/*"))])
        with path.open("rb") as opened:
            return [(path.name, opened.read(MAX_BYTES + 1))]
    except OSError as error:
        raise GraphError(f"{path} cannot be opened: {error.strerror}. Check the path.") from error
