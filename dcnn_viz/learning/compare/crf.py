"""A pairwise conditional random field, solved by loopy belief propagation.

P(y) ∝ Π_i unary[i, y_i] · Π_(i,j) pairwise[y_i, y_j]       over the linked pairs (i, j)
"""

import numpy as np
from scipy import sparse, special

MOST_ROUNDS, SETTLED, DAMPING = 30, 1e-3, 0.3


def marginals(pairs: np.ndarray, unary: np.ndarray, pairwise: np.ndarray, settled: float = SETTLED) -> np.ndarray:
    """Each node's belief, N × C, for a symmetric and positive `pairwise`. On a tree these are the exact marginals."""
    senders, receivers = pairs.ravel(), pairs[::-1].ravel()
    count, half = len(senders), pairs.shape[1]
    inbox = sparse.csr_array((np.ones(count, unary.dtype), (receivers, np.arange(count))), (len(unary), count))
    log_unary = np.log(np.maximum(unary, 1e-30))
    pairwise = (pairwise / pairwise.max()).astype(unary.dtype)
    messages = np.full((count, len(pairwise)), 1 / len(pairwise), unary.dtype)
    beliefs = special.softmax(log_unary, axis=1)
    for _ in range(MOST_ROUNDS):
        # A node tells each neighbour what it believes apart from what that neighbour told it.
        sent = beliefs[senders]
        sent[:half] /= messages[half:]
        sent[half:] /= messages[:half]
        sent = sent @ pairwise
        sent *= (1 - DAMPING) / np.einsum("mc->m", sent)[:, None]
        messages *= DAMPING
        messages += sent
        previous, beliefs = beliefs, special.softmax(log_unary + inbox @ np.log(messages, out=sent), axis=1)
        if np.abs(beliefs - previous).max() < settled:
            break
    return beliefs


def affinity(linked_classes: np.ndarray, class_count: int) -> np.ndarray:
    """How much more often than by chance two classes are linked, from the 2 × M classes of known pairs."""
    counts = np.ones((class_count, class_count))
    np.add.at(counts, tuple(linked_classes), 1)
    counts += counts.T
    return counts * counts.sum() / np.outer(counts.sum(axis=0), counts.sum(axis=0))
