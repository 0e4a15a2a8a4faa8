"""The predictions as a ranked list, for the question of which examples to look at."""

import numpy as np
import pandas as pd

from dcnn_viz.core.table import PARTS
from dcnn_viz.core.tasks import position_of
from dcnn_viz.learning.findings.reasons import reasons
from dcnn_viz.learning.results.trained import Trained, named

FILTERS = ("all", "unlabelled", "wrong", "unsure")
UNSURE_BELOW = 0.7  # the probability of the predicted class


def kept_by(run: Trained, among: str) -> np.ndarray:
    """Whether each example passes one of FILTERS."""
    labels = run.task.table.class_codes
    return {
        "all": np.ones(len(labels), bool),
        "unlabelled": labels < 0,
        "wrong": (labels >= 0) & (labels != run.predicted),
        "unsure": run.confidence < UNSURE_BELOW,
    }[among]


def ranked_table(run: Trained, among: str = "all", by: str | None = None, length: int = 20) -> pd.DataFrame:
    """The top of the list, by id. The probability and the reasons are those of the class `by`, or the predicted one.

    The likeliest come first, except that the unsure are listed from the least sure.
    """
    task = run.task
    code = None if by is None else position_of(by, pd.Index(run.classes), "class")
    probability = run.confidence if code is None else run.probabilities[:, code]
    kept = np.flatnonzero(kept_by(run, among))
    sign = 1 if among == "unsure" and by is None else -1
    top = kept[np.argsort(sign * probability[kept], kind="stable")[:length]]
    columns = {
        "name": task.example_names[top],
        "predicted": named(run.predicted[top], run.classes),
        "probability": probability[top],
        "label": named(task.table.class_codes[top], run.classes),
        "split": named(run.parts[top], PARTS),
        "reasons": reasons(run, top, code),
    }
    return pd.DataFrame(columns, task.example_ids[top].rename("id"))
