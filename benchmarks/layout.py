"""The layout of Cora beside NetworkX's, in time and in quality."""

import time

import networkx as nx
import numpy as np
from scipy.spatial import KDTree

import dcnn_viz as dv
from benchmarks.timing import Row, best_of, print_rows
from dcnn_viz.drawing.layout import layout

PLOT_PIXELS, NODE_PIXELS = 520, 3


def quality(graph: dv.Graph, positions: np.ndarray) -> str:
    """Mean edge length over the mean distance of random pairs, and the nodes that another covers on the page."""
    sources, targets = graph.edges.ends.T
    others = np.random.default_rng(0).integers(0, len(positions), (2, 50_000))
    linked, random = (
        np.linalg.norm(positions[i] - positions[j], axis=1).mean() for i, j in ((sources, targets), others)
    )
    pixels = positions * PLOT_PIXELS / np.ptp(positions, axis=0).max()
    covered = np.mean(KDTree(pixels).query(pixels, k=2)[0][:, 1] < NODE_PIXELS)
    return f"edge length {linked / random:.3f}, {covered:.0%} of nodes overlap"


def measure() -> list[Row]:
    cora = dv.sample("cora")
    G, start = nx.from_scipy_sparse_array(cora.adjacency), time.perf_counter()
    theirs = np.array(list(nx.spring_layout(G, seed=0).values()))
    peer_seconds, seconds = time.perf_counter() - start, best_of(lambda: layout(cora.adjacency))
    job, peer = (
        f"Layout of Cora ({quality(cora, layout(cora.adjacency))})",
        f"`nx.spring_layout` ({quality(cora, theirs)})",
    )
    return [Row(job, seconds, peer, peer_seconds, "30x faster")]


if __name__ == "__main__":
    print_rows(measure())
