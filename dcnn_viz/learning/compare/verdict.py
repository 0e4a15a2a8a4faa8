"""A comparison in plain words."""

import numpy as np
import pandas as pd

from dcnn_viz.core.features.structure import STRUCTURAL
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.train.homophily import Homophily

NAMES = {
    "majority": "guessing the commonest class",
    "features only": "features only",
    "label propagation": "label propagation",
    "crf": "the CRF",
    "dcnn": "the DCNN",
}
LEAST_GAP = 0.01  # a smaller difference in accuracy is of no practical weight, however steady


def verdict(task: Task, scores: pd.DataFrame, test_count: int, agreement: Homophily | None) -> tuple[str, ...]:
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
    seeing = str(means.drop("majority" if only_structure else ["majority", "features only"]).idxmax())
    rival = str(means.drop("dcnn").idxmax())
    if beats(seeing, blind):
        sentences = [f"The graph helps: {scored(seeing)} beats {scored(blind)}."]
    else:
        what = "Diffusion" if task.structure and not only_structure else "The graph"
        sentences = [f"{what} does not help here: no method that uses it clearly beats {scored(blind)}."]
        rival = blind if beats(blind, "dcnn") else rival

    if beats("dcnn", rival):
        lead = "" if rival == blind else f", with {means['dcnn']:.1%}, ahead of {scored(rival)}"
        sentences.append(f"The DCNN wins{lead}.")
    elif beats(rival, "dcnn"):
        sentences.append(f"A baseline wins: {scored(rival)} is ahead of {scored('dcnn')}.")
        if rival in ("label propagation", "crf") and "spectral" not in task.structure:
            sentences.append("Turning on the community axes among the structural features may close the gap.")
    else:
        sentences.append(f"The difference between {scored('dcnn')} and {scored(rival)} is within noise.")

    if agreement:
        sentences.append("{:.0%} of the edges join equal labels, where chance would give {:.0%}.".format(*agreement))
    if task.structure:
        which = "The features" if only_structure else "Some features"
        sentences.append(f"{which} are worked out from the edges, so “features only” already sees the graph.")
    if task.kind == "node" and "crf" not in scores:
        sentences.append("The CRF is left out: its messages would not fit in memory.")
    return tuple(sentences)
