"""One step of each optimizer, as a pure function.

Keras's optimizers own variables of a fixed shape, so each new graph would need the training step traced again.
"""

from typing import NamedTuple

import tensorflow as tf


class Moving(NamedTuple):
    """A weight tensor with the running statistics of its gradient."""

    value: tf.Tensor
    mean: tf.Tensor
    square: tf.Tensor


def adam(weight: Moving, gradient: tf.Tensor, rate: tf.Tensor, step: tf.Tensor) -> Moving:
    mean = 0.8 * weight.mean + 0.2 * gradient
    square = 0.999 * weight.square + 0.001 * tf.square(gradient)
    unbiased_rate = rate * tf.sqrt(1 - 0.999**step) / (1 - 0.8**step)
    return Moving(weight.value - unbiased_rate * mean * tf.math.rsqrt(square + 1e-14), mean, square)


def adagrad(weight: Moving, gradient: tf.Tensor, rate: tf.Tensor, step: tf.Tensor) -> Moving:
    square = weight.square + tf.square(gradient)
    return Moving(weight.value - rate * gradient * tf.math.rsqrt(square + 1e-6), weight.mean, square)


OPTIMIZERS = {"adam": adam, "adagrad": adagrad}
