"""From a task to what enters the network: scale X, diffuse it, read out the examples, and scale those."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from dcnn_viz.core.diffusion import Diffusion, diffuse
from dcnn_viz.core.features.columns import Matrix, dense
from dcnn_viz.core.features.structure import STRUCTURAL
from dcnn_viz.core.tasks import EDGE_COLUMNS, Block, Task
from dcnn_viz.learning.model.scaling import Scaling, column_scaling, standardising


@dataclass(frozen=True, eq=False)
class Preparation:
    """What training settles about its inputs. It stays as it is when the graph is edited or reopened."""

    structure: tuple[str, ...]  # the structural groups in use
    coordinates: Mapping[str, np.ndarray]  # the values of kept_blocks, by group
    features: Scaling  # (F,), before diffusion
    examples: Scaling  # (H+1, F), after it


@dataclass(frozen=True, eq=False)
class Inputs:
    task: Task
    preparation: Preparation

    @classmethod
    def fitted(cls, task: Task) -> "Inputs":
        """Measure the scaling on all examples. No label takes part."""
        coordinates, scalings = {}, []
        for block in task.blocks:
            values = task.block_values(block)
            if block in kept_blocks(task):
                coordinates[block.source] = dense(values)
            is_scaled = block.source in STRUCTURAL and STRUCTURAL[block.source].scaled
            scalings.append(Scaling.none(len(block.names)) if is_scaled else column_scaling(values))
        features = Scaling(*map(np.concatenate, zip(*scalings, strict=True)))
        examples = Scaling.none((task.settings.hops + 1, len(features.shift)))
        inputs = cls(task, Preparation(task.structure, coordinates, features, examples))
        if task.kind == "node":
            return inputs
        # Pooled graphs and edges differ little from one another, so their differences are magnified.
        examples = Scaling(*map(np.stack, zip(*(standardising(dense(hop)) for hop in inputs.by_hop()), strict=True)))
        return cls(task, Preparation(task.structure, coordinates, features, examples))

    @cached_property
    def diffusion(self) -> Diffusion:
        return Diffusion.of(self.task.graph, self.task.settings)

    def X(self) -> Matrix:
        """The scaled features, rows × F."""
        return _joined([self.task.pad(block, scaling.apply(values)) for block, values, scaling in self._blocks()])

    def rows(self, rows: np.ndarray) -> tuple[Matrix, Matrix]:
        """Some rows of X, raw and scaled, at a cost that does not grow with the graph."""
        raw, scaled = [], []
        for block, values, scaling in self._blocks():
            own = rows - (len(self.task.graph.nodes) if block.source == EDGE_COLUMNS else 0)
            inside = np.flatnonzero((own >= 0) & (own < values.shape[0]))
            padding = sparse.csr_array(
                (np.ones(len(inside)), (inside, np.arange(len(inside)))), (len(rows), len(inside))
            )
            raw.append(padding @ values[own[inside]])
            scaled.append(padding @ scaling.apply(values[own[inside]]))
        return _joined(raw), _joined(scaled)

    def _blocks(self) -> Iterator[tuple[Block, Matrix, Scaling]]:
        start, kept = 0, self.preparation.coordinates
        for block in self.task.blocks:
            values = kept[block.source] if block.source in kept else self.task.block_values(block)
            yield block, values, self.preparation.features.of(slice(start, start + values.shape[1]))
            start += values.shape[1]

    def by_hop(self) -> Iterator[Matrix]:
        """The network's input for one hop after another, each examples × F, and sparse while that pays."""
        task, X = self.task, self.X().astype(np.float32, copy=False)
        for hop, values in enumerate(diffuse(self.diffusion.P.astype(np.float32), X, task.settings.hops)):
            if task.kind != "node" or task.augmented:
                values = task.readout.astype(np.float32) @ values
            yield self.preparation.examples.of(hop).apply(values)


def kept_blocks(task: Task) -> list[Block]:
    """The blocks whose values a run holds on to, since an edit anywhere could change them everywhere."""
    return [block for block in task.blocks if block.source in STRUCTURAL and not STRUCTURAL[block.source].local]


def gather(by_hop: Sequence[Matrix], rows: np.ndarray) -> np.ndarray:
    """Some examples as one array of shape (rows, H+1, F)."""
    examples = np.empty((len(rows), len(by_hop), by_hop[0].shape[1]), np.float32)
    for hop, values in enumerate(by_hop):
        examples[:, hop] = dense(values[rows])
    return examples


def _joined(parts: Sequence[Matrix]) -> Matrix:
    """Side by side, keeping float32. Sparse only if most columns are."""
    if 2 * sum(part.shape[1] for part in parts if isinstance(part, np.ndarray)) > sum(part.shape[1] for part in parts):
        return np.hstack([dense(part) for part in parts])
    return sparse.hstack([sparse.csr_array(part) for part in parts], format="csr")
