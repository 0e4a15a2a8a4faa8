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
WEIGHTS = (MATRIX, CUBE, VECTOR)  # Wc, Wd and bias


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
    """The weights of one fit, and the optimizer's memory of their gradients."""

    def __init__(self, start: Weights, recipe: Recipe, learning_rate: float, decay: float, tie: float) -> None:
        self._state = tuple(Moving(tf.constant(each), *[tf.constant(np.zeros_like(each))] * 2) for each in start)
        self._rates, self._steps = (learning_rate, decay, tie), 0
        self._loss, self._step = LOSSES[recipe.loss], _traced(recipe.loss, recipe.optimizer)

    @property
    def weights(self) -> Weights:
        return Weights(*(each.value.numpy() for each in self._state))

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

    def step(state: tuple[Moving, ...], numbers: tf.Tensor, PX: tf.Tensor, truth: tf.Tensor) -> tuple:
        learning_rate, decay, tie, steps = tf.unstack(numbers, 4)
        _, Wd, _ = weights = [each.value for each in state]
        with tf.GradientTape() as tape:
            tape.watch(weights)
            scores = class_scores(PX, *weights)
            losses = loss(truth, scores)
            cost = tf.reduce_mean(losses) + penalty(Wd, decay, tie)
        gradients = tape.gradient(cost, weights)
        moved = (optimizer(*pair, learning_rate, steps) for pair in zip(state, gradients, strict=True))
        return tuple(moved), losses, scores

    state, truth = tuple(Moving(spec, spec, spec) for spec in WEIGHTS), tf.TensorSpec([None], tf.int32)
    return tf.function(step, autograph=False).get_concrete_function(state, VECTOR, CUBE, truth)


def warm_up() -> None:
    """Trace and run each recipe's step once."""
    ones = np.ones((2, 2), np.float32)
    examples = batches([ones], np.arange(2), np.arange(2), size=2)
    for recipe in RECIPES.values():
        Trainer(Weights(ones[:1], ones[None], ones[0]), recipe, learning_rate=0.1, decay=0, tie=0).descend(examples)
