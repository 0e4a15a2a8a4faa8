"""The diffusion-convolutional network (Atwood and Towsley, 2016), in TensorFlow and Keras.

    Z      = tanh(Wc ⊙ PX)       one weight for each hop and feature, however many nodes there are
    scores = Z · Wd + bias       one dense layer
    P(y)   = softmax(scores)

PX is examples × (H+1) × F, Wc is (H+1) × F, and Wd is (H+1) × F × C.
"""

import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import keras
import tensorflow as tf

from dcnn_viz.learning.model.numpy_network import Weights


def class_scores(PX: tf.Tensor, Wc: tf.Tensor, Wd: tf.Tensor, bias: tf.Tensor) -> tf.Tensor:
    """The network as a function of its weights, so that one traced training step serves graphs of every size."""
    Z = tf.tanh(Wc * PX)
    # Σ_hf Z[n, h, f] · Wd[h, f, c]. tf.einsum would say it shorter, but keeps megabytes for each shape that it meets.
    return tf.reshape(Z, [-1, tf.size(Wc)]) @ tf.reshape(Wd, [tf.size(Wc), -1]) + bias


def penalty(Wd: tf.Tensor, decay: tf.Tensor, tie: tf.Tensor) -> tf.Tensor:
    """½ · decay · ‖Wd‖² + ½ · tie · ‖Wd − its mean over the hops‖²."""
    return decay * tf.nn.l2_loss(Wd) + tie * tf.nn.l2_loss(Wd - tf.reduce_mean(Wd, axis=0))


def keras_model(weights: Weights, name: str) -> keras.Model:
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
        name=name,
    )
    model.set_weights([weights.Wc, weights.Wd.reshape(weights.Wc.size, -1), weights.bias])
    return model


def keras_bytes(weights: Weights, classes: tuple[str, ...], threshold: float | None) -> bytes:
    """A .keras file. It gives probabilities, so its name and a README.txt inside it say how they become labels."""
    name, rule = "dcnn", "The predicted class is the likeliest."
    if threshold is not None:
        name = f"dcnn_threshold_{threshold:.6g}"
        rule = f"The second class is predicted where its probability is above the threshold, {threshold!r}."
    with TemporaryDirectory() as folder:
        path = Path(folder, "dcnn.keras")
        keras_model(weights, name).save(path)
        with zipfile.ZipFile(path, "a") as archive:
            archive.writestr("README.txt", "\n".join([rule, "The output has a probability for each of:", *classes]))
        return path.read_bytes()


def cross_entropy(truth: tf.Tensor, scores: tf.Tensor) -> tf.Tensor:
    # The bare operation, since validation calls this untraced, where tf.nn's checks cost more than the work.
    return tf.raw_ops.SparseSoftmaxCrossEntropyWithLogits(features=scores, labels=truth).loss


def hinge(truth: tf.Tensor, scores: tf.Tensor) -> tf.Tensor:
    """How far the true class falls short of leading every other by 1."""
    is_true = tf.one_hot(truth, tf.shape(scores)[1])
    return tf.reduce_max(scores + 1 - is_true, axis=1) - tf.reduce_sum(scores * is_true, axis=1)


LOSSES = {"cross-entropy": cross_entropy, "hinge": hinge}
