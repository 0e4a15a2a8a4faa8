"""The immutable graph that everything else reads."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from scipy import sparse

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_EDGES, MAX_NODES, check_limit
from dcnn_viz.core.table import Edges, Table

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Graph:
    """A node table and an edge table. A collection is one graph of many parts, with a table of its members."""

    nodes: Table
    edges: Edges
    members: Table | None = None
    membership: np.ndarray | None = None  # each node's row in `members`
    positions: np.ndarray | None = None  # N × 2, once an edit or a saved file has fixed them
    title: str = "graph"
    notes: tuple[str, ...] = ()  # what the import guessed, merged or left out

    def __post_init__(self) -> None:
        check_limit(len(self.nodes), MAX_NODES, "nodes")
        check_limit(len(self.edges), MAX_EDGES, "edges")

    def __repr__(self) -> str:
        return f"<Graph {self.title!r}: {len(self.nodes):,} nodes, {self.edge_count:,} edges>"

    @classmethod
    def empty(cls) -> "Graph":
        return cls(
            nodes=Table(frame=pd.DataFrame(index=pd.Index([], dtype="str"))),
            edges=Edges(frame=pd.DataFrame(), ends=np.empty((0, 2)), node_count=0),
            title="My graph",
        )

    @property
    def node_ids(self) -> list[str]:
        return self.nodes.frame.index.tolist()

    @property
    def labels(self) -> list[str | None]:
        names = [*self.nodes.classes, None]
        return [names[code] for code in self.nodes.class_codes]

    @property
    def adjacency(self) -> sparse.csr_array:
        return self.edges.adjacency

    @property
    def directed(self) -> bool:
        return self.edges.directed

    @property
    def edge_count(self) -> int:
        """Edges once repeats are merged."""
        A = self.adjacency
        loops = self.edges.remember("loops", lambda: int(np.count_nonzero(A.diagonal())))
        return A.nnz if self.directed else (A.nnz + loops) // 2

    @property
    def tables(self) -> tuple[Table, ...]:
        return (self.nodes, self.edges) if self.members is None else (self.nodes, self.edges, self.members)

    @property
    def fingerprint(self) -> str:
        """Equal for graphs that train alike: positions, title and notes do not count."""
        return "".join(table.fingerprint for table in self.tables)

    def row_of(self, node_id: str) -> int:
        try:
            return self.nodes.frame.index.get_loc(str(node_id))
        except KeyError:
            raise GraphError(f'The graph has no node "{node_id}". Check the spelling of its id.') from None

    def to_networkx(self) -> "nx.Graph":
        """Every edge row and column is kept, so a graph with repeated rows becomes a multigraph."""
        import networkx as nx

        ends = self.edges.ends
        repeats = len(np.unique(ends, axis=0) if self.directed else np.unique(self.edges.pairs)) < len(ends)
        kinds = (nx.MultiGraph, nx.MultiDiGraph) if repeats else (nx.Graph, nx.DiGraph)
        G = kinds[self.directed]()
        ids = self.node_ids
        G.add_nodes_from(zip(ids, _attributes(self.nodes.cells()), strict=True))
        columns = self.edges.cells()
        if self.edges.weight not in (None, "weight"):
            columns = columns.rename(columns={"weight": "weight (unused)", self.edges.weight: "weight"})
        G.add_edges_from((ids[u], ids[v], row) for (u, v), row in zip(ends.tolist(), _attributes(columns), strict=True))
        return G


def _attributes(frame: pd.DataFrame) -> list[dict[str, object]]:
    """One dict for each row, without its gaps."""
    names = frame.columns.tolist()
    rows = frame.to_numpy(dtype=object).tolist()
    return [{name: value for name, value in zip(names, row, strict=True) if value == value} for row in rows]
