"""What is classified: nodes, edges or whole graphs.

Every task is a matrix A to diffuse on, features X for its rows, and a readout R that turns rows into examples:

    examples[:, h, :] = R · P^h · X

The rows are the graph's nodes, followed by its edges where those become nodes too.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from scipy import sparse

from dcnn_viz.core.errors import GraphError, require
from dcnn_viz.core.features.columns import Matrix, dense, side_by_side
from dcnn_viz.core.features.structure import KNOWN_LABELS, SPECTRAL, STRUCTURAL, links, structural_values
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.operators import OPERATORS
from dcnn_viz.core.settings import Settings
from dcnn_viz.core.table import Edges, Table
from dcnn_viz.core.wording import listed

NODE_COLUMNS, EDGE_COLUMNS = "node columns", "edge columns"
ROLES = ("degree", "triangles")  # the groups that say what kind of place a node has, on any graph

# Naming millions of edges is slow, so the names outlive a task. They go when their graph does.
_EDGE_ROWS: WeakKeyDictionary[Graph, dict[str, pd.Index]] = WeakKeyDictionary()


class Block(NamedTuple):
    """Neighbouring columns of X that come from one source."""

    source: str  # NODE_COLUMNS, EDGE_COLUMNS or a key of STRUCTURAL
    names: tuple[str, ...]


def available_tasks(graph: Graph) -> tuple[str, ...]:
    """The tasks that the data allows, the default first."""
    allowed = {"graph": graph.members is not None, "node": graph.members is None or graph.nodes.label is not None}
    allowed["edge"] = graph.edges.label is not None
    kinds = tuple(kind for kind, is_allowed in allowed.items() if is_allowed)
    only_edges_have_labels = kinds == ("node", "edge") and not graph.nodes.classes and len(graph.edges.classes) > 1
    return kinds[::-1] if only_edges_have_labels else kinds


def augmented_adjacency(A: sparse.csr_array, edges: Edges) -> sparse.csr_array:
    """A' = [[A, Bᵀ], [B, 0]], with A taken as 0/1 and B the unsigned M × N incidence matrix."""
    rows = np.repeat(np.arange(len(edges), dtype=np.int32), 2)
    B = sparse.csr_array((np.ones(len(rows), bool), (rows, edges.ends.ravel())), (len(edges), edges.node_count))
    # Blocks of flags that are all compressed by row join in a third of the memory.
    blocks = [[A.astype(bool), B.T.tocsr()], [B, sparse.csr_array((len(edges),) * 2, dtype=bool)]]
    return sparse.block_array(blocks, format="csr").astype(float)


@dataclass(frozen=True, eq=False)
class Task:
    graph: Graph
    settings: Settings

    def __post_init__(self) -> None:
        require(self.graph, Graph, "Make one with read_graph, from_networkx or from_arrays.")
        if self.kind == "graph" and self.graph.members is None:
            raise GraphError("Only a collection has whole graphs to classify. Read one with read_collection.")

    def __getstate__(self) -> dict[str, Any]:
        """Leave the caches behind when a task crosses to or from the worker."""
        return {"graph": self.graph, "settings": self.settings}

    def having(self, **settings: Any) -> "Task":
        return Task(self.graph, replace(self.settings, **settings))

    @property
    def kind(self) -> str:
        return self.settings.task or available_tasks(self.graph)[0]

    @property
    def augmented(self) -> bool:
        """Whether edges are nodes too."""
        return self.kind == "edge" or (self.settings.edge_features and bool(self.graph.edges.features))

    @property
    def direction(self) -> str:
        return (self.graph.directed and self.settings.direction) or "along"

    @property
    def adjacency(self) -> sparse.csr_array:
        edges = self.graph.edges
        A = links(edges) if self.direction == "both" else edges.adjacency
        if self.direction == "against":
            A = edges.remember("reversed", A.T.tocsr)
        return (
            edges.remember(("augmented", self.direction), lambda: augmented_adjacency(A, edges))
            if self.augmented
            else A
        )

    @property
    def P(self) -> sparse.csr_array:
        normalization = self.settings.normalization
        key = ("P", normalization, self.direction, self.augmented)
        return self.graph.edges.remember(key, lambda: OPERATORS[normalization].matrix(self.adjacency))

    @property
    def row_count(self) -> int:
        return len(self.graph.nodes) + (len(self.graph.edges) if self.augmented else 0)

    @property
    def row_ids(self) -> pd.Index:
        return self._with_edges("ids", self.graph.nodes.frame.index)

    @property
    def row_names(self) -> pd.Index:
        """What the page calls each row."""
        nodes = self.graph.nodes
        return self.row_ids if nodes.name is None else self._with_edges("names", nodes.display_names)

    def _with_edges(self, key: str, node_names: pd.Index) -> pd.Index:
        if not self.augmented:
            return node_names
        listed = _EDGE_ROWS.setdefault(self.graph, {})
        if key not in listed:
            listed[key] = node_names.append(self._edge_names(node_names))
        return listed[key]

    def _edge_names(self, node_names: pd.Index) -> pd.Index:
        """Like "a – b", with a count on the rows that repeat one."""
        sources, targets = self.graph.edges.ends.T
        names = pd.Series((node_names + (" → " if self.graph.directed else " – "))[sources] + node_names[targets])
        repeat = names.groupby(names, sort=False).cumcount() + names.isin(node_names)
        names[repeat > 0] += " #" + (repeat[repeat > 0] + 1).astype("str")
        return pd.Index(names, dtype="str")

    @property
    def table(self) -> Table:
        """One row for each example, with its label."""
        if self.kind == "graph" and self.graph.members is not None:
            return self.graph.members
        return self.graph.edges if self.kind == "edge" else self.graph.nodes

    @cached_property
    def example_ids(self) -> pd.Index:
        return self.row_ids[len(self.graph.nodes) :] if self.kind == "edge" else self.table.frame.index

    @property
    def example_names(self) -> pd.Index:
        return self.row_names[len(self.graph.nodes) :] if self.kind == "edge" else self.table.display_names

    @cached_property
    def example_of_row(self) -> np.ndarray:
        """The example that each row is or belongs to, or -1."""
        examples = np.full(self.row_count, -1)
        first = len(self.graph.nodes) if self.kind == "edge" else 0
        owners = self.graph.membership if self.kind == "graph" else None
        if owners is None:
            owners = np.arange(len(self.table))
        examples[first : first + len(owners)] = owners
        return examples

    @cached_property
    def readout(self) -> sparse.csr_array:
        """R, examples × rows: it picks one row, or pools the nodes of one graph."""
        rows = np.flatnonzero(self.example_of_row >= 0)
        examples = self.example_of_row[rows]
        share = 1 / np.bincount(examples)[examples] if self.settings.pooling == "mean" else np.ones(len(rows))
        return sparse.csr_array((share, (examples, rows)), (len(self.table), self.row_count))

    @property
    def offered_groups(self) -> tuple[str, ...]:
        """The structural groups that apply. Only nodes can hear the labels of their like."""
        return tuple(group for group in STRUCTURAL if group != KNOWN_LABELS or self.kind == "node")

    @property
    def structure(self) -> tuple[str, ...]:
        """The structural groups that are on: those of the settings, or else what suits the data before validation."""
        has_columns = bool(self.graph.nodes.encoded.names)
        wanted = tuple(group for group in self.settings.structure or () if group in self.offered_groups)
        if self.settings.structure is not None and (wanted or has_columns):
            return wanted
        if self.graph.members is not None:
            return ("degree-bins", "triangles", "size") if self.kind == "graph" else ("degree-bins",)
        if has_columns:
            return () if self.kind == "node" else ("degree-bins",)
        return (*ROLES, SPECTRAL)

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        blocks = [Block(NODE_COLUMNS, self.graph.nodes.encoded.names)]
        blocks += [Block(group, STRUCTURAL[group].names(self.graph)) for group in self.structure]
        if self.augmented:
            blocks.append(Block(EDGE_COLUMNS, tuple(f"edge {name}" for name in self.graph.edges.encoded.names)))
        return tuple(block for block in blocks if block.names)

    @cached_property
    def feature_names(self) -> tuple[str, ...]:
        return tuple(name for block in self.blocks for name in block.names)

    def block_values(self, block: Block) -> Matrix:
        """Raw values, with a row for each node, or for each edge in the case of EDGE_COLUMNS."""
        if block.source in STRUCTURAL:
            return structural_values(self.graph.edges, block.source)
        return (self.graph.edges if block.source == EDGE_COLUMNS else self.graph.nodes).encoded.values

    def pad(self, block: Block, values: Matrix) -> Matrix:
        """Extend a block to every row: node features are 0 on edges, and edge features are 0 on nodes."""
        if not self.augmented:
            return values
        zeros = sparse.csr_array((self.row_count - values.shape[0], values.shape[1]))
        parts = [zeros, sparse.csr_array(values)]
        return sparse.vstack(parts if block.source == EDGE_COLUMNS else parts[::-1], format="csr")

    def stack(self, values: Sequence[Matrix]) -> Matrix:
        """X from one matrix for each block, raw or scaled."""
        return side_by_side([self.pad(block, part) for block, part in zip(self.blocks, values, strict=True)])

    @cached_property
    def X(self) -> Matrix:
        """The raw features, rows × F."""
        return self.stack([self.block_values(block) for block in self.blocks])

    def column(self, feature: int) -> np.ndarray:
        """One column of X, without computing the other blocks."""
        for block in self.blocks:
            if feature < len(block.names):
                return dense(self.pad(block, self.block_values(block)[:, [feature]])).ravel()
            feature -= len(block.names)
        raise IndexError(feature)


def position_of(wanted: object, ids: pd.Index, what: str) -> int:
    try:
        return ids.get_loc(str(wanted))
    except KeyError:
        raise GraphError(f'There is no {what} "{wanted}". Check the spelling: there are {listed(ids)}.') from None
