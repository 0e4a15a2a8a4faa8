"""The two-layer graph convolutional network (Kipf and Welling, 2017), in TensorFlow.

    hidden = relu(S · X · W1 + b1)              S = D^-½ (A + I) D^-½
    scores = R · S · hidden · W2 + b2           R reads out the examples

S · X and R · S never change, so the caller works them out once.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import TypeAlias

import numpy as np
import tensorflow as tf
from scipy import sparse

from dcnn_viz.core.features.columns import Matrix
from dcnn_viz.learning.train.optimizers import Moving, adam

DROPOUT, LEARNING_RATE = 0.5, 0.02
EPOCHS_IN_STAGE = 5

Operand: TypeAlias = tf.Tensor | tf.SparseTensor
VECTOR, MATRIX, SPARSE = tf.TensorSpec([None]), tf.TensorSpec([None, None]), tf.SparseTensorSpec([None, None])


def stages(
    SX: Matrix, RS: sparse.csr_array, known: np.ndarray, sizes: tuple[int, int], decay: float, seed: int
) -> Iterator[np.ndarray]:
    """Train without end on the `known` classes, and yield every example's probabilities after each few epochs.

    `sizes` is the width of the hidden layer and the number of classes.
    """
    rows, random = np.flatnonzero(known >= 0), np.random.default_rng(seed)
    first = [array for shape in ((SX.shape[1], sizes[0]), sizes) for array in _first_layer(shape, random)]
    state = [Moving(*map(tf.constant, (each, 0 * each, 0 * each))) for each in first]
    inputs, for_training, for_all = operand(SX), operand(RS[rows]), operand(RS)
    truth, step, predict = tf.constant(known[rows], tf.int32), *_traced(sparse.issparse(SX))
    epoch = 0
    while True:
        for _ in range(EPOCHS_IN_STAGE):
            epoch += 1
            state = step(state, inputs, for_training, truth, tf.constant(decay), tf.constant([seed, epoch]))
        yield predict([each.value for each in state], inputs, for_all).numpy()


def _first_layer(shape: tuple[int, int], random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Glorot's uniform weights, and a bias of 0."""
    reach = np.sqrt(6 / sum(shape))
    return random.uniform(-reach, reach, shape).astype(np.float32), np.zeros(shape[1], np.float32)


def operand(matrix: Matrix) -> Operand:
    if isinstance(matrix, np.ndarray):
        return tf.constant(matrix, tf.float32)
    cells = matrix.tocoo()
    return tf.SparseTensor(np.column_stack(cells.coords).astype(np.int64), cells.data.astype(np.float32), cells.shape)


def _times(left: Operand, right: tf.Tensor) -> tf.Tensor:
    return tf.sparse.sparse_dense_matmul(left, right) if isinstance(left, tf.SparseTensor) else left @ right


def probabilities(weights: list[tf.Tensor], SX: Operand, RS: Operand) -> tf.Tensor:
    return tf.nn.softmax(_scores(weights, SX, RS))


def _scores(weights: list[tf.Tensor], SX: Operand, RS: Operand, dropout_seed: tf.Tensor | None = None) -> tf.Tensor:
    W1, b1, W2, b2 = weights
    hidden = tf.nn.relu(_times(SX, W1) + b1)
    if dropout_seed is not None:
        hidden = tf.nn.experimental.stateless_dropout(hidden, DROPOUT, dropout_seed)
    return _times(RS, hidden @ W2) + b2


def _step(
    state: list[Moving], SX: Operand, RS: Operand, truth: tf.Tensor, decay: tf.Tensor, seed_and_epoch: tf.Tensor
) -> list[Moving]:
    W1, _, W2, _ = weights = [each.value for each in state]
    with tf.GradientTape() as tape:
        tape.watch(weights)
        losses = tf.nn.sparse_softmax_cross_entropy_with_logits(truth, _scores(weights, SX, RS, seed_and_epoch))
        cost = tf.reduce_mean(losses) + decay * (tf.nn.l2_loss(W1) + tf.nn.l2_loss(W2))
    epoch = tf.cast(seed_and_epoch[1], tf.float32)
    return [adam(*pair, LEARNING_RATE, epoch) for pair in zip(state, tape.gradient(cost, weights), strict=True)]


@cache
def _traced(is_sparse: bool) -> tuple[Callable, Callable]:
    """The training step and the prediction, for arrays of every shape."""
    weights, SX = [MATRIX, VECTOR] * 2, SPARSE if is_sparse else MATRIX
    state, integers = [Moving(each, each, each) for each in weights], tf.TensorSpec([None], tf.int32)
    step = tf.function(_step, [state, SX, SPARSE, integers, tf.TensorSpec([]), tf.TensorSpec([2], tf.int32)], False)
    return step, tf.function(probabilities, [weights, SX, SPARSE], False)
