"""Measure a task's inputs for training: how each block of features is scaled, before diffusion and after it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dcnn_viz.core.blas import one_blas_thread
from dcnn_viz.core.features.columns import Matrix, dense
from dcnn_viz.core.features.structure import KNOWN_LABELS, SPECTRAL, STRUCTURAL
from dcnn_viz.core.tasks import Block, Task
from dcnn_viz.learning.model.inputs import Preparation, diffused_examples, joined
from dcnn_viz.learning.model.known_labels import KnownLabels
from dcnn_viz.learning.model.scaling import FeatureScaling, Scaling, standardising

NARROW = 32  # columns. In a wider block most are noise, so those that tell the classes apart are made louder.
SIZE = 0.5  # of a typical input, which leaves the tanh room on both sides
FAINTEST = 0.05  # the least loudness of a community axis


class Prepared(NamedTuple):
    """One block, ready for the network."""

    features: FeatureScaling
    examples: Scaling  # (H+1, the block's columns)
    by_hop: list[Matrix]
    known: KnownLabels | None = None


def prepare(task: Task, classes: np.ndarray) -> tuple[Preparation, list[Matrix]]:
    """What a run keeps, and the network's input for each hop. `classes` holds those of the training examples alone."""
    features, examples, by_block, known = zip(
        *(prepare_block(task, block, classes) for block in task.blocks), strict=True
    )
    preparation = Preparation(
        task=task.having(structure=task.structure, direction=task.direction if task.graph.directed else None),
        features=FeatureScaling.joined(features),
        examples=Scaling(*map(np.hstack, zip(*examples, strict=True))),
        axes=next((task.block_values(block) for block in task.blocks if block.source == SPECTRAL), None),
        known=next(filter(None, known), None),
    )
    # Each hop lets go of its blocks once they are joined, so that the inputs are never held twice.
    return preparation, [joined([by_hop.pop(0) for by_hop in by_block]) for _ in range(task.settings.hops + 1)]


def prepare_block(task: Task, block: Block, classes: np.ndarray) -> Prepared:
    features, known = FeatureScaling.none(len(block.names)), None
    X: Matrix | KnownLabels
    if block.source == KNOWN_LABELS:
        X = known = KnownLabels.dealt(classes, len(block.names), task.settings.seed)
    else:
        X = task.block_values(block)
        if block.source != SPECTRAL:  # the axes share one scale, which scaling each would undo
            features = FeatureScaling.fitted(X, by_rank=task.settings.is_tuned)
            X = features.apply(X)
    by_hop = list(diffused_examples(task, block, X))
    examples = Scaling(*map(np.stack, zip(*(_levelling(task, block, values) for values in by_hop), strict=True)))
    if task.settings.is_tuned and (classes >= 0).any():
        examples = examples._replace(scale=examples.scale / _loudness(block, by_hop, classes))
    for hop, values in enumerate(by_hop):
        by_hop[hop] = examples.of(hop).apply(values)
    return Prepared(features, examples, by_hop, known)


def _levelling(task: Task, block: Block, values: Matrix) -> Scaling:
    """Averages over many nodes differ little from one another, so their differences are magnified."""
    none = Scaling.none(len(block.names))
    if task.kind != "node":
        return standardising(dense(values))
    if block.source == KNOWN_LABELS:  # one scale for all classes, so that a rare one is not blown up
        length = np.linalg.norm(dense(values)) / np.sqrt(values.shape[0])
        return none._replace(scale=none.scale * length) if length > 1e-4 else none
    if task.settings.is_tuned and block.source != SPECTRAL and len(block.names) <= NARROW:
        shift, scale = standardising(dense(values))
        return Scaling(shift, scale / SIZE)
    return none


def _loudness(block: Block, by_hop: Sequence[Matrix], classes: np.ndarray) -> np.ndarray | float:
    """A factor for each column, from the training labels. The penalty holds a fainter column's weights back more."""
    if block.source == KNOWN_LABELS or (block.source != SPECTRAL and len(block.names) <= NARROW):
        return 1
    rows = np.flatnonzero(classes >= 0)
    explained = np.mean([_explained(values[rows], classes[rows]) for values in by_hop], axis=0)
    chance = max(len(np.unique(classes[rows])) - 1, 1) / len(rows)
    if block.source == SPECTRAL:
        return np.clip(np.sqrt(2 * np.maximum(explained - chance, 0)), FAINTEST, 1)
    return np.sqrt((explained + chance) / np.mean(explained + chance))


def _explained(values: Matrix, classes: np.ndarray) -> np.ndarray:
    """The share of each column's variance that lies between the classes."""
    members = np.eye(classes.max() + 1, dtype=np.float32)[classes]
    with one_blas_thread():
        sums, squares = values.T @ members, (values * values).sum(axis=0, dtype=np.float64)
    common = sums.sum(axis=1, dtype=np.float64) ** 2 / len(classes)
    between = (np.square(sums, dtype=np.float64) / np.maximum(members.sum(axis=0), 1)).sum(axis=1) - common
    return np.clip(between / np.maximum(squares - common, 1e-4 * squares + 1e-30), 0, 1)


def own_features(task: Task) -> Matrix:
    """The tables' own columns for each example, scaled as for the network and not diffused. There may be none."""
    task, no_classes = task.having(hops=0), np.zeros(0, int)
    own = [prepare_block(task, block, no_classes).by_hop[0] for block in task.blocks if block.source not in STRUCTURAL]
    return joined(own) if own else np.zeros((len(task.table), 0), np.float32)
