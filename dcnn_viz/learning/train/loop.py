"""One fit of the network to one split: the loop over epochs, and when to stop."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import special

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.features.columns import Matrix
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.model.numpy_network import Weights
from dcnn_viz.learning.results.epochs import Epoch, kept_epochs
from dcnn_viz.learning.results.scores import measure
from dcnn_viz.learning.train.frames import Framer
from dcnn_viz.learning.train.homophily import homophily
from dcnn_viz.learning.train.recipes import Recipe, recipe_for
from dcnn_viz.learning.train.split import TRAIN, VALIDATION, training_classes

DIVERGED_LOSS = 100  # guessing among 200 classes costs 5.3
LEAST_EPOCHS = 20  # before validation may stop a run
LEAST_PROGRESS = 0.0005  # in merit, for the wait to start anew
SIZE_SAMPLE = 256  # examples


class Fit(NamedTuple):
    weights: Weights
    history: tuple[Epoch, ...]
    best: Epoch


def fitting(
    task: Task, by_hop: Sequence[Matrix], parts: np.ndarray, pictures: bool = False
) -> Generator[Epoch, None, Fit]:
    """Yield the epochs, and return the weights of the best on validation, or of the last if there is no validation."""
    from dcnn_viz.learning.train.descent import Trainer, batches

    recipe, random, codes = recipe_for(task.settings), np.random.default_rng(task.settings.seed), task.table.class_codes
    counts = np.bincount(codes[parts == TRAIN], minlength=len(task.table.classes))
    start = _first_weights((len(by_hop), by_hop[0].shape[1]), counts, recipe, random)
    train_rows = random.permutation(np.flatnonzero(parts == TRAIN))
    validation_rows = np.flatnonzero(parts == VALIDATION)
    train = batches(by_hop, codes, train_rows, recipe.batch_size(len(train_rows)))
    validation, truth = [values[validation_rows] for values in by_hop], codes[validation_rows]
    rate = recipe.rate(sum(abs(values[train_rows[:SIZE_SAMPLE]]).sum(axis=1).mean() for values in by_hop))
    decay = recipe.decay * len(by_hop) * _crowding(start.Wc.size / len(train_rows))
    tie = recipe.tie * _agreement(task, parts)
    trainer = Trainer(start, recipe, rate, decay / len(train_rows), tie / len(train_rows))

    def next_epoch(number: int) -> tuple[Epoch, Weights]:
        if number:
            seen = trainer.descend([train[i] for i in random.permutation(len(train))])
        else:
            seen = trainer.outcome(codes[train_rows], start.scores(values[train_rows] for values in by_hop))
        if not seen.loss < DIVERGED_LOSS:  # true of NaN too
            raise GraphError(f"The loss diverged in epoch {number}. Lower the learning rate and train again.")
        weights = trainer.weights
        if not len(truth):
            return Epoch(number, *seen), weights
        scores = weights.scores(validation)  # NumPy skips the zeros of sparse inputs
        measured = measure(truth, special.softmax(scores, axis=1))
        return Epoch(number, *seen, *trainer.outcome(truth, scores), measured), weights

    frame = Framer(task, by_hop, parts).frame if pictures else lambda epoch, weights: epoch
    kept = kept_epochs(recipe.epochs, len(parts), start.size) if pictures else range(recipe.epochs + 1)
    frames: dict[int, Epoch] = {}
    best = milestone = Epoch(0, 0, 0)
    best_weights = start
    for number in range(recipe.epochs + 1):
        epoch, weights = next_epoch(number)
        if number <= 1 or recipe.merit(epoch) >= recipe.merit(best):
            best, best_weights = epoch, weights
        if number <= 1 or not len(truth) or recipe.merit(epoch) > recipe.merit(milestone) + LEAST_PROGRESS:
            milestone = epoch
        stalled = number >= max(LEAST_EPOCHS, milestone.number + _patience(len(truth)))
        if number in kept or number == recipe.epochs or stalled:
            frames[number] = frame(epoch, weights)
            yield frames[number]
        if stalled:
            break
    if best.number not in frames:
        frames[best.number] = frame(best, best_weights)
    return Fit(best_weights, tuple(frames[number] for number in sorted(frames)), best)


def _first_weights(shape: tuple[int, int], counts: np.ndarray, recipe: Recipe, random: np.random.Generator) -> Weights:
    """`counts` is the number of training examples in each class."""
    Wc, Wd = (0.01 * random.standard_normal(size, np.float32) for size in (shape, (*shape, len(counts))))
    log_shares = np.log1p(counts, dtype=np.float32)
    return Weights(Wc + recipe.first_Wc, Wd, (log_shares - log_shares.mean()) * recipe.first_bias)


def _crowding(inputs_per_example: float) -> float:
    """A factor on the decay. With ample examples it would only keep the fit from closing, and with few it is needed."""
    return float(np.interp(inputs_per_example, (0, 0.1, 5, 20), (0, 1, 1, 3)))


def _agreement(task: Task, parts: np.ndarray) -> float:
    """From 0 to 1: how safely a feature can be taken to mean the same at every hop, going by the training labels."""
    found = homophily(task.graph.adjacency, training_classes(task, parts)) if task.kind == "node" else None
    return max(2 * found.above_chance - 1, 0) if found else 0


def _patience(validation_count: int) -> int:
    """Epochs to wait for a better one. The figures of few examples are noisy, so it gets longer."""
    return int(np.clip(5000 // max(validation_count, 1), 5, 25))
