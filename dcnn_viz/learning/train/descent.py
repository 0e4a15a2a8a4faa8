"""Gradient descent in TensorFlow. The step is traced once, and then serves arrays of every shape."""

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

VECTOR, MATRIX, CUBE = (tf.TensorSpec([None] * rank) for rank in (1, 2, 3))


class Batch(NamedTuple):
    PX: tf.Tensor  # examples × (H+1) × F
    truth: tf.Tensor


class Outcome(NamedTuple):
    """What the network made of some examples."""

    loss: float  # the mean
    accuracy: float


def batches(by_hop: Sequence[Matrix], codes: np.ndarray, rows: np.ndarray, size: int) -> list[Batch]:
    """Copy some examples into TensorFlow once, in batches of at most `size` that are about equally large."""
    return [
        Batch(tf.constant(gather(by_hop, part)), tf.constant(codes[part].astype(np.int32)))
        for part in np.array_split(rows, -(-len(rows) // size))
    ]


class Trainer:
    """The weights of one fit, and the optimizer's memory of their gradients.

    Each tensor that a call is handed is checked in Python, so all of these lie in the three rows of one.
    """

    def __init__(self, start: Weights, recipe: Recipe, learning_rate: float, decay: float, tie: float) -> None:
        values = np.concatenate(start, axis=None)
        self._state = tf.constant(np.stack(Moving(values, 0 * values, 0 * values)))
        self._start, self._rates, self._steps = start, (learning_rate, decay, tie), 0
        self._loss, self._step = LOSSES[recipe.loss], _traced(recipe.loss, recipe.optimizer)

    @property
    def weights(self) -> Weights:
        (Wc, Wd, _), values = self._start, np.asarray(self._state)[0].copy()
        flat_Wc, flat_Wd, bias = np.split(values, [Wc.size, Wc.size + Wd.size])
        return Weights(flat_Wc.reshape(Wc.shape), flat_Wd.reshape(Wd.shape), bias)

    def descend(self, examples: Sequence[Batch]) -> Outcome:
        """One step for each batch. The outcome is that along the way."""
        found = []
        for batch in examples:
            self._steps += 1
            numbers = tf.constant(np.array([*self._rates, self._steps], np.float32))
            self._state, *outputs = self._step(self._state, numbers, *batch)
            found.append((*outputs, batch.truth))
        return _outcome(*(np.concatenate([each.numpy() for each in tensors]) for tensors in zip(*found, strict=True)))

    def outcome(self, truth: np.ndarray, scores: np.ndarray) -> Outcome:
        return _outcome(self._loss(truth, scores).numpy(), scores, truth)


def _outcome(losses: np.ndarray, scores: np.ndarray, truth: np.ndarray) -> Outcome:
    return Outcome(float(losses.mean()), float(np.mean(scores.argmax(axis=1) == truth)))


@cache
def _traced(loss_name: str, optimizer_name: str) -> Callable:
    loss, optimizer = LOSSES[loss_name], OPTIMIZERS[optimizer_name]

    def step(state: tf.Tensor, numbers: tf.Tensor, PX: tf.Tensor, truth: tf.Tensor) -> tuple[tf.Tensor, ...]:
        moving, (learning_rate, decay, tie, steps) = Moving(*tf.unstack(state, 3)), tf.unstack(numbers, 4)
        _, Wd, _ = weights = _unpacked(moving.value, *tf.unstack(tf.shape(PX)[1:]))
        with tf.GradientTape() as tape:
            tape.watch(weights)
            scores = class_scores(PX, *weights)
            losses = loss(truth, scores)
            cost = tf.reduce_mean(losses) + penalty(Wd, decay, tie)
        gradient = tf.concat([tf.reshape(each, [-1]) for each in tape.gradient(cost, weights)], axis=0)
        return tf.stack(optimizer(moving, gradient, learning_rate, steps)), losses, scores

    return tf.function(step, autograph=False).get_concrete_function(
        MATRIX, VECTOR, CUBE, tf.TensorSpec([None], tf.int32)
    )


def _unpacked(values: tf.Tensor, hops: tf.Tensor, features: tf.Tensor) -> list[tf.Tensor]:
    inputs = hops * features
    classes = (tf.size(values) - inputs) // (inputs + 1)
    Wc, Wd, bias = tf.split(values, [inputs, inputs * classes, classes])
    return [tf.reshape(Wc, [hops, features]), tf.reshape(Wd, [hops, features, classes]), bias]


def warm_up() -> None:
    """Trace and run each recipe's step once."""
    ones = np.ones((2, 2), np.float32)
    examples = batches([ones], np.arange(2), np.arange(2), size=2)
    for recipe in RECIPES.values():
        Trainer(Weights(ones[:1], ones[None], ones[0]), recipe, learning_rate=0.1, decay=0, tie=0).descend(examples)
