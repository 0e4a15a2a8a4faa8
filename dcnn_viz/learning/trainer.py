"""Gradient descent in TensorFlow. An epoch is one call of a function that is traced once for all shapes."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import tensorflow as tf

from dcnn_viz.core.features import Matrix
from dcnn_viz.learning.inputs import gather
from dcnn_viz.learning.network import LOSSES, class_scores
from dcnn_viz.learning.optimizers import OPTIMIZERS, Moving
from dcnn_viz.learning.recipes import RECIPES, Recipe
from dcnn_viz.learning.weights import Weights

VECTOR, MATRIX, SCALAR = tf.TensorSpec([None]), tf.TensorSpec([None, None]), tf.TensorSpec([])
WEIGHTS = (VECTOR, MATRIX, VECTOR)


class Examples(NamedTuple):
    PX: tf.Tensor
    truth: tf.Tensor

    @classmethod
    def of(cls, by_hop: Sequence[Matrix], codes: np.ndarray, rows: np.ndarray) -> "Examples":
        return cls(tf.constant(gather(by_hop, rows).reshape(len(rows), -1)), tf.constant(codes[rows], tf.int32))


class Trainer:
    def __init__(self, start: Weights, recipe: Recipe) -> None:
        self._recipe, self._shape, self._steps = recipe, start.Wd.shape, tf.constant(0.0)
        flat = (start.Wc.ravel(), start.Wd.reshape(start.Wc.size, -1), start.bias)
        self._state = tuple(Moving(tf.constant(each), *[tf.constant(np.zeros_like(each))] * 2) for each in flat)
        self._descend, self._measure = _traced(recipe.loss, recipe.optimizer)

    @property
    def weights(self) -> Weights:
        Wc, Wd, bias = (each.value.numpy() for each in self._state)
        return Weights(Wc.reshape(self._shape[:2]), Wd.reshape(self._shape), bias)

    def epoch(self, examples: Examples, order: np.ndarray) -> tuple[float, float]:
        """One pass in the given order. Returns the mean loss and accuracy of its batches."""
        r = self._recipe
        self._state, self._steps, totals = self._descend(
            self._state,
            self._steps,
            examples,
            order.astype(np.int32),
            r.batch_size,
            r.learning_rate,
            r.decay / len(order),
        )
        loss, right = totals.numpy().tolist()
        return loss / len(order), right / len(order)

    def measure(self, examples: Examples) -> tuple[float, float]:
        """The mean loss and the accuracy."""
        loss, right = self._measure(tuple(each.value for each in self._state), examples).numpy().tolist()
        return loss / len(examples.truth), right / len(examples.truth)


@cache
def _traced(loss_name: str, optimizer_name: str) -> tuple[Callable, Callable]:
    loss, optimizer = LOSSES[loss_name], OPTIMIZERS[optimizer_name]
    examples_spec = Examples(MATRIX, tf.TensorSpec([None], tf.int32))
    state_spec = tuple(Moving(spec, spec, spec) for spec in WEIGHTS)

    def totals_of(truth, scores):
        right = tf.argmax(scores, axis=1, output_type=tf.int32) == truth
        return tf.stack([tf.reduce_sum(loss(truth, scores)), tf.reduce_sum(tf.cast(right, tf.float32))])

    @tf.function(
        input_signature=[
            state_spec,
            SCALAR,
            examples_spec,
            tf.TensorSpec([None], tf.int32),
            tf.TensorSpec([], tf.int32),
            SCALAR,
            SCALAR,
        ]
    )
    def descend(state, steps, examples, order, size, rate, decay):
        totals = tf.zeros(2)
        for first in tf.range(0, tf.size(order), size):
            batch = order[first : first + size]
            PX, truth = tf.gather(examples.PX, batch), tf.gather(examples.truth, batch)
            weights = [each.value for each in state]
            with tf.GradientTape() as tape:
                tape.watch(weights)
                scores = class_scores(PX, *weights)
                cost = tf.reduce_mean(loss(truth, scores)) + decay * tf.nn.l2_loss(weights[1])
            steps += 1
            gradients = tape.gradient(cost, weights)
            state = tuple([optimizer(each, gradient, rate, steps) for each, gradient in zip(state, gradients)])
            totals += totals_of(truth, scores)
        return state, steps, totals

    @tf.function(input_signature=[WEIGHTS, examples_spec])
    def measure(weights, examples):
        return totals_of(examples.truth, class_scores(examples.PX, *weights))

    return descend, measure


def warm_up() -> None:
    """Trace and run each recipe's functions once."""
    ones = np.ones((2, 2), np.float32)
    examples = Examples.of([ones], np.arange(2), np.arange(2))
    for recipe in RECIPES.values():
        trainer = Trainer(Weights(ones[:1], ones[None], ones[0]), recipe)
        trainer.epoch(examples, np.arange(2))
        trainer.measure(examples)
