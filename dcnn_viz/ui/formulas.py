"""The normalizations in symbols and in words."""

from typing import NamedTuple

from dcnn_viz.ui.text import Html


class Normalization(NamedTuple):
    title: str
    formula: Html
    meaning: str
    kernel_meaning: str  # of K for one node


NORMALIZATIONS = {
    "random-walk": Normalization(
        "Random walk",
        Html("P[i,j] = A[i,j] / rowsum(i)"),
        "Each row of P sums to 1: the chances of a walker's next step.",
        "the chance that a walker from it is on node j after h hops",
    ),
    "degree-plus-one": Normalization(
        "Degree plus one",
        Html("P[i,j] = A[i,j] / (colsum(j) + 1)"),
        "Busy neighbours count less. Rows of P need not sum to 1.",
        "how much weight it gives to node j after h hops",
    ),
    "symmetric": Normalization(
        "Symmetric",
        Html("P = D<sup>−½</sup> (A + I) D<sup>−½</sup>"),
        "I adds a loop to each node, and D holds the row sums of A + I.",
        "how much weight it gives to node j after h hops",
    ),
}
