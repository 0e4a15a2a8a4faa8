"""The graphs that ship with the app. Each is a folder of plain files, read like any upload."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.paths import SAMPLE_FOLDER
from dcnn_viz.reading.importer import import_files
from dcnn_viz.reading.sources import Source


class Sample(NamedTuple):
    title: str
    look_for: str
    credit: str = ""
    normalization: str = "random-walk"
    task: str | None = None  # None leaves the graph's default task
    node: str | None = None  # the one that opens selected
    feature: str | None = None


SAMPLES = {
    "worked-example": Sample(
        "Worked example",
        "Five nodes and two features: small enough to check every number by hand.",
        normalization="degree-plus-one",
    ),
    "karate": Sample(
        "Karate club",
        "A club that split in two. Walks from nodes 0 and 33, its two leaders, favour their own sides.",
        "W. W. Zachary, An Information Flow Model for Conflict and Fission in Small Groups (1977).",
    ),
    "cora-ml": Sample(
        "Cora-ML (real words)",
        "2,995 papers on machine learning. Paper 116553 never says “genetic”, but five of its six neighbours do.",
        "A. McCallum, K. Nigam, J. Rennie and K. Seymore (2000), extracted by A. Bojchevski and S. Günnemann (2018).",
        node="116553",
        feature="genetic",
    ),
    "cora": Sample(
        "Cora citations",
        "2,708 papers in 7 subjects. The words of the papers nearby help to tell a paper's subject.",
        "A. McCallum, K. Nigam, J. Rennie and K. Seymore (2000), as prepared by P. Sen and others (2008).",
    ),
    "path": Sample("Path", "Heat starts at one end and gets one node further with each hop.", node="0"),
    "grid": Sample(
        "Grid", "Heat spreads from the centre as a diamond, on alternate squares like a chessboard.", node="d4"
    ),
    "barbell": Sample("Barbell", "Heat fills its own clique at once, and only trickles over the bridge.", node="0"),
    "bipartite": Sample(
        "Bipartite", "Every edge crosses sides, so heat swings from side to side and never settles.", node="0"
    ),
    "communities": Sample(
        "Planted communities", "There are no features: the network has to tell the groups from the edges alone."
    ),
    "opposites": Sample(
        "Opposites attract", "Neighbours mostly differ in class, so hop 1 has to count the opposite way to hop 2."
    ),
    "relations": Sample(
        "Relations (edges)",
        "The edges have the classes. They follow from the hours spent together and the ambition of both ends.",
        task="edge",
    ),
    "mutag": Sample(
        "MUTAG (molecules)",
        "188 molecules, each classified as a whole: does it cause mutations in a bacterium?",
        "A. K. Debnath and others (1991), as graphs by N. Kriege and P. Mutzel (2012).",
    ),
}

TEMPLATES = {
    "edges.csv": b"source,target,weight\na,b,1\na,c,2\nb,c,1\nc,d,1\nd,e,3\nd,f,1\ne,f,2\n",
    "nodes.csv": (
        b"id,class,age,team\na,red,34,sales\nb,red,28,design\nc,,45,sales\n"
        b"d,blue,52,design\ne,blue,39,sales\nf,,23,design\n"
    ),
}


def sample(name: str) -> Graph:
    """One of SAMPLES."""
    if name not in list(SAMPLES):
        raise GraphError(f'There is no sample "{name}". Choose one of {", ".join(SAMPLES)}.')
    return _read(name)


@cache
def _read(name: str) -> Graph:
    paths = sorted(path for path in (SAMPLE_FOLDER / name).iterdir() if path.suffix in (".csv", ".npz", ".parquet"))
    graph = import_files([Source(path.name, path.read_bytes()) for path in paths]).graph
    return replace(graph, title=SAMPLES[name].title)
