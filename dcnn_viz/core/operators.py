"""The ways to turn A into P, the matrix of one hop. A[i, j] is the weight of the edge i → j.

A new normalization is one row of OPERATORS: the settings, the page and the sweep all read this table.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import sparse

from dcnn_viz.core.arithmetic import as_decimal


class Entry(NamedTuple):
    """What one entry P[i, j] is worked out from."""

    weight: float  # A[i, j]
    is_loop: bool  # i = j
    out_of_i: float
    out_of_j: float
    into_j: float

    @classmethod
    def of(cls, A: sparse.csr_array, i: int, j: int) -> "Entry":
        return cls(A[i, j], bool(i == j), A[[i]].sum(), A[[j]].sum(), A[:, [j]].sum())


class Operator(NamedTuple):
    title: str
    matrix: Callable[[sparse.csr_array], sparse.csr_array]
    formula: str  # as HTML
    meaning: str
    kernel_meaning: str  # of K for one node
    worked: Callable[[Entry], str]  # the formula with one entry's numbers in it


def random_walk(A: sparse.csr_array) -> sparse.csr_array:
    P = sparse.csr_array(A + sparse.diags_array((A.sum(axis=1) == 0).astype(float)))  # a dead end keeps its walker
    # SciPy would multiply by 1 / rowsum, which overflows for the tiniest weights.
    P.data /= np.repeat(P.sum(axis=1), np.diff(P.indptr))
    return P


def lazy_walk(A: sparse.csr_array) -> sparse.csr_array:
    return sparse.csr_array((sparse.eye_array(A.shape[0]) + random_walk(A)) / 2)


def degree_plus_one(A: sparse.csr_array) -> sparse.csr_array:
    return sparse.csr_array(A / (A.sum(axis=0) + 1))


def symmetric(A: sparse.csr_array) -> sparse.csr_array:
    A = A + sparse.eye_array(A.shape[0])
    root = np.sqrt(A.sum(axis=1))
    return sparse.csr_array(A / root[:, None] / root)


def _step(entry: Entry) -> str:
    if not entry.out_of_i:
        return f"{entry.is_loop:d} (a node with no way out keeps its walker)"
    return f"{as_decimal(entry.weight)} / {as_decimal(entry.out_of_i)}"


_CHANCE = "the chance that a walker from it is on node j after h hops"
_WEIGHT = "how much weight it gives to node j after h hops"

OPERATORS = {
    "random-walk": Operator(
        "Random walk",
        random_walk,
        "P[i,j] = A[i,j] / rowsum(i)",
        "Each row of P sums to 1: the chances of a walker's next step.",
        _CHANCE,
        _step,
    ),
    "lazy-walk": Operator(
        "Lazy walk",
        lazy_walk,
        "P[i,j] = (I[i,j] + A[i,j] / rowsum(i)) / 2",
        "Half of the time the walker stays put, which calms any swing. I is 1 where i = j.",
        _CHANCE,
        lambda entry: f"({entry.is_loop:d} + {_step(entry)}) / 2",
    ),
    "degree-plus-one": Operator(
        "Degree plus one",
        degree_plus_one,
        "P[i,j] = A[i,j] / (colsum(j) + 1)",
        "Busy neighbours count less. Rows of P need not sum to 1.",
        _WEIGHT,
        lambda entry: f"{as_decimal(entry.weight)} / ({as_decimal(entry.into_j)} + 1)",
    ),
    "symmetric": Operator(
        "Symmetric",
        symmetric,
        "P = D<sup>−½</sup> (A + I) D<sup>−½</sup>",
        "I adds a loop to each node, and D holds the row sums of A + I.",
        _WEIGHT,
        lambda entry: "{} / √({}·{})".format(
            *map(as_decimal, (entry.weight + entry.is_loop, entry.out_of_i + 1, entry.out_of_j + 1))
        ),
    ),
}
