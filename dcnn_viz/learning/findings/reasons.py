"""The features that speak most for each prediction, in a few words each."""

from collections.abc import Callable
from functools import cache
from itertools import starmap

import numpy as np
import pandas as pd

from dcnn_viz.core.features.structure import KNOWN_LABELS, SPECTRAL, STRUCTURAL
from dcnn_viz.core.wording import counted
from dcnn_viz.learning.findings.sentence import Sentence, called
from dcnn_viz.learning.findings.topics import twins
from dcnn_viz.learning.results.activations import Activations, activations
from dcnn_viz.learning.results.trained import Trained

MOST_REASONS = 3
NEGLIGIBLE = 0.05  # of the strongest reason's share
NO_REASON = "no feature speaks for it"


def reasons(run: Trained, examples: np.ndarray, for_class: int | None = None) -> pd.api.extensions.ExtensionArray:
    """For each example, the features with the largest shares of a class's score, and where they lie.

    The class is the predicted one by default. Any other is named.
    """
    classes = run.predicted if for_class is None else np.full(len(run.predicted), for_class)
    is_named, opening = classes != run.predicted, "" if for_class is None else f"for {called(run.classes[for_class])}: "
    by_hop, are_alone = list(run.inputs.by_hop()), hears_itself_alone(run)
    known, axes = (range(run.Wc.shape[1])[run.preparation.columns_of(group)] for group in (KNOWN_LABELS, SPECTRAL))
    is_signed = np.sum([(values < 0).sum(axis=0) for values in by_hop], axis=0) > 0
    Wd, twin = np.ascontiguousarray(np.moveaxis(run.Wd, 2, 0)), twins(run.feature_names)

    def worded(feature: int, hop: int, is_high: bool, is_alone: bool) -> str:
        if feature < 0:
            return ""
        if feature in axes:
            return "its place among the communities"
        name = run.feature_names[feature]
        if feature in known:
            return f"the known labels {place(run, name, hop, is_alone)}"
        way = amount(name, is_high, run.task.kind, hop) if is_signed[feature] else ""
        return f"{way} {name} {place(run, name, hop, is_alone)}".strip()

    def lines(block: Activations) -> list[str]:
        features, hops = _strongest(block.Z * Wd[classes[block.examples]], twin, known, axes)
        highs = block.scaled[np.arange(len(hops))[:, None], hops, features] > 0
        phrases = _each(worded, features, hops, highs, np.broadcast_to(are_alone[block.examples, None], hops.shape))
        if known:
            rows, columns = np.nonzero((features == known.start) & (hops == 1))
            tallies = labelled_neighbours(run, block.examples[rows])
            phrases[rows, columns] = _each(lambda *numbers: str(tally(run, *numbers)), *tallies)
        rows_and_others = zip(phrases.tolist(), is_named[block.examples].tolist(), strict=True)
        return [opening * is_other + ("; ".join(filter(None, row)) or NO_REASON) for row, is_other in rows_and_others]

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
    for rank in range(MOST_REASONS):
        best = totals.argmax(axis=1)
        features[:, rank] = np.where(totals[rows, best] > least, best, -1)
        totals[rows, best] = totals[rows, twin[best]] = 0
    return features, shares[rows[:, None], :, features].argmax(axis=2)


def amount(feature: str, is_high: bool, kind: str, hop: int) -> str:
    """The word before a feature's name that says how its value stands to the graph's average."""
    if " = " not in feature and " ≥ " not in feature:
        return "high" if is_high else "low"
    if hop == 0 and kind != "graph":  # the example's own category, which it is in or not
        return "" if is_high else "not"
    if kind == "graph" and not feature.startswith("edge "):
        return "more nodes with" if is_high else "fewer nodes with"
    return "more" if is_high else "less"


def place(run: Trained, feature: str, hop: int, is_alone: bool) -> str:
    """The words after a feature's name that say where its value was gathered."""
    if hop == 0 or feature in STRUCTURAL["size"].names(run.graph):  # a part is as large wherever a walk ends
        return ""
    if is_alone or run.task.kind == "graph":
        return f"after {counted(hop, 'hop')}"
    if hop > 1 or run.settings.normalization in ("lazy-walk", "symmetric"):  # these hear the example itself too
        return f"within {counted(hop, 'hop')}"
    return "in its neighbours" if run.task.kind == "node" else "at its ends"


def hears_itself_alone(run: Trained) -> np.ndarray:
    """For each example, whether it is a node with no neighbour to hear."""
    if run.task.kind != "node":
        return np.zeros(len(run.parts), bool)
    A = run.task.adjacency
    return (np.diff(A.indptr) == (A.diagonal() != 0))[: len(run.parts)]


def labelled_neighbours(run: Trained, nodes: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The commonest training label around each node, the predicted one on a tie, with its count and that of all."""
    assert run.preparation.known is not None
    lent = run.preparation.known.classes
    rows, neighbours = run.task.adjacency[nodes][:, : len(lent)].nonzero()
    heard = (neighbours != nodes[rows]) & (lent[neighbours] >= 0)
    counts = np.zeros((len(nodes), len(run.classes)), int)
    np.add.at(counts, (rows[heard], lent[neighbours[heard]]), 1)
    commonest = (2 * counts + (np.arange(len(run.classes)) == run.predicted[nodes, None])).argmax(axis=1)
    return commonest, counts.max(axis=1), counts.sum(axis=1)


def tally(run: Trained, code: int, count: int, total: int) -> Sentence:
    name = called(run.classes[code])
    if total == 0:
        return Sentence("it has no labelled neighbour")
    if total == 1:
        return Sentence("its one labelled neighbour is {}", (name,))
    return Sentence(f"{count:,} of its {total:,} labelled neighbours {'is' if count == 1 else 'are'} {{}}", (name,))
