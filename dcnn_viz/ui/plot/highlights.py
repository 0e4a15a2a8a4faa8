"""What stands out on the plot besides its colours: lit edges, lines that are always drawn, and what to zoom to."""

import numpy as np

from dcnn_viz.figures.paints import Shades
from dcnn_viz.ui.state.scene import Scene

MOST_LINES = 3000  # that are drawn apart from the plain edges
LINES_OVER_A_CLOUD = 100


def lit_edges(scene: Scene, steps: frozenset[tuple[int, int]]) -> list[int]:
    """The drawn edges that these pairs of rows step along."""
    picture, graph = scene.picture, scene.session.graph
    if not steps:
        return []
    sources, targets = graph.edges.ends[picture.edge_rows].T
    lit = np.zeros(len(sources), bool)
    for start, end in steps:
        lit |= ((sources == start) & (targets == end)) | (picture.edge_rows == max(start, end) - len(graph.nodes))
        if not graph.directed:
            lit |= (sources == end) & (targets == start)
    return np.flatnonzero(lit).tolist()


def kept_lines(scene: Scene, is_arranged: bool, reach: Shades | None) -> np.ndarray:
    """The ends of the edges that show even where others do not: the ways into `reach`, or the selected node's."""
    picture = scene.picture
    if reach is not None:
        return picture.shortest_ways(scene.node_row, reach.frames[-1, : len(picture.rows)] != 0)[:MOST_LINES]
    if is_arranged or picture.is_thinned:
        return picture.own_edges(scene.node_row)[: LINES_OVER_A_CLOUD if is_arranged else MOST_LINES]
    return np.empty(0)


def outermost(scene: Scene, reach: Shades | None) -> list[int]:
    """The nodes in reach that lie furthest to each side. A view that holds them holds all."""
    inside = np.flatnonzero(reach.frames[-1, : len(scene.picture.rows)]) if reach else np.empty(0, int)
    if not len(inside):
        return []
    positions = scene.picture.positions[inside]
    return inside[[*positions.argmin(axis=0), *positions.argmax(axis=0)]].tolist()
