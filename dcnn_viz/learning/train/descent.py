"""Gradient descent in TensorFlow. Each function here is traced once, and then serves arrays of every shape."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import tensorflow as tf

from dcnn_viz.core.features.columns import Matrix
from dcnn_viz.learning.model.inputs import gather
from dcnn_viz.learning.model.network import LOSSES, class_scores, penalty
from dcnn_viz.learning.model.numpy_network import Weights
from dcnn_viz.learning.train.optimizers import OPTIMIZERS, Moving
from dcnn_viz.learning.train.recipes import RECIPES, Recipe

NUMBER, VECTOR, MATRIX, CUBE = (tf.TensorSpec([None] * rank) for rank in range(4))
WEIGHTS = (VECTOR, CUBE, VECTOR)


class Batch(NamedTuple):
    PX: tf.Tensor  # examples × (H+1)·F
    truth: tf.Tensor


def batches(by_hop: Sequence[Matrix], codes: np.ndarray, rows: np.ndarray, size: int) -> list[Batch]:
    """Copy some examples into TensorFlow once, in batches of at most `size` that are about equally large."""
    return [
        Batch(tf.constant(gather(by_hop, part).reshape(len(part), -1)), tf.constant(codes[part].astype(np.int32)))
        for part in (np.array_split(rows, -(-len(rows) // size)) if len(rows) else ())
    ]


class Trainer:
    """The weights of one fit, and the optimizer's memory of their gradients."""

    def __init__(self, start: Weights, recipe: Recipe, decay: float, tie: float) -> None:
        tensors = (start.Wc.ravel(), start.Wd.transpose(2, 0, 1), start.bias)
        self._state = tuple(Moving(tf.constant(each), *[tf.constant(np.zeros_like(each))] * 2) for each in tensors)
        self._steps = tf.constant(0.0)
        self._rates = tf.constant([recipe.learning_rate, decay, tie], tf.float32)
        self._step, self._measure = _traced(recipe.loss, recipe.optimizer)

    @property
    def weights(self) -> Weights:
        Wc, Wd, bias = (each.value.numpy() for each in self._state)
        return Weights(Wc.reshape(Wd.shape[1:]), np.ascontiguousarray(Wd.transpose(1, 2, 0)), bias)

    def descend(self, examples: Sequence[Batch]) -> tuple[float, float]:
        """One step for each batch. Returns the mean loss and the accuracy along the way."""
        totals = []
        for batch in examples:
            self._state, self._steps, total = self._step(self._state, self._steps, self._rates, batch)
            totals.append(total)
        return _means(totals)

    def measure(self, examples: Sequence[Batch]) -> tuple[float, float]:
        """The mean loss and the accuracy."""
        weights = tuple(each.value for each in self._state)
        return _means([self._measure(weights, batch) for batch in examples])


def _means(totals: list[tf.Tensor]) -> tuple[float, float]:
    loss, right, count = np.sum([total.numpy() for total in totals], axis=0, dtype=float).tolist()
    return loss / count, right / count


def _scores(batch: Batch, Wc: tf.Tensor, Wd: tf.Tensor, bias: tf.Tensor) -> tf.Tensor:
    return class_scores(batch.PX, Wc, tf.reshape(Wd, [tf.size(bias), -1]), bias)


def _totals(losses: tf.Tensor, scores: tf.Tensor, truth: tf.Tensor) -> tf.Tensor:
    """The summed loss, the number of right answers and the number of examples."""
    right = tf.cast(tf.equal(tf.argmax(scores, axis=1, output_type=tf.int32), truth), tf.float32)
    return tf.reduce_sum([losses, right, tf.ones_like(right)], axis=1)


@cache
def _traced(loss_name: str, optimizer_name: str) -> tuple[Callable, Callable]:
    loss, optimizer = LOSSES[loss_name], OPTIMIZERS[optimizer_name]

    def step(state: tuple[Moving, ...], steps: tf.Tensor, rates: tf.Tensor, batch: Batch) -> tuple:
        learning_rate, decay, tie = tf.unstack(rates, 3)
        _, Wd, _ = weights = [each.value for each in state]
        with tf.GradientTape() as tape:
            tape.watch(weights)
            scores = _scores(batch, *weights)
            losses = loss(batch.truth, scores)
            cost = tf.reduce_mean(losses) + penalty(Wd, decay, tie)
        gradients = tape.gradient(cost, weights)
        moved = (optimizer(*pair, learning_rate, steps + 1) for pair in zip(state, gradients, strict=True))
        return tuple(moved), steps + 1, _totals(losses, scores, batch.truth)

    def measure(weights: tuple[tf.Tensor, ...], batch: Batch) -> tf.Tensor:
        scores = _scores(batch, *weights)
        return _totals(loss(batch.truth, scores), scores, batch.truth)

    state, batch = tuple(Moving(spec, spec, spec) for spec in WEIGHTS), Batch(MATRIX, tf.TensorSpec([None], tf.int32))
    return (
        tf.function(step, autograph=False).get_concrete_function(state, NUMBER, VECTOR, batch),
        tf.function(measure, autograph=False).get_concrete_function(WEIGHTS, batch),
    )


def warm_up() -> None:
    """Trace and run each recipe's functions once."""
    ones = np.ones((2, 2), np.float32)
    examples = batches([ones], np.arange(2), np.arange(2), size=2)
    for recipe in RECIPES.values():
        trainer = Trainer(Weights(ones[:1], ones[None], ones[0]), recipe, decay=0, tie=0)
        trainer.descend(examples)
        trainer.measure(examples)
