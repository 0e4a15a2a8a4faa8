"""The one table of the methods in a comparison, in the order of its rows."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from dcnn_viz.learning.compare import baselines
from dcnn_viz.learning.compare.problem import Problem

DCNN = "dcnn"
CONTROL = "trees without degree"  # no row: it shows whether a gain over the regression is owed to the edges at all


class Method(NamedTuple):
    name: str  # within a sentence
    meaning: str
    candidates: Callable[[Problem], Iterator[np.ndarray]] | None  # None: it is trained as `train` does it
    sees_edges: bool = True
    turn: int = 0  # the rows of one turn are shown before the slower methods of the next one start
    effort: int = 1  # its rough share of a progress bar
    tasks: tuple[str, ...] = ("node", "edge", "graph")

    @property
    def title(self) -> str:
        name = self.name.removeprefix("the ")
        return name[0].upper() + name[1:]


METHODS = {
    "majority": Method("the majority", "always the commonest class", baselines.majority, sees_edges=False),
    "features only": Method(
        "features only", "logistic regression, blind to the edges", baselines.features_only, sees_edges=False
    ),
    "label propagation": Method(
        "label propagation", "labels spread along the edges", baselines.label_propagation, tasks=("node", "edge")
    ),
    "crf": Method("the CRF", "a random field of features and labels", baselines.random_field, tasks=("node",)),
    "boosted trees": Method(
        "boosted trees", "on own features and degree", baselines.trees_with_degree, turn=1, effort=8
    ),
    "gcn": Method("the GCN", "a two-layer graph convolutional network", baselines.convolution, turn=2, effort=5),
    DCNN: Method("the DCNN", "the diffusion-convolutional network", None),
    CONTROL: Method("trees on the features alone", "", baselines.trees_without_degree, sees_edges=False, turn=3),
}
