"""What drives a run overall: how much of the variation in each class's score is due to each feature and hop.

A score is the bias plus the shares Z[h,f] · Wd[h,f,c] that an explanation shows. So its variance over the examples
splits exactly into the covariance of each share with the score. A share that is the same everywhere counts for nothing.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from dcnn_viz.core.blas import one_blas_thread
from dcnn_viz.learning.results.activations import activations
from dcnn_viz.learning.results.trained import Trained

MEANING = "Each figure is the part of the variation in a class's score, over all examples, that is due to that source."


@dataclass(frozen=True, eq=False, repr=False)
class Importance:
    """Each table has a column for each class. Those of by_feature and by_hop add up to 1."""

    by_feature: pd.DataFrame  # the feature that counts most on average comes first
    by_hop: pd.DataFrame
    direction: pd.DataFrame  # by feature: 1 where more of it speaks for the class, and -1 where it speaks against

    def __repr__(self) -> str:
        return f"<Importance of {len(self.by_feature):,} features, led by {self.by_feature.index[0]!r}>"

    def leading(self, class_name: str, count: int) -> pd.Series:
        return self.by_feature[class_name].nlargest(count)


def importance_of(run: Trained) -> Importance:
    parts = run.Wd * _covariances(run)
    variances = parts.sum(axis=(0, 1))
    parts = np.divide(parts, variances, out=np.zeros_like(parts), where=variances > 0)
    order = np.argsort(-parts.sum(axis=(0, 2)), kind="stable")
    features, classes = pd.Index(run.feature_names, name="feature")[order], pd.Index(run.classes, name="class")
    # Hops may pull opposite ways, and then those that count most decide.
    direction = np.where((np.abs(parts) * np.sign(run.Wc[..., None] * run.Wd)).sum(axis=0) < 0, -1, 1)
    return Importance(
        pd.DataFrame(parts.sum(axis=0)[order], features, classes),
        pd.DataFrame(parts.sum(axis=1), columns=classes).rename_axis("hop"),
        pd.DataFrame(direction[order], features, classes)[~features.duplicated()],  # a user's column may share a name
    )


def _covariances(run: Trained) -> np.ndarray:
    """Of each activation with each class's score, in the shape of Wd."""
    count, Wd = len(run.parts), run.Wd.reshape(run.Wc.size, -1)
    sums, products = np.zeros(len(Wd)), np.zeros(Wd.shape)
    with one_blas_thread():
        for block in activations(run.Wc, list(run.inputs.by_hop()), np.arange(count)):
            Z = block.Z.reshape(len(block.examples), -1)
            sums += Z.sum(axis=0, dtype=float)
            products += Z.T @ (Z @ Wd)
    means = sums / count
    return (products / count - np.outer(means, means @ Wd)).reshape(run.Wd.shape)
