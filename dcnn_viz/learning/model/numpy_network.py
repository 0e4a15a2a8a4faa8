"""The trained network in NumPy: the twin of network.py that serves the page without TensorFlow."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from dcnn_viz.core.blas import one_blas_thread
from dcnn_viz.core.features.columns import Matrix

BLOCK_CELLS = 2**17  # a block of activations this large stays in the processor's cache


class Weights(NamedTuple):
    Wc: np.ndarray  # (H+1, F)
    Wd: np.ndarray  # (H+1, F, C)
    bias: np.ndarray  # (C,)

    @property
    def size(self) -> int:
        return sum(each.size for each in self)

    def scores(self, by_hop: Iterable[Matrix]) -> np.ndarray:
        """Σ_h tanh(Wc[h] ⊙ PX[:, h]) · Wd[h] + bias, from one examples × F matrix for each hop."""
        with one_blas_thread():
            return sum((_hop_scores(*each) for each in zip(by_hop, self.Wc, self.Wd, strict=True)), self.bias)

    def probabilities(self, by_hop: Iterable[Matrix]) -> np.ndarray:
        return special.softmax(self.scores(by_hop), axis=1)


def _hop_scores(PX: Matrix, Wc: np.ndarray, Wd: np.ndarray) -> np.ndarray:
    if isinstance(PX, np.ndarray):
        blocks = np.array_split(PX, PX.size // BLOCK_CELLS + 1)
        return np.concatenate([np.tanh(Wc * block) @ Wd for block in blocks])
    # tanh(0) = 0, so Z is as sparse as PX.
    return sparse.csr_array((np.tanh(Wc.take(PX.indices) * PX.data), PX.indices, PX.indptr), PX.shape) @ Wd
