"""Why this label: one example's class score, split exactly by hop, by feature and by source node.

With s the input of a tanh, tanh(s) = s · tanh(s)/s. Holding that ratio fixed makes the score linear in X:

    score = baseline + Σ_hfj Wd[h,f,c] · Wc[h,f] · K[i,h,j] · X[j,f] · tanh(s)/s
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from dcnn_viz.core.tasks import position_of
from dcnn_viz.learning.results.trained import Trained
from dcnn_viz.learning.train.split import TRAIN


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Explanation:
    """score = baseline + the sum of any one of by_hop, by_feature, by_node and terms."""

    example: str
    for_class: str
    against: str | None  # if given, `score` is the lead of for_class over this class
    score: float
    baseline: float  # the bias, and the shift of standardised examples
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


class Worklists(NamedTuple):
    """Positions of the examples worth a look, the most pressing first."""

    mistakes: np.ndarray  # held out, wrong and confident
    uncertain: np.ndarray  # unlabelled and unsure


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
    unshifted = K @ X / scale
    scaled = unshifted - shift / scale
    weighted = run.Wc * scaled
    activations = np.tanh(weighted)
    scores = np.tensordot(activations, run.Wd) + run.bias

    ratio = np.divide(activations, weighted, out=np.ones_like(weighted), where=weighted != 0)
    gain = (run.Wd @ contrast) * run.Wc * ratio
    terms = gain * unshifted
    return Explanation(
        example=str(example),
        for_class=run.classes[chosen],
        against=None if against is None else str(against),
        score=float(scores @ contrast),
        baseline=float(run.bias @ contrast - np.sum(gain * shift / scale)),
        by_hop=pd.Series(terms.sum(axis=1)).rename_axis("hop"),
        by_feature=pd.Series(terms.sum(axis=0), pd.Index(run.feature_names, name="feature")),
        by_node=pd.Series(np.sum(K.T * (X @ (gain / scale).T), axis=1), task.row_ids[reached]),
        terms=terms,
        kernel=kernel,
        raw=K @ raw_X,
        scaled=scaled,
        weighted=weighted,
        activations=activations,
        scores=scores,
        probabilities=special.softmax(scores),
    )


def worklists(run: Trained, length: int = 20) -> Worklists:
    by_confidence = np.argsort(run.confidence, kind="stable")
    wrong = (run.parts > TRAIN) & (run.predicted != run.task.table.class_codes)
    mistakes = by_confidence[wrong[by_confidence]][::-1]
    return Worklists(mistakes[:length], by_confidence[run.parts[by_confidence] < TRAIN][:length])
