"""A few columns that keep most of what many columns hold."""

import numpy as np

from dcnn_viz.core.blas import one_blas_thread
from dcnn_viz.core.features.columns import Matrix

ROUNDS = 2


def sketch(X: Matrix, width: int) -> np.ndarray:
    """The centred X along its `width` main directions, the strongest first. They are approximate, at a bounded cost."""
    mean = np.asarray(X.mean(axis=0), np.float32)
    directions = np.random.default_rng(0).standard_normal((X.shape[1], width), np.float32)
    with one_blas_thread():
        for _ in range(ROUNDS):
            directions = X.T @ (X @ directions - mean @ directions)
            squares, rotation = np.linalg.eigh(directions.T.astype(float) @ directions)
            directions = directions @ (rotation / np.sqrt(np.maximum(squares, 1e-10 * squares[-1] + 1e-30))).astype(
                np.float32
            )
        return (X @ directions - mean @ directions)[:, ::-1]
