"""One fit of the network to one split: the loop over epochs, and when to stop."""

from collections.abc import Generator, Sequence
from math import isfinite
from typing import NamedTuple, TypeVar

import numpy as np

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.features import Matrix
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.history import Epoch, kept_epochs
from dcnn_viz.learning.recipes import Recipe, recipe_for
from dcnn_viz.learning.splits import TRAIN, VALIDATION
from dcnn_viz.learning.weights import Weights

T = TypeVar("T")

DIVERGED_LOSS = 100  # guessing among 200 classes costs 5.3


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
    """Yield the epochs, and return the weights of the one with the least validation loss, or else of the last."""
    from dcnn_viz.learning.trainer import Examples, Trainer

    recipe, random = recipe_for(task.settings), np.random.default_rng(task.settings.seed)
    start = _first_weights(by_hop, len(task.table.classes), recipe, random)
    trainer = Trainer(start, recipe)
    train_rows, validation_rows = np.flatnonzero(parts == TRAIN), np.flatnonzero(parts == VALIDATION)
    train = Examples.of(by_hop, task.table.class_codes, train_rows)
    validation = Examples.of(by_hop, task.table.class_codes, validation_rows) if len(validation_rows) else None

    def frame(epoch: Epoch, weights: Weights) -> Epoch:
        return epoch.pictured(weights.probabilities(by_hop), weights.Wc) if pictures else epoch

    kept = kept_epochs(recipe.epochs, len(parts), start.Wc.size)
    frames: dict[int, Epoch] = {}
    best, best_weights, least_loss = Epoch(0, 0, 0), start, np.inf
    for number in range(recipe.epochs + 1):
        figures = trainer.epoch(train, random.permutation(len(train_rows))) if number else trainer.measure(train)
        epoch = Epoch(number, *figures, *(trainer.measure(validation) if validation else ()))
        if not isfinite(epoch.train_loss) or epoch.train_loss > DIVERGED_LOSS:
            raise GraphError(f"The loss diverged in epoch {number}. Lower the learning rate and train again.")
        if number and (epoch.validation_loss is None or epoch.validation_loss < least_loss):
            best, best_weights, least_loss = epoch, trainer.weights, epoch.validation_loss or 0
        is_last = number == recipe.epochs or number - best.number >= recipe.patience
        if number in kept or is_last or not pictures:
            frames[number] = frame(epoch, trainer.weights)
            yield frames[number]
        if is_last:
            break
    if best.number not in frames:
        frames[best.number] = frame(best, best_weights)
    return Fit(best_weights, tuple(frames[number] for number in sorted(frames)), best)


def _first_weights(by_hop: Sequence[Matrix], class_count: int, recipe: Recipe, random: np.random.Generator) -> Weights:
    shape = (len(by_hop), by_hop[0].shape[1])
    Wc, Wd = (random.normal(0, 0.01, size).astype(np.float32) for size in (shape, (*shape, class_count)))
    return Weights(Wc + recipe.informed_start, Wd, np.zeros(class_count, np.float32))
