"""One fit of the network to one split: the loop over epochs, and when to stop."""

from collections.abc import Generator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.features.columns import Matrix
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.model.numpy_network import Weights
from dcnn_viz.learning.results.epochs import Epoch, kept_epochs
from dcnn_viz.learning.train.homophily import homophily
from dcnn_viz.learning.train.recipes import Recipe, recipe_for
from dcnn_viz.learning.train.split import TRAIN, VALIDATION, training_classes

T = TypeVar("T")

DIVERGED_LOSS = 100  # guessing among 200 classes costs 5.3
VALIDATION_BATCH = 1024
LEAST_EPOCHS = 20  # before validation may stop a run


class Fit(NamedTuple):
    weights: Weights
    history: tuple[Epoch, ...]
    best: Epoch


def finish(job: Generator[object, None, T]) -> T:
    """Run a job to its end, ignoring its updates."""
    while True:
        try:
            next(job)
        except StopIteration as end:
            return end.value


def fitting(
    task: Task, by_hop: Sequence[Matrix], parts: np.ndarray, pictures: bool = False
) -> Generator[Epoch, None, Fit]:
    """Yield the epochs, and return the weights of the best on validation, or of the last if there is no validation."""
    from dcnn_viz.learning.train.descent import Trainer, batches

    recipe, random = recipe_for(task.settings), np.random.default_rng(task.settings.seed)
    start = _first_weights((len(by_hop), by_hop[0].shape[1], len(task.table.classes)), recipe, random)
    train_rows, validation_rows = (
        random.permutation(np.flatnonzero(parts == TRAIN)),
        np.flatnonzero(parts == VALIDATION),
    )
    size = recipe.batch_size(len(train_rows))
    train = batches(by_hop, task.table.class_codes, train_rows, size)
    validation = batches(by_hop, task.table.class_codes, validation_rows, VALIDATION_BATCH)
    decay, tie = recipe.decay * len(by_hop), recipe.tie * _agreement(task, parts)
    trainer = Trainer(start, recipe, decay / len(train_rows), tie / len(train_rows))

    def frame(epoch: Epoch, weights: Weights) -> Epoch:
        return epoch.pictured(weights.probabilities(by_hop), weights.Wc) if pictures else epoch

    kept = kept_epochs(recipe.epochs, len(parts), start.Wc.size) if pictures else range(recipe.epochs + 1)
    frames: dict[int, Epoch] = {}
    best, best_weights = Epoch(0, 0, 0), start
    for number in range(recipe.epochs + 1):
        figures = (
            trainer.descend([train[i] for i in random.permutation(len(train))]) if number else trainer.measure(train)
        )
        epoch = Epoch(number, *figures, *(trainer.measure(validation) if validation else ()))
        if not epoch.train_loss < DIVERGED_LOSS:  # true of NaN too
            raise GraphError(f"The loss diverged in epoch {number}. Lower the learning rate and train again.")
        weights = trainer.weights
        if number <= 1 or epoch.merit >= best.merit:
            best, best_weights = epoch, weights
        stalled = number >= max(LEAST_EPOCHS, best.number + _patience(len(validation_rows)))
        if number in kept or number == recipe.epochs or stalled:
            frames[number] = frame(epoch, weights)
            yield frames[number]
        if stalled:
            break
    if best.number not in frames:
        frames[best.number] = frame(best, best_weights)
    return Fit(best_weights, tuple(frames[number] for number in sorted(frames)), best)


def _first_weights(shape: tuple[int, int, int], recipe: Recipe, random: np.random.Generator) -> Weights:
    Wc, Wd = (0.01 * random.standard_normal(size, np.float32) for size in (shape[:2], shape))
    return Weights(Wc + recipe.first_Wc, Wd, np.zeros(shape[2], np.float32))


def _agreement(task: Task, parts: np.ndarray) -> float:
    """From 0 to 1: how safely a feature can be taken to mean the same at every hop, going by the training labels."""
    found = homophily(task.graph.adjacency, training_classes(task, parts)) if task.kind == "node" else None
    return max(2 * found.above_chance - 1, 0) if found else 0


def _patience(validation_count: int) -> int:
    """Epochs to wait for a better one. The accuracy of few examples is noisy, so it gets longer."""
    return int(np.clip(5000 // max(validation_count, 1), 5, 25))
