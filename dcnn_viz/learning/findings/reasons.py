"""The features that speak most for each prediction, in a few words each."""

from collections.abc import Callable
from functools import cache
from itertools import starmap

import numpy as np
import pandas as pd

from dcnn_viz.core.features.structure import KNOWN_LABELS, SPECTRAL
from dcnn_viz.core.wording import counted
from dcnn_viz.learning.findings.sentence import Sentence, called
from dcnn_viz.learning.findings.topics import twins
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
    Wd, twin = np.ascontiguousarray(np.moveaxis(run.Wd, 2, 0)), twins(run.feature_names)

    def worded(feature: int, hop: int, is_high: int) -> str:
        if feature < 0:
            return ""
        if feature in axes:
            return "its place among the communities"
        if feature in known:
            return f"the known labels {_place(run.task.kind, hop)}"
        name, kind = run.feature_names[feature], run.task.kind
        way = amount(name, bool(is_high), kind, hop) if is_signed[feature] else ""
        return f"{way} {name} {_place(kind, hop)}".strip()

    def lines(block: Activations) -> list[str]:
        features, hops = _strongest(block.Z * Wd[run.predicted[block.examples]], twin, known, axes)
        highs = block.scaled[np.arange(len(hops))[:, None], hops, features] > 0
        phrases = _each(worded, features, hops, highs)
        if known:
            rows, places = np.nonzero((features == known.start) & (hops == 1))
            tallies = labelled_neighbours(run, block.examples[rows])
            phrases[rows, places] = _each(lambda *numbers: str(tally(run, *numbers)), *tallies)
        return ["; ".join(filter(None, row)) or NO_REASON for row in phrases.tolist()]

    blocks = [pd.Series(lines(block), dtype="str") for block in activations(run.Wc, by_hop, examples)]
    return pd.concat([pd.Series(dtype="str"), *blocks]).array


def _each(words: Callable[..., str], *numbers: np.ndarray) -> np.ndarray:
    """The words for each combination of numbers. Few of them differ, and each is worded once."""
    combinations = zip(*(each.ravel().tolist() for each in numbers), strict=True)
    return np.array(list(starmap(cache(words), combinations)), object).reshape(numbers[0].shape)


def _strongest(shares: np.ndarray, twin: np.ndarray, *groups: range) -> tuple[np.ndarray, np.ndarray]:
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
        totals[rows, best] = totals[rows, twin[best]] = 0
    return features, shares[rows[:, None], :, features].argmax(axis=2)


def amount(feature: str, is_high: bool, kind: str, hop: int) -> str:
    """The word before a feature's name that says how its value stands to the graph's average."""
    if " = " not in feature and " ≥ " not in feature:
        return "high" if is_high else "low"
    if hop == 0 and kind != "graph":  # the example's own category, which it is in or not
        return "" if is_high else "not"
    return "more" if is_high else "less"


def _place(kind: str, hop: int) -> str:
    if hop == 0:
        return ""
    if kind == "graph":
        return f"after {counted(hop, 'hop')}"
    if hop > 1:
        return f"within {hop} hops"
    return "in its neighbours" if kind == "node" else "at its ends"


def labelled_neighbours(run: Trained, nodes: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The commonest training label around each node, the predicted one on a tie, with its count and that of all."""
    assert run.preparation.known is not None
    lent = run.preparation.known.classes
    places, neighbours = run.task.adjacency[nodes][:, : len(lent)].nonzero()
    heard = (neighbours != nodes[places]) & (lent[neighbours] >= 0)
    counts = np.zeros((len(nodes), len(run.classes)), int)
    np.add.at(counts, (places[heard], lent[neighbours[heard]]), 1)
    commonest = (2 * counts + (np.arange(len(run.classes)) == run.predicted[nodes, None])).argmax(axis=1)
    return commonest, counts.max(axis=1), counts.sum(axis=1)


def tally(run: Trained, code: int, count: int, total: int) -> Sentence:
    name = called(run.classes[code])
    if total == 0:
        return Sentence("it has no labelled neighbour")
    if total == 1:
        return Sentence("its one labelled neighbour is {}", (name,))
    return Sentence(f"{count:,} of its {total:,} labelled neighbours {'is' if count == 1 else 'are'} {{}}", (name,))
