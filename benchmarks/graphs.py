"""Generated graphs of any size, in memory or as the CSV files that a visitor would upload."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from dcnn_viz.core.features.columns import Features
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.table import Edges, Table

CLASSES = 5


def ends_of(shape: str, nodes: int) -> np.ndarray:
    rows = np.arange(nodes)
    if shape == "star":
        return np.column_stack([np.zeros(nodes - 1, int), rows[1:]])
    if shape == "path":
        return np.column_stack([rows[:-1], rows[1:]])
    if shape == "parts":
        return np.column_stack([rows[:-1], rows[1:]])[rows[1:] % 6 > 0]
    # Ten edges for each node, four in five of them inside a class.
    random = np.random.default_rng(0)
    sources = np.tile(rows, 10 if nodes > 20 else 1)
    alike = (sources + CLASSES * random.integers(1, nodes // CLASSES + 1, len(sources))) % nodes
    others = random.integers(0, nodes, len(sources))
    return np.column_stack([sources, np.where((random.random(len(sources)) < 0.8) & (alike != sources), alike, others)])


def write_graph(folder: Path, shape: str, nodes: int) -> tuple[Path, Path]:
    features = 0 if shape == "featureless" else 8
    ids = pd.Index([f"n{row}" for row in range(nodes)])
    classes, ends = np.arange(nodes) % CLASSES, ends_of(shape, nodes)
    noise = np.random.default_rng(1).normal(size=(features, nodes))
    columns = {f"x{f}": (noise[f] + (classes == f % CLASSES)).round(2) for f in range(features)}
    paths = folder / f"{shape}-{nodes}-edges.csv", folder / f"{shape}-{nodes}-nodes.csv"
    pd.DataFrame({"source": ids[ends[:, 0]], "target": ids[ends[:, 1]]}).to_csv(paths[0], index=False)
    pd.DataFrame({"id": ids, "class": np.array(list("ABCDE"))[classes], **columns}).to_csv(paths[1], index=False)
    return paths


def generated(
    nodes: int,
    edges: int = 0,
    features: int = 8,
    words: int = 0,
    classes: int = CLASSES,
    task: str = "node",
    directed: bool = False,
) -> Graph:
    """In memory, with ten edges for each node by default. A collection's graphs have 40 nodes each."""
    random, edges = np.random.default_rng(0), edges or 10 * nodes
    sources, others = random.integers(0, nodes, (2, edges))
    alike = others // classes * classes + sources % classes
    targets = sources // 40 * 40 + others % 40 if task == "graph" else np.where(np.arange(edges) % 5, alike, others)

    def table(name: str, count: int, **columns: np.ndarray) -> dict[str, Any]:
        frame = pd.DataFrame(columns, pd.RangeIndex(count) if name == "edge" else pd.RangeIndex(count).astype("str"))
        if name == task:
            frame["class"] = pd.Index(range(classes)).astype("str")[np.arange(count) % classes]
        return {"frame": frame, "label": "class" if name == task else None}

    columns = {f"x{f}": random.normal(np.arange(nodes) % classes == f % classes) for f in range(features)}
    names = tuple(f"word{word}" for word in range(words))
    bags = Features(names, sparse.random_array((nodes, words), density=0.01, rng=0).tocsr().sign()) if words else None
    return Graph(
        nodes=Table(**table("node", nodes, **columns), features=(*columns, *names), sparse=bags),
        edges=Edges(**table("edge", edges), ends=np.c_[sources, targets], node_count=nodes, directed=directed),
        members=Table(**table("graph", nodes // 40)) if task == "graph" else None,
        membership=np.arange(nodes) // 40 if task == "graph" else None,
    )
