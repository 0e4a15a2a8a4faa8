"""The two-layer graph convolutional network (Kipf and Welling, 2017), in TensorFlow.

    hidden = relu(S · X · W1 + b1)              S = D^-½ (A + I) D^-½
    scores = R · S · hidden · W2 + b2           R reads out the examples

R · S is worked out once. So is S · X, unless X is wide and sparse: then the product would be far fuller than both.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import count
from typing import TypeAlias

import numpy as np
import tensorflow as tf
from scipy import sparse

from dcnn_viz.core.features.columns import Matrix, dense
from dcnn_viz.learning.train.optimizers import Moving, adam

DROPOUT, LEARNING_RATE = 0.5, 0.02
EPOCHS_IN_STAGE = 5

Operand: TypeAlias = tf.Tensor | tf.SparseTensor
VECTOR, MATRIX, SPARSE = tf.TensorSpec([None]), tf.TensorSpec([None, None]), tf.SparseTensorSpec([None, None])


class GCN:
    """The parts of the network that a graph fixes. Each fit brings its own weights."""

    def __init__(self, S: sparse.csr_array, X: Matrix, R: sparse.csr_array, width: int, class_count: int) -> None:
        is_wide = sparse.issparse(X) and X.shape[1] > 4 * width
        self._SX = [_operand(S), _operand(X)] if is_wide else [_operand(S @ dense(X))]
        self._RS, self._shapes = R @ S, [(X.shape[1], width), (width, class_count)]
        self._RS_of_all = _operand(self._RS)
        self._step, self._predict = _traced(is_wide)

    def stages(self, known: np.ndarray, decay: float, seed: int) -> Iterator[np.ndarray]:
        """Train without end on the `known` classes, and yield every example's probabilities after each few epochs."""
        rows, random = np.flatnonzero(known >= 0), np.random.default_rng(seed)
        first = [array for shape in self._shapes for array in _first_layer(shape, random)]
        state = [Moving(*map(tf.constant, (each, 0 * each, 0 * each))) for each in first]
        fixed = self._SX, _operand(self._RS[rows]), tf.constant(known[rows], tf.int32), tf.constant(decay)
        for epoch in count(1):
            state = self._step(state, *fixed, tf.constant([seed, epoch]))
            if epoch % EPOCHS_IN_STAGE == 0:
                yield self.probabilities([each.value for each in state])

    def probabilities(self, weights: list[tf.Tensor]) -> np.ndarray:
        """From W1, b1, W2 and b2."""
        return self._predict(weights, self._SX, self._RS_of_all).numpy()


def _first_layer(shape: tuple[int, int], random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Glorot's uniform weights, and a bias of 0."""
    reach = np.sqrt(6 / sum(shape))
    return random.uniform(-reach, reach, shape).astype(np.float32), np.zeros(shape[1], np.float32)


def _operand(matrix: Matrix) -> Operand:
    if isinstance(matrix, np.ndarray):
        return tf.constant(matrix, tf.float32)
    cells = matrix.tocoo()
    return tf.SparseTensor(np.column_stack(cells.coords).astype(np.int64), cells.data.astype(np.float32), cells.shape)


def _times(left: Operand, right: tf.Tensor) -> tf.Tensor:
    return tf.sparse.sparse_dense_matmul(left, right) if isinstance(left, tf.SparseTensor) else left @ right


def _scores(
    weights: list[tf.Tensor], SX: list[Operand], RS: Operand, dropout_seed: tf.Tensor | None = None
) -> tf.Tensor:
    W1, b1, W2, b2 = weights
    product = W1
    for factor in reversed(SX):
        product = _times(factor, product)
    hidden = tf.nn.relu(product + b1)
    if dropout_seed is not None:
        hidden = tf.nn.experimental.stateless_dropout(hidden, DROPOUT, dropout_seed)
    return _times(RS, hidden @ W2) + b2


def _step(
    state: list[Moving], SX: list[Operand], RS: Operand, truth: tf.Tensor, decay: tf.Tensor, seed_and_epoch: tf.Tensor
) -> list[Moving]:
    W1, _, W2, _ = weights = [each.value for each in state]
    with tf.GradientTape() as tape:
        tape.watch(weights)
        losses = tf.nn.sparse_softmax_cross_entropy_with_logits(truth, _scores(weights, SX, RS, seed_and_epoch))
        cost = tf.reduce_mean(losses) + decay * (tf.nn.l2_loss(W1) + tf.nn.l2_loss(W2))
    epoch = tf.cast(seed_and_epoch[1], tf.float32)
    return [adam(*pair, LEARNING_RATE, epoch) for pair in zip(state, tape.gradient(cost, weights), strict=True)]


@cache
def _traced(is_wide: bool) -> tuple[Callable, Callable]:
    """The training step and the prediction, for arrays of every shape."""
    weights, SX = [MATRIX, VECTOR] * 2, [SPARSE, SPARSE] if is_wide else [MATRIX]
    state, integers = [Moving(each, each, each) for each in weights], tf.TensorSpec([None], tf.int32)
    signature = [state, SX, SPARSE, integers, tf.TensorSpec([]), tf.TensorSpec([2], tf.int32)]
    return (
        tf.function(_step, signature, autograph=False),
        tf.function(lambda *given: tf.nn.softmax(_scores(*given)), [weights, SX, SPARSE], autograph=False),
    )
