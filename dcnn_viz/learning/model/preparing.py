"""Measure a task's inputs for training: how each block of features is scaled, before diffusion and after it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dcnn_viz.core.features.columns import Matrix, dense
from dcnn_viz.core.features.structure import KNOWN_LABELS, SPECTRAL, STRUCTURAL
from dcnn_viz.core.tasks import Block, Task
from dcnn_viz.learning.model.inputs import Preparation, diffused_examples, joined
from dcnn_viz.learning.model.known_labels import KnownLabels
from dcnn_viz.learning.model.scaling import FeatureScaling, Scaling, standardising

NARROW = 32  # the most columns of a block that is standardised after diffusion
KNOWN_SIZE = 0.5
OWN_SIZE = 1.0


class Prepared(NamedTuple):
    """One block, ready for the network."""

    features: FeatureScaling
    examples: Scaling  # (H+1, the block's columns)
    by_hop: list[Matrix]
    known: KnownLabels | None = None


def prepare(task: Task, classes: np.ndarray) -> tuple[Preparation, list[Matrix]]:
    """What a run keeps, and the network's input for each hop. `classes` holds those of the training examples alone."""
    return assemble(task, [prepare_block(task, block, classes) for block in task.blocks])


def assemble(task: Task, blocks: Sequence[Prepared]) -> tuple[Preparation, list[Matrix]]:
    features, examples, by_hop, known = zip(*blocks, strict=True)
    preparation = Preparation(
        task=task.having(structure=task.structure, direction=task.direction if task.graph.directed else None),
        features=FeatureScaling.joined(features),
        examples=Scaling(*map(np.hstack, zip(*examples, strict=True))),
        axes=next((task.block_values(block) for block in task.blocks if block.source == SPECTRAL), None),
        known=next(filter(None, known), None),
    )
    return preparation, [joined(parts) for parts in zip(*by_hop, strict=True)]


def prepare_block(task: Task, block: Block, classes: np.ndarray) -> Prepared:
    features, known = FeatureScaling.none(len(block.names)), None
    X: Matrix | KnownLabels
    if block.source == KNOWN_LABELS:
        X = known = KnownLabels.dealt(classes, len(block.names), task.settings.seed)
    else:
        X = task.block_values(block)
        if block.source != SPECTRAL:  # the axes share one scale, which scaling each would undo
            features = FeatureScaling.fitted(X)
            X = features.apply(X)
    by_hop, scalings = [], []
    for values in diffused_examples(task, block, X):
        scalings.append(_example_scaling(task, block, values))
        by_hop.append(scalings[-1].apply(values))
    return Prepared(features, Scaling(*map(np.stack, zip(*scalings, strict=True))), by_hop, known)


def _example_scaling(task: Task, block: Block, values: Matrix) -> Scaling:
    """Averages over many nodes differ little from one another, so their differences are magnified."""
    none = Scaling.none(len(block.names))
    if task.kind != "node":
        return standardising(dense(values))
    if block.source == KNOWN_LABELS:
        size = np.sqrt(np.mean(np.square(values), dtype=np.float64) * min(len(block.names), 1e9) / 2) / KNOWN_SIZE
        return none._replace(scale=none.scale * size) if size > 1e-4 else none
    is_narrow = block.source != SPECTRAL and len(block.names) <= NARROW
    if is_narrow and task.settings.recipe != "paper":
        s = standardising(dense(values))
        return s._replace(scale=s.scale / OWN_SIZE)
    return none


def own_features(task: Task) -> Matrix:
    """The tables' own columns for each example, scaled as for the network and not diffused. There may be none."""
    task, no_classes = task.having(hops=0), np.zeros(0, int)
    own = [prepare_block(task, block, no_classes).by_hop[0] for block in task.blocks if block.source not in STRUCTURAL]
    return joined(own) if own else np.zeros((len(task.table), 0), np.float32)
