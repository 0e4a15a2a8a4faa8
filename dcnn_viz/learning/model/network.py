"""The diffusion-convolutional network (Atwood and Towsley, 2016), in TensorFlow and Keras.

    Z      = tanh(Wc ⊙ PX)       one weight for each hop and feature, however many nodes there are
    scores = Z · Wd + bias       one dense layer
    P(y)   = softmax(scores)

PX is examples × (H+1) × F, Wc is (H+1) × F, and Wd is (H+1) × F × C.
"""

from collections.abc import Callable

import keras
import tensorflow as tf

from dcnn_viz.learning.model.numpy_network import Weights


@tf.custom_gradient
def class_scores(PX: tf.Tensor, Wc: tf.Tensor, Wd: tf.Tensor, bias: tf.Tensor) -> tuple[tf.Tensor, Callable]:
    """The network as a function of its weights, so that one traced training step serves graphs of every size.

    Hops and features are flattened into one axis here, and Wd has a row for each class.
    """
    Z = tf.tanh(Wc * PX)
    scores = tf.matmul(Z, Wd, transpose_b=True) + bias

    def gradients(G: tf.Tensor) -> tuple[tf.Tensor | None, ...]:
        """From G = ∂loss/∂scores. Summing over the examples first takes half the passes over PX that autodiff does."""
        slope = tf.raw_ops.TanhGrad(y=Z, dy=PX)  # ∂Z/∂Wc = (1 − Z²) ⊙ PX
        for_Wc = tf.reduce_sum(Wd * tf.matmul(G, slope, transpose_a=True), axis=0)
        return None, for_Wc, tf.matmul(G, Z, transpose_a=True), tf.reduce_sum(G, axis=0)

    return scores, gradients


def penalty(Wd: tf.Tensor, decay: tf.Tensor, tie: tf.Tensor) -> tf.Tensor:
    """½ · decay · ‖Wd‖² + ½ · tie · ‖Wd − its mean over the hops‖², for Wd of shape C × (H+1) × F."""
    return decay * tf.nn.l2_loss(Wd) + tie * tf.nn.l2_loss(Wd - tf.reduce_mean(Wd, axis=1, keepdims=True))


def keras_model(weights: Weights) -> keras.Model:
    """The same network from stock Keras layers, so that a saved copy loads anywhere."""
    shape = weights.Wc.shape
    model = keras.Sequential(
        [
            keras.Input(shape, name="PX"),
            keras.layers.EinsumDense("nhf,hf->nhf", shape, activation="tanh", name="diffusion_convolution"),
            keras.layers.Flatten(name="Z"),
            keras.layers.Dense(len(weights.bias), name="scores"),
            keras.layers.Softmax(name="probabilities"),
        ],
        name="dcnn",
    )
    model.set_weights([weights.Wc, weights.Wd.reshape(weights.Wc.size, -1), weights.bias])
    return model


def cross_entropy(truth: tf.Tensor, scores: tf.Tensor) -> tf.Tensor:
    return tf.nn.sparse_softmax_cross_entropy_with_logits(truth, scores)


def hinge(truth: tf.Tensor, scores: tf.Tensor) -> tf.Tensor:
    """How far the true class falls short of leading every other by 1."""
    is_true = tf.one_hot(truth, tf.shape(scores)[1])
    return tf.reduce_max(scores + 1 - is_true, axis=1) - tf.reduce_sum(scores * is_true, axis=1)


LOSSES = {"cross-entropy": cross_entropy, "hinge": hinge}
