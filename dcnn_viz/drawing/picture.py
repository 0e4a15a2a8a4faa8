"""Which nodes and edges of a graph are drawn, and where."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csgraph

from dcnn_viz.core.features.structure import links
from dcnn_viz.core.graph import Graph
from dcnn_viz.drawing.layout import layout

WHOLE_UP_TO = 50_000  # nodes; a larger graph is drawn as a neighbourhood
NEIGHBOURHOOD = 500
MOST_LINES = 120_000
MOST_EDGE_ITEMS = 40_000  # lines that have colours of their own
MOST_INK = 3000  # the length of all lines, in widths of the picture; more would only make it an even grey


@dataclass(frozen=True, eq=False)
class Picture:
    graph: Graph
    rows: np.ndarray  # the drawn nodes, in ascending order
    positions: np.ndarray
    every_row: bool  # whether rows that repeat an edge get lines of their own

    @cached_property
    def place_of_row(self) -> np.ndarray:
        """Each node's place in `rows`, or -1."""
        places = np.full(len(self.graph.nodes), -1, np.int32)
        places[self.rows] = np.arange(len(self.rows))
        return places

    @cached_property
    def edges_inside(self) -> np.ndarray:
        drawn = self.place_of_row >= 0
        sources, targets = self.graph.edges.ends.T
        candidates = np.flatnonzero(drawn[sources])
        inside = candidates[drawn[targets[candidates]]]
        if self.every_row:
            return inside
        ends = self.graph.edges.ends[inside].astype(np.int64)
        ends = ends if self.graph.directed else np.sort(ends, axis=1)
        return inside[np.sort(np.unique(ends[:, 0] * len(drawn) + ends[:, 1], return_index=True)[1])]

    @cached_property
    def edge_rows(self) -> np.ndarray:
        """The drawn edges: all between drawn nodes, or an even sample where they would only be ink."""
        inside = self.edges_inside
        room = MOST_EDGE_ITEMS if self.every_row else self._room_for_lines()
        return inside[np.linspace(0, len(inside) - 1, min(len(inside), room)).round().astype(int)]

    def _room_for_lines(self) -> int:
        if len(self.edges_inside) <= MOST_INK:
            return MOST_INK
        some = self.edges_inside[:: len(self.edges_inside) // MOST_INK]
        sources, targets = self.positions[self.place_of_row[self.graph.edges.ends[some].T]]
        length = np.linalg.norm(sources - targets, axis=1).mean() / (np.ptp(self.positions, axis=0).max() or 1)
        # In round thousands, so that moving a node does not deal another sample.
        return int(round(MOST_INK / max(length, MOST_INK / MOST_LINES), -3))

    @property
    def is_thinned(self) -> bool:
        return len(self.edge_rows) < len(self.edges_inside)

    @property
    def ends(self) -> np.ndarray:
        return self.place_of_row[self.graph.edges.ends[self.edge_rows]]

    @property
    def weights(self) -> np.ndarray:
        """The entry of A behind each drawn edge."""
        sources, targets = self.graph.edges.ends[self.edge_rows].T
        return self.graph.adjacency[sources, targets] if len(sources) else np.empty(0)

    @property
    def bends(self) -> np.ndarray:
        """How far each line bows to the side, so that lines between the same two nodes stay apart."""
        ends = self.ends
        pairs = pd.Series(ends.min(axis=1).astype(np.int64) * len(self.rows) + ends.max(axis=1))
        groups = pairs.groupby(pairs)
        lane = groups.cumcount() - (groups.transform("size") - 1) / 2
        return lane.to_numpy() * np.where(ends[:, 0] <= ends[:, 1], 1, -1)

    def own_edges(self, node: int) -> np.ndarray:
        """The ends of all of a node's edges, thinned out or not, as places in `rows`."""
        neighbours = self.place_of_row[links(self.graph.edges)[[node]].indices]
        return np.column_stack([np.full(len(neighbours), self.place_of_row[node]), neighbours])[neighbours >= 0]

    def shortest_ways(self, node: int, is_wanted: np.ndarray) -> np.ndarray:
        """For each wanted place in `rows`, the last edge of a shortest way to it from `node`, nearest first."""
        order, before = csgraph.breadth_first_order(links(self.graph.edges), node)
        ends = self.place_of_row[np.column_stack([before[order[1:]], order[1:]])]
        return ends[(ends >= 0).all(axis=1) & is_wanted[ends[:, 1]]]

    @cached_property
    def items(self) -> np.ndarray:
        """The task's rows that are drawn: the nodes, then the edges if they are rows too."""
        return np.concatenate([self.rows, len(self.graph.nodes) + self.edge_rows]) if self.every_row else self.rows

    def pinned(self) -> Graph:
        """The graph with these positions fixed, so that an edit moves nothing."""
        graph = self.graph
        keep_others = graph.members is not None and graph.positions is not None
        positions = np.array(graph.positions) if keep_others else np.full((len(graph.nodes), 2), np.nan)
        positions[self.rows] = self.positions
        return replace(graph, positions=positions)


def is_drawn_whole(graph: Graph) -> bool:
    return graph.members is None and len(graph.nodes) <= WHOLE_UP_TO


def picture_of(graph: Graph, centre: int = 0, every_row: bool = False) -> Picture:
    """The whole graph, the member of a collection that holds node `centre`, or else that node's neighbourhood."""
    rows = np.arange(len(graph.nodes))
    if graph.membership is not None and len(rows):
        rows = np.flatnonzero(graph.membership == graph.membership[centre])
    placed = rows[:0] if graph.positions is None else rows[np.isfinite(graph.positions[rows, 0])]
    if len(rows) > WHOLE_UP_TO:
        rows = placed if centre in placed and len(placed) <= WHOLE_UP_TO else _neighbourhood(graph, centre)
    if graph.positions is not None and np.isfinite(graph.positions[rows]).all():
        positions = graph.positions[rows]
    elif is_drawn_whole(graph):
        positions = graph.edges.remember("layout", lambda: layout(graph.adjacency))
    else:
        positions = layout(graph.adjacency[rows][:, rows])
    return Picture(graph, rows, positions, every_row)


def _neighbourhood(graph: Graph, centre: int) -> np.ndarray:
    """The nodes fewest hops from `centre`, whichever way the edges point."""
    A = links(graph.edges)
    found, queue = {centre}, [centre]
    for node in queue:
        for neighbour in A.indices[A.indptr[node] : A.indptr[node + 1]][: 2 * NEIGHBOURHOOD].tolist():
            if neighbour not in found and len(found) < NEIGHBOURHOOD:
                found.add(neighbour)
                queue.append(neighbour)
    return np.sort(queue)
