"""Seeded graphs with something to learn."""

from dataclasses import replace

import numpy as np
import pandas as pd

from dcnn_viz.core.graph import Graph
from dcnn_viz.core.table import Edges, Table
from tests.graphs import random_graph, with_words


def labelled(ends, classes, **columns):
    """Nodes are named by their row, and every further column is a feature."""
    ends = np.asarray(ends).reshape(-1, 2)
    frame = pd.DataFrame({"class": pd.array(classes, "str"), **columns}).rename(index=str)
    return Graph(
        nodes=Table(frame=frame, label="class", features=tuple(columns)),
        edges=Edges(frame=pd.DataFrame(index=range(len(ends))), ends=ends, node_count=len(frame)),
    )


def planted(nodes=150, inside=0.9, signal=None, shift=0):
    """Three classes. A share `inside` of the edges lead `shift` classes on, and the rest lead anywhere.

    With a `signal`, three features show the class through noise of deviation 1.
    """
    random = np.random.default_rng(0)
    classes = np.arange(nodes) % 3
    sources = random.integers(nodes, size=4 * nodes)
    aimed = 3 * random.integers(nodes // 3, size=len(sources)) + (classes[sources] + shift) % 3
    targets = np.where(random.random(len(sources)) < inside, aimed, random.integers(nodes, size=len(sources)))
    columns = {} if signal is None else {f"x{c}": signal * (classes == c) + random.normal(size=nodes) for c in range(3)}
    return labelled(np.column_stack([sources, targets]), np.array(list("abc"))[classes], **columns)


def lopsided(nodes=1500, share=0.08, signal=2):
    """A rare class that one feature shows through noise, on edges that say nothing."""
    random = np.random.default_rng(0)
    is_rare = random.random(nodes) < share
    ends = random.integers(nodes, size=(2 * nodes, 2))
    return labelled(ends, np.where(is_rare, "rare", "usual"), x=signal * is_rare + random.normal(size=nodes))


def read_anew(graph):
    """The same content with no identity in common, as if from another file."""
    nodes, edges = (replace(table, identities=[]) for table in (graph.nodes, graph.edges))
    return replace(graph, nodes=nodes, edges=edges, members=graph.members and replace(graph.members, identities=[]))


def rings_and_paths(count=60):
    """A collection whose classes differ in shape alone."""
    sizes = np.random.default_rng(0).integers(4, 9, count)
    ends = [
        (first + step, first + (step + 1) % size)
        for member, (first, size) in enumerate(zip(np.cumsum(sizes) - sizes, sizes, strict=True))
        for step in range(size - member % 2)
    ]
    graph = labelled(ends, [None] * sizes.sum())
    shapes = pd.DataFrame({"shape": pd.array(np.resize(["ring", "path"], count), "str")}).rename(index="g{}".format)
    return replace(
        graph,
        nodes=replace(graph.nodes, label=None),
        members=Table(frame=shapes, label="shape"),
        membership=np.repeat(np.arange(count), sizes),
    )


def with_columns(graph, **columns):
    return replace(graph, nodes=replace(graph.nodes, frame=graph.nodes.frame.assign(**columns)))


# One of each way in which a graph becomes examples, as a graph and its settings.
CASES = {
    "directed": (random_graph(1, 40, 60, directed=True), {}),
    "symmetric": (random_graph(2, 40, 60), {"normalization": "symmetric", "hops": 3}),
    "paper": (random_graph(3, 40, 60), {"recipe": "paper", "normalization": "degree-plus-one"}),
    "no hops": (random_graph(4), {"hops": 0}),
    "structure": (planted(60), {}),
    "known labels": (planted(60, signal=1), {"structure": ("spectral", "known-labels"), "hops": 3}),
    "against": (random_graph(7, 40, 60, directed=True), {"direction": "against", "structure": ("known-labels",)}),
    "words": (with_words(random_graph(8, 60, 90), 80), {}),
    "known labels and edges": (random_graph(9, 40, 60), {"edge_features": True, "structure": ("known-labels",)}),
    "edge features": (random_graph(5, 40, 60), {"edge_features": True}),
    "edges": (random_graph(6, 20, 60), {"task": "edge"}),
    "graphs": (rings_and_paths(), {}),
    "summed graphs": (rings_and_paths(), {"pooling": "sum"}),
}
