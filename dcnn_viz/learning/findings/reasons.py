"""The features that speak most for each prediction, in a few words each."""

from functools import cache

import numpy as np
import pandas as pd

from dcnn_viz.core.features.structure import KNOWN_LABELS, SPECTRAL
from dcnn_viz.core.wording import counted
from dcnn_viz.learning.findings.sentence import Sentence, called
from dcnn_viz.learning.results.activations import Activations, activations
from dcnn_viz.learning.results.trained import Trained

MOST_REASONS = 3
NEGLIGIBLE = 0.05  # of the strongest reason's share
NO_REASON = "no feature speaks for it"


def reasons(run: Trained, examples: np.ndarray) -> pd.api.extensions.ExtensionArray:
    """For each example, the features with the largest shares of its predicted class's score, and where they lie."""
    by_hop = list(run.inputs.by_hop())
    known, axes = (range(run.Wc.shape[1])[run.preparation.columns_of(group)] for group in (KNOWN_LABELS, SPECTRAL))
    is_signed = np.sum([(values < 0).sum(axis=0) for values in by_hop], axis=0) > 0
    Wd = np.ascontiguousarray(np.moveaxis(run.Wd, 2, 0))

    @cache
    def worded(feature: int, hop: int, is_high: bool) -> str:
        if feature in axes:
            return "its place among the communities"
        if feature in known:
            return f"the known labels {_place(run.task.kind, hop)}"
        return _reason(run.feature_names[feature], is_high if is_signed[feature] else None, run.task.kind, hop)

    def lines(block: Activations) -> list[str]:
        features, hops = _strongest(block.Z * Wd[run.predicted[block.examples]], known, axes)
        highs = block.scaled[np.arange(len(hops))[:, None], hops, features] > 0
        phrases = [
            [worded(*reason) for reason in zip(*row, strict=True) if reason[0] >= 0]
            for row in zip(features.tolist(), hops.tolist(), highs.tolist(), strict=True)
        ]
        if known:
            rows, places = np.nonzero((features == known[0]) & (hops == 1))
            for row, place, words in zip(rows, places, labelled_neighbours(run, block.examples[rows]), strict=True):
                phrases[row][place] = str(words)
        return ["; ".join(row) or NO_REASON for row in phrases]

    blocks = [pd.Series(lines(block), dtype="str") for block in activations(run.Wc, by_hop, examples)]
    return pd.concat([pd.Series(dtype="str"), *blocks]).array


def _strongest(shares: np.ndarray, *groups: range) -> tuple[np.ndarray, np.ndarray]:
    """Features, or -1 once none is left that counts, and the leading hop of each. A group counts as its first."""
    for group in filter(None, groups):
        shares[..., group.start] = shares[..., group.start : group.stop].sum(axis=2)
        shares[..., group.start + 1 : group.stop] = 0
    totals, rows = shares.sum(axis=1), np.arange(len(shares))
    least = np.maximum(NEGLIGIBLE * totals.max(axis=1), 0)
    features = np.empty((len(shares), MOST_REASONS), int)
    for place in range(MOST_REASONS):
        best = totals.argmax(axis=1)
        features[:, place] = np.where(totals[rows, best] > least, best, -1)
        totals[rows, best] = 0
    return features, shares[rows[:, None], :, features].argmax(axis=2)


def _reason(feature: str, is_high: bool | None, kind: str, hop: int) -> str:
    """`is_high` is None for a feature that is either there or not."""
    if is_high is not None:
        is_category = " = " in feature or " ≥ " in feature
        feature = f"{(('low', 'high'), ('less', 'more'))[is_category][is_high]} {feature}"
    return f"{feature} {_place(kind, hop)}".rstrip()


def _place(kind: str, hop: int) -> str:
    if hop == 0:
        return ""
    if kind == "graph":
        return f"after {counted(hop, 'hop')}"
    if hop > 1:
        return f"within {hop} hops"
    return "in its neighbours" if kind == "node" else "at its ends"


def labelled_neighbours(run: Trained, nodes: np.ndarray) -> list[Sentence]:
    """The commonest training label around each node, or the predicted one on a tie."""
    assert run.preparation.known is not None
    lent = run.preparation.known.classes
    places, neighbours = run.task.adjacency[nodes][:, : len(lent)].nonzero()
    heard = (neighbours != nodes[places]) & (lent[neighbours] >= 0)
    counts = np.zeros((len(nodes), len(run.classes)), int)
    np.add.at(counts, (places[heard], lent[neighbours[heard]]), 1)
    commonest = (2 * counts + (np.arange(len(run.classes)) == run.predicted[nodes, None])).argmax(axis=1)
    return [
        _tally(most, total, called(run.classes[code]))
        for most, total, code in zip(counts.max(axis=1).tolist(), counts.sum(axis=1).tolist(), commonest, strict=True)
    ]


def _tally(count: int, total: int, name: str) -> Sentence:
    if total == 0:
        return Sentence("it has no labelled neighbour")
    if total == 1:
        return Sentence("its one labelled neighbour is {}", (name,))
    return Sentence(f"{count:,} of its {total:,} labelled neighbours {'is' if count == 1 else 'are'} {{}}", (name,))
