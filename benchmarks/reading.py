"""Reading a large edge list: python -m benchmarks.reading"""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

import dcnn_viz as dv
from benchmarks.timing import Row, best_of, print_rows

NODES, EDGES = 100_000, 1_000_000


def measure() -> list[Row]:
    import igraph

    ends = np.random.default_rng(0).integers(NODES, size=(EDGES, 2))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "edges.csv"
        ("user_" + pd.DataFrame(ends, columns=["source", "target"]).astype("str")).to_csv(path, index=False)
        ours = best_of(lambda: dv.read_graph(path).adjacency)
        peer = best_of(lambda: igraph.Graph.DataFrame(pd.read_csv(path), directed=False, use_vids=False))
    return [Row(f"Read a CSV of {EDGES:,} edges with text ids", ours, "pandas + igraph", peer, "4x faster")]


if __name__ == "__main__":
    print_rows(measure())
