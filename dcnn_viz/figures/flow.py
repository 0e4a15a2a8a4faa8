"""The weight that crosses each edge in one hop.

    K spreads from a node:      the stream j → k carries  K[i, h, j] · P[j, k]
    a feature is gathered:      the stream j → k carries  P[k, j] · PX[j, h, f]

Either way the streams into k add up to its value at hop h + 1. A stream from k to k is weight that stays.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from dcnn_viz.core.wording import counted
from dcnn_viz.figures.basics import as_share

MOST_STREAMS = 300


class Streams(NamedTuple):
    """The largest streams of one hop, between places in the drawn items."""

    sources: np.ndarray
    targets: np.ndarray
    amounts: np.ndarray
    share: float  # of all that moves, drawn or not

    def describe(self) -> str:
        if self.share > 1 - 1e-9:
            return "each stream is as thick as the amount that it carries." if len(self.amounts) else "nothing moves."
        return f"the {counted(len(self.amounts), 'largest stream')} carry {as_share(self.share)} of all that moves."


@dataclass(frozen=True, eq=False)
class Ways:
    """Where weight can go. Entry [j, k] of `between` is the part of item j's value that goes to item k."""

    items: np.ndarray
    between: sparse.csr_array
    widest: np.ndarray  # the largest entry in each row of `between`
    outflow: np.ndarray  # the part of each row's value that goes anywhere

    @classmethod
    def of(cls, P: sparse.csr_array, items: np.ndarray, is_backwards: bool) -> "Ways":
        """A feature comes `backwards`: against the edges, to the nodes that point at it."""
        inside = P if len(items) == P.shape[0] else P[items][:, items]
        between = sparse.csr_array(inside.T if is_backwards else inside)
        return cls(items, between, between.max(axis=1).toarray(), P.sum(axis=0 if is_backwards else 1))

    def streams(self, values: np.ndarray, most: int = MOST_STREAMS) -> Streams:
        """`values` is one hop's row of K or of P·X."""
        held = values[self.items]
        # The largest streams all leave the items whose own largest stream is largest, so no others need be listed.
        leaders = _largest(np.abs(held) * self.widest, most)
        starts, ends = self.between.indptr[leaders], self.between.indptr[leaders + 1]
        counts = ends - starts
        entries = np.repeat(ends - counts.cumsum(), counts) + np.arange(counts.sum())  # SciPy's own slicing is slower
        sources = np.repeat(leaders, counts)
        amounts = held[sources] * self.between.data[entries]
        kept = _largest(np.abs(amounts), most)
        whole = np.abs(values) @ self.outflow
        share = np.abs(amounts[kept]).sum() / whole if whole else 1.0
        return Streams(sources[kept], self.between.indices[entries[kept]], amounts[kept], float(share))


def _largest(sizes: np.ndarray, most: int) -> np.ndarray:
    places = np.flatnonzero(sizes)
    return places if len(places) <= most else places[np.argpartition(sizes[places], -most)[-most:]]
