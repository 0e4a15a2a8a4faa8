"""From a task to what enters the network: scale X, diffuse it, read out the examples, and scale those."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from dcnn_viz.core.diffusion import diffuse
from dcnn_viz.core.features.columns import Matrix, dense
from dcnn_viz.core.features.structure import KNOWN_LABELS, SPECTRAL
from dcnn_viz.core.tasks import EDGE_COLUMNS, NODE_COLUMNS, Block, Task
from dcnn_viz.learning.model.alignment import aligned_features
from dcnn_viz.learning.model.known_labels import KnownLabels
from dcnn_viz.learning.model.scaling import FeatureScaling, Scaling


@dataclass(frozen=True, eq=False, kw_only=True)
class Preparation:
    """What training settles about its inputs. It holds when the graph is edited, or gives way to another."""

    task: Task  # as trained, with its structure and direction settled. It names the columns.
    features: FeatureScaling  # (F,), before diffusion
    examples: Scaling  # (H+1, F), after it
    # The groups that are tied to the graph, where they are in use, with a row for each node.
    axes: np.ndarray | None = None
    known: KnownLabels | None = None

    def columns_of(self, source: str) -> slice:
        """Where a block lies among the features. The slice is empty for one that is not in use."""
        start = 0
        for block in self.task.blocks:
            if block.source == source:
                return slice(start, start + len(block.names))
            start += len(block.names)
        return slice(start, start)


@dataclass(frozen=True, eq=False)
class Inputs:
    task: Task
    preparation: Preparation

    def by_hop(self) -> Iterator[Matrix]:
        """The network's input for one hop after another, each examples × F, and sparse while that pays."""
        by_block = [self._diffused(block) for block in self.preparation.task.blocks]
        for parts in zip(*by_block, strict=True):
            yield joined(parts)

    def _diffused(self, block: Block) -> Iterator[Matrix]:
        preparation, columns = self.preparation, self.preparation.columns_of(block.source)
        X: Matrix | KnownLabels | None = preparation.known
        if X is None or block.source != KNOWN_LABELS:
            X = preparation.features.of(columns).apply(self._raw[block.source])
        for hop, values in enumerate(diffused_examples(self.task, block, X)):
            yield preparation.examples.of((hop, columns)).apply(values)

    def kernel(self, example: int) -> np.ndarray:
        """How strongly one example hears each row after each hop, (H+1, rows)."""
        start = self.task.readout[[example]].toarray().ravel()
        return np.stack(list(diffuse(self.task.P.T, start, self.task.settings.hops)))

    def rows(self, rows: np.ndarray, heard_by: int) -> tuple[Matrix, Matrix]:
        """Some rows of X as one example hears them, raw and scaled, at a cost that does not grow with the graph."""
        raw, scaled, known = [], [], self.preparation.known
        node_count = len(self.task.graph.nodes)
        for block in self.preparation.task.blocks:
            are_edges = block.source == EDGE_COLUMNS
            inside = np.flatnonzero((rows >= node_count) == are_edges)
            own = rows[inside] - are_edges * node_count
            if known and block.source == KNOWN_LABELS:
                values = known.values(known.folds[heard_by], own)
            else:
                values = self._raw[block.source][own]
            padding = sparse.csr_array((np.ones(len(own)), (inside, np.arange(len(own)))), (len(rows), len(own)))
            raw.append(padding @ values)
            scaled.append(
                padding @ self.preparation.features.of(self.preparation.columns_of(block.source)).apply(values)
            )
        return joined(raw), joined(scaled)

    @cached_property
    def _raw(self) -> dict[str, Matrix]:
        """The values of each block but the known labels, in the columns that were trained on."""
        graph, trained = self.task.graph, self.preparation.task.graph

        def values(block: Block) -> Matrix:
            if block.source == NODE_COLUMNS:
                return aligned_features(graph.nodes, trained.nodes)
            if block.source == EDGE_COLUMNS:
                return aligned_features(graph.edges, trained.edges)
            axes = self.preparation.axes
            return axes if axes is not None and block.source == SPECTRAL else self.task.block_values(block)

        return {block.source: values(block) for block in self.preparation.task.blocks if block.source != KNOWN_LABELS}


def diffused_examples(task: Task, block: Block, values: Matrix | KnownLabels) -> Iterator[Matrix]:
    """R · P^h · values for each hop, in float32."""
    P, hops = task.P, task.settings.hops
    P = sparse.csr_array((P.data.astype(np.float32), P.indices, P.indptr), P.shape)  # astype would sort the indices
    if isinstance(values, KnownLabels):
        by_hop = iter(values.diffused(P, hops))
    else:
        by_hop = diffuse(P, task.pad(block, values).astype(np.float32, copy=False), hops)
    if task.kind == "node" and not task.augmented:
        return by_hop
    return map(task.readout.astype(np.float32).__matmul__, by_hop)


def gather(by_hop: Sequence[Matrix], rows: np.ndarray) -> np.ndarray:
    """Some examples as one array of shape (rows, H+1, F)."""
    examples = np.empty((len(rows), len(by_hop), by_hop[0].shape[1]), np.float32)
    for hop, values in enumerate(by_hop):
        examples[:, hop] = dense(values[rows])
    return examples


def joined(parts: Sequence[Matrix]) -> Matrix:
    """Side by side, keeping float32. Sparse only if most columns are."""
    if len(parts) == 1:
        return parts[0]
    if 2 * sum(part.shape[1] for part in parts if isinstance(part, np.ndarray)) > sum(part.shape[1] for part in parts):
        return np.hstack([dense(part) for part in parts])
    return sparse.hstack([sparse.csr_array(part) for part in parts], format="csr")
