"""Why this label: one example's class score, split exactly by hop, by feature and by source node.

    score = baseline + Σ_hf Z[h,f] · Wd[h,f,c]

Each term is a share. With s the input of its tanh, Z = s · tanh(s)/s, and holding that ratio fixed makes the term
linear in X. So it splits among the source nodes j by K[i,h,j] · X[j,f].
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from dcnn_viz.core.tasks import position_of
from dcnn_viz.learning.results.trained import Trained


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Explanation:
    """score = baseline + the sum of any one of by_hop, by_feature, by_node and terms."""

    example: str
    for_class: str
    against: str | None  # if given, `score` is the lead of for_class over this class
    score: float
    baseline: float  # the bias
    by_hop: pd.Series
    by_feature: pd.Series
    by_node: pd.Series  # by row id, for the rows within reach; a proportional share of each term
    terms: np.ndarray  # (H+1, F)
    kernel: np.ndarray  # (H+1, rows)
    raw: np.ndarray  # (H+1, F): P·X of the features as given
    scaled: np.ndarray  # what enters the network
    weighted: np.ndarray  # Wc ⊙ scaled
    activations: np.ndarray  # its tanh
    scores: np.ndarray  # (C,)
    probabilities: np.ndarray  # (C,)

    def __repr__(self) -> str:
        return f"<Explanation of {self.example!r}: {self.for_class!r} scores {self.score:.3f}>"


def explain(run: Trained, example: str, for_class: str | None = None, against: str | None = None) -> Explanation:
    task, classes = run.task, pd.Index(run.classes)
    position = position_of(example, task.example_ids, task.kind)
    chosen = run.predicted[position] if for_class is None else position_of(for_class, classes, "class")
    contrast = np.zeros(len(classes))
    contrast[chosen] = 1
    if against is not None:
        contrast[position_of(against, classes, "class")] -= 1

    kernel = run.inputs.kernel(position)
    reached = np.flatnonzero(kernel.any(axis=0))
    K, (raw_X, X) = kernel[:, reached], run.inputs.rows(reached, heard_by=position)
    shift, scale = run.preparation.examples
    scaled = (K @ X - shift) / scale
    weighted = run.Wc * scaled
    activations = np.tanh(weighted)
    scores = np.tensordot(activations, run.Wd) + run.bias

    Wd = run.Wd @ contrast
    terms = activations * Wd
    ratio = np.divide(activations, weighted, out=np.ones_like(weighted), where=weighted != 0)
    gain = Wd * run.Wc * ratio / scale
    by_node = np.sum(K.T * (X @ gain.T), axis=1) - np.sum(gain * shift, axis=1) @ _bearers(K)
    return Explanation(
        example=str(example),
        for_class=run.classes[chosen],
        against=None if against is None else str(against),
        score=float(scores @ contrast),
        baseline=float(run.bias @ contrast),
        by_hop=pd.Series(terms.sum(axis=1)).rename_axis("hop"),
        by_feature=pd.Series(terms.sum(axis=0), pd.Index(run.feature_names, name="feature")),
        by_node=pd.Series(by_node, task.row_ids[reached]),
        terms=terms,
        kernel=kernel,
        raw=K @ raw_X,
        scaled=scaled,
        weighted=weighted,
        activations=activations,
        scores=scores,
        probabilities=special.softmax(scores),
    )


def _bearers(K: np.ndarray) -> np.ndarray:
    """How each hop's shift is shared: as its weight is, or by the example itself where the hop reaches nobody."""
    K = np.where(K.any(axis=1, keepdims=True), K, K[0])
    return K / K.sum(axis=1, keepdims=True)
