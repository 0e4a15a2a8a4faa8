"""Generated graphs of any size, written as the CSV files that a visitor would upload."""

from pathlib import Path

import numpy as np
import pandas as pd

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
