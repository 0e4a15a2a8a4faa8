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
WEIGHTS = (MATRIX, CUBE, VECTOR)  # Wc, Wd and bias


class Batch(NamedTuple):
    PX: tf.Tensor  # examples × (H+1) × F
    truth: tf.Tensor


class Outcome(NamedTuple):
    """What the network made of some examples."""

    loss: float  # the mean
    truth: np.ndarray
    scores: np.ndarray

    @property
    def accuracy(self) -> float:
        return float(np.mean(self.scores.argmax(axis=1) == self.truth))


def batches(by_hop: Sequence[Matrix], codes: np.ndarray, rows: np.ndarray, size: int) -> list[Batch]:
    """Copy some examples into TensorFlow once, in batches of at most `size` that are about equally large."""
    return [
        Batch(tf.constant(gather(by_hop, part)), tf.constant(codes[part].astype(np.int32)))
        for part in (np.array_split(rows, -(-len(rows) // size)) if len(rows) else ())
    ]


class Trainer:
    """The weights of one fit, and the optimizer's memory of their gradients."""

    def __init__(self, start: Weights, recipe: Recipe, learning_rate: float, decay: float, tie: float) -> None:
        self._state = tuple(Moving(tf.constant(each), *[tf.constant(np.zeros_like(each))] * 2) for each in start)
        self._steps = tf.constant(0.0)
        self._rates = tf.constant([learning_rate, decay, tie], tf.float32)
        self._step, self._measure = _traced(recipe.loss, recipe.optimizer)

    @property
    def weights(self) -> Weights:
        return Weights(*(each.value.numpy() for each in self._state))

    def descend(self, examples: Sequence[Batch]) -> Outcome:
        """One step for each batch. The outcome is that along the way."""
        outputs = []
        for batch in examples:
            self._state, self._steps, *output = self._step(self._state, self._steps, self._rates, batch)
            outputs.append(output)
        return _outcome(examples, outputs)

    def measure(self, examples: Sequence[Batch]) -> Outcome:
        weights = tuple(each.value for each in self._state)
        return _outcome(examples, [self._measure(weights, batch) for batch in examples])


def _outcome(examples: Sequence[Batch], outputs: Sequence[Sequence[tf.Tensor]]) -> Outcome:
    losses, scores = (np.concatenate([each.numpy() for each in tensors]) for tensors in zip(*outputs, strict=True))
    return Outcome(float(losses.mean()), np.concatenate([batch.truth.numpy() for batch in examples]), scores)


@cache
def _traced(loss_name: str, optimizer_name: str) -> tuple[Callable, Callable]:
    loss, optimizer = LOSSES[loss_name], OPTIMIZERS[optimizer_name]

    def step(state: tuple[Moving, ...], steps: tf.Tensor, rates: tf.Tensor, batch: Batch) -> tuple:
        learning_rate, decay, tie = tf.unstack(rates, 3)
        _, Wd, _ = weights = [each.value for each in state]
        with tf.GradientTape() as tape:
            tape.watch(weights)
            scores = class_scores(batch.PX, *weights)
            losses = loss(batch.truth, scores)
            cost = tf.reduce_mean(losses) + penalty(Wd, decay, tie)
        gradients = tape.gradient(cost, weights)
        moved = (optimizer(*pair, learning_rate, steps + 1) for pair in zip(state, gradients, strict=True))
        return tuple(moved), steps + 1, losses, scores

    def measure(weights: tuple[tf.Tensor, ...], batch: Batch) -> tuple[tf.Tensor, tf.Tensor]:
        scores = class_scores(batch.PX, *weights)
        return loss(batch.truth, scores), scores

    state, batch = tuple(Moving(spec, spec, spec) for spec in WEIGHTS), Batch(CUBE, tf.TensorSpec([None], tf.int32))
    return (
        tf.function(step, autograph=False).get_concrete_function(state, NUMBER, VECTOR, batch),
        tf.function(measure, autograph=False).get_concrete_function(WEIGHTS, batch),
    )


def warm_up() -> None:
    """Trace and run each recipe's functions once."""
    ones = np.ones((2, 2), np.float32)
    examples = batches([ones], np.arange(2), np.arange(2), size=2)
    for recipe in RECIPES.values():
        trainer = Trainer(Weights(ones[:1], ones[None], ones[0]), recipe, learning_rate=0.1, decay=0, tie=0)
        trainer.descend(examples)
        trainer.measure(examples)
