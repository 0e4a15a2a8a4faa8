"""Spectral coordinates: a few numbers for each node that are alike within a community."""

import numpy as np
from scipy import sparse

from dcnn_viz.core.blas import one_blas_thread

EXACT_UP_TO = 400  # nodes; past this a dense solver is the slower one
ROUNDS, DEGREE, SPARE = 4, 6, 16
BLOCK_ROWS = 16_384  # that are held in float64 at once


def spectral_coordinates(A: sparse.csr_array, count: int) -> np.ndarray:
    """N × count, from the leading eigenvectors of a symmetric A scaled on both sides by (d + mean d)^-½.

    Adding the mean degree keeps small dangling parts from taking the leading eigenvectors (Qin and Rohe, 2013).
    """
    coordinates = np.zeros((A.shape[0], count), np.float32)
    if A.nnz == 0:
        return coordinates
    degree = A.sum(axis=1)
    scale = sparse.diags_array((degree + degree.mean()) ** -0.5)
    S = sparse.csr_array(scale @ A @ scale)
    with one_blas_thread():
        is_small = S.shape[0] <= EXACT_UP_TO
        values, vectors = np.linalg.eigh(S.toarray()) if is_small else _leading_pairs(S, count + SPARE)
    values, vectors = values[::-1][:count], vectors[:, ::-1][:, :count]
    signs = np.sign(vectors[np.abs(vectors).argmax(axis=0), np.arange(len(values))])  # a solver may return either
    coordinates[:, : len(values)] = vectors * (signs * np.maximum(values, 0) ** 2)
    coordinates[degree == 0] = 0
    coordinates /= np.maximum(np.linalg.norm(coordinates, axis=1, keepdims=True), 1e-9)
    return coordinates * np.float32(0.5 * count**0.5)  # one scale for the block, to a typical size of 0.5


def _leading_pairs(S: sparse.csr_array, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Approximate eigenpairs in rising order, by subspace iteration with a Chebyshev filter.

    The number of products is fixed. Lanczos solvers run until they converge, which on a long path takes minutes.
    """
    S = S.astype(np.float32)
    identity = sparse.eye_array(S.shape[0], dtype=np.float32)
    vectors = np.random.default_rng(0).standard_normal((S.shape[0], count), np.float32)
    values = np.zeros(1)
    for _ in range(ROUNDS):
        # The polynomial stays small on [-1, the least wanted eigenvalue] and grows fast above it.
        half_width = (max(float(values[0]), 0) + 1) / 2
        doubled = (S + (1 - half_width) * identity) * (2 / half_width)
        vectors = _orthonormal(_chebyshev(doubled, vectors))
        values, rotation = np.linalg.eigh(vectors.T @ (S @ vectors))
        vectors = vectors @ rotation
    return values, vectors


def _chebyshev(doubled: sparse.csr_array, vectors: np.ndarray) -> np.ndarray:
    """T(M) · vectors for the Chebyshev polynomial T of DEGREE, given 2M. Overwrites `vectors`."""
    previous, vectors = vectors, doubled @ vectors / 2
    for _ in range(DEGREE - 1):
        previous, vectors = vectors, np.subtract(doubled @ vectors, previous, out=previous)
    return vectors


def _orthonormal(vectors: np.ndarray) -> np.ndarray:
    """Through the Gram matrix, which for a tall block is several times faster than QR."""
    blocks = (block.astype(np.float64) for block in np.array_split(vectors, len(vectors) // BLOCK_ROWS + 1))
    squares, rotation = np.linalg.eigh(sum(block.T @ block for block in blocks))
    return vectors @ (rotation / np.sqrt(np.maximum(squares, 1e-14 * squares[-1]))).astype(np.float32)
