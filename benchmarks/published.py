"""The published graphs that the benchmarks measure on. Their own splits are dropped, so that the seed deals thirds."""

from pathlib import Path

import numpy as np
import pandas as pd

import dcnn_viz as dv
from dcnn_viz.core.graph import Graph


def heterophilous(data: Path, name: str) -> Graph:
    """A graph of Platonov and others (2023): chameleon_filtered, minesweeper or tolokers."""
    with np.load(data / f"{name}.npz") as arrays:
        return dv.from_arrays(arrays["edges"], arrays["node_features"], arrays["node_labels"])


def twitch(data: Path, label: str = "mature", features: tuple[str, ...] = ("days", "views", "partner")) -> Graph:
    """Twitch PTBR, of Rozemberczki, Allen and Sarkar (2019)."""
    nodes = pd.read_csv(data / "twitch-ptbr/PTBR_target.csv", index_col="new_id").sort_index()
    ends = pd.read_csv(data / "twitch-ptbr/PTBR_edges.csv").to_numpy()
    return dv.from_arrays(ends, nodes[list(features)].astype(float), nodes[label].astype(int))


def lastfm(real_files: Path) -> Graph:
    folder = real_files / "lastfm-asia"
    return dv.read_graph(folder / "lastfm_asia_edges.csv", folder / "lastfm_asia_target.csv", label="target")
