"""Reading from Python."""

from pathlib import Path
from typing import Any

from dcnn_viz.core.graph import Graph
from dcnn_viz.reading.choices import Choices
from dcnn_viz.reading.importer import import_files
from dcnn_viz.reading.sources import Source


def read_graph(edges: str | Path, nodes: str | Path | None = None, **choices: Any) -> Graph:
    paths = [Path(each) for each in (edges, nodes) if each is not None]
    return import_files([Source(path.name, path.read_bytes()) for path in paths], Choices(**choices)).graph


read_collection = read_graph
