"""A comparison in plain words."""

import numpy as np
import pandas as pd

from dcnn_viz.core.structure import STRUCTURAL
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.crf import linked_pairs

NAMES = {
    "majority": "guessing the commonest class",
    "features only": "features only",
    "label propagation": "label propagation",
    "crf": "the CRF",
    "dcnn": "the DCNN",
}
LEAST_GAP = 0.01  # a smaller difference in accuracy is of no practical weight, however steady


def homophily(task: Task) -> float | None:
    """The share of the edges between labelled nodes that join equal labels."""
    if task.kind != "node":
        return None
    ends = task.table.class_codes[linked_pairs(task.graph.adjacency)]
    ends = ends[:, (ends >= 0).all(axis=0)]
    return float(np.mean(ends[0] == ends[1])) if ends.size else None


def verdict(task: Task, scores: pd.DataFrame, test_count: int) -> tuple[str, ...]:
    """`scores` is test accuracy, seeds × methods."""
    means = scores.mean()

    def beats(one: str, other: str) -> bool:
        """By more than two standard errors of the paired differences, or of one split's sampling if there is one."""
        gaps = scores[one] - scores[other]
        error = gaps.sem() if len(gaps) > 1 else np.sqrt(2 * means[one] * (1 - means[one]) / test_count)
        return gaps.mean() > max(2 * error, LEAST_GAP)

    def scored(method: str) -> str:
        return f"{NAMES[method]} ({means[method]:.1%})"

    # Structural features already see the graph, so without other features only guessing is blind to it.
    only_structure = all(block.source in STRUCTURAL for block in task.blocks)
    blind = "majority" if only_structure else str(means[["majority", "features only"]].idxmax())
    seeing = str(
        means.drop(["majority", blind]).drop([] if only_structure else ["features only"], errors="ignore").idxmax()
    )
    if beats(seeing, blind):
        sentences = [f"The graph helps: {scored(seeing)} beats {scored(blind)}."]
    else:
        sentences = [f"The graph does not help here: no method that uses it clearly beats {scored(blind)}."]

    rival = str(means.drop("dcnn").idxmax())
    if beats("dcnn", rival):
        sentences.append(f"The DCNN wins, with {means['dcnn']:.1%}, ahead of {scored(rival)}.")
    elif beats(rival, "dcnn"):
        sentences.append(f"A baseline wins: {scored(rival)} is ahead of {scored('dcnn')}.")
    else:
        sentences.append(f"The difference between {scored('dcnn')} and {scored(rival)} is within noise.")

    if (share := homophily(task)) is not None:
        codes = task.table.class_codes
        chance = np.sum((np.bincount(codes[codes >= 0]) / np.sum(codes >= 0)) ** 2)
        sentences.append(f"{share:.0%} of the edges join equal labels, where chance would give {chance:.0%}.")
    if task.structure:
        which = "The features" if only_structure else "Some features"
        sentences.append(f"{which} are worked out from the edges, so “features only” already sees the graph.")
    if task.kind == "node" and "crf" not in scores:
        sentences.append("The CRF is left out: its messages would not fit in memory.")
    return tuple(sentences)
