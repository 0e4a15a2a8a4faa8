"""What each section of the report says, as plain values. The template only lays them out."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from dcnn_viz.core.wording import counted, listed, quoted
from dcnn_viz.learning.findings.ranking import kept_by, ranked_table
from dcnn_viz.learning.findings.topics import by_topic, topics
from dcnn_viz.learning.results.run import Run

MOST_CLASSES, LEADING_FEATURES, LIST_LENGTH = 12, 5, 15
LEAST_SHARE = 0.0005  # a smaller one would print as 0.0%


class Score(NamedTuple):
    name: str
    value: str
    remark: str


class ClassLine(NamedTuple):
    name: str
    predicted: int  # among all examples
    tested: int
    recall: float | None
    precision: float | None


class Driver(NamedTuple):
    feature: str
    share: float
    way: str  # "for", "against", or "" for a group of features


class Drivers(NamedTuple):
    class_name: str
    features: list[Driver]
    by_hop: list[float]


class Ranking(NamedTuple):
    description: str
    heading: str  # of the probabilities
    table: pd.DataFrame


def headline_scores(run: Run) -> list[Score]:
    if (scores := run.scores) is None or run.interval is None or run.commonest is None:
        return []
    (low, high), (guess, guessed) = run.interval, run.commonest
    found = [
        Score("Test accuracy", f"{scores['accuracy']:.1%}", f"95% interval: {100 * low:.1f}–{high:.1%}"),
        Score("Guessing gets", f"{guessed:.1%}", f"always {quoted(guess)}, so it finds no other class"),
        Score("Macro-F1", f"{scores['macro_f1']:.3f}", "every class counts alike"),
    ]
    return found + ([Score("AUC", f"{scores['auc']:.3f}", "0.5 is chance")] if pd.notna(scores.get("auc")) else [])


def shown_classes(run: Run) -> list[int]:
    """The classes with the most labels."""
    codes = run.task.table.class_codes
    return np.argsort(-np.bincount(codes[codes >= 0]), kind="stable")[:MOST_CLASSES].tolist()


def class_lines(run: Run) -> list[ClassLine]:
    confusion = run.confusion * (run.scores is not None)
    right, tested, called = confusion.diagonal(), confusion.sum(axis=1), confusion.sum(axis=0)
    predicted = np.bincount(run.predicted, minlength=len(run.classes))
    return [
        ClassLine(run.classes[c], predicted[c], tested[c], _share(right[c], tested[c]), _share(right[c], called[c]))
        for c in shown_classes(run)
    ]


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def drivers(run: Run) -> list[Drivers]:
    """With two classes, what speaks for one speaks against the other, so the rarer one stands for both."""
    importance = run.importance
    names = [run.rare_class] if run.rare_class is not None else [run.classes[code] for code in shown_classes(run)]
    length = LEADING_FEATURES * (2 if len(names) == 1 else 1)

    def leading(name: str) -> list[Driver]:
        ways = importance.direction[name].map({1: "for", -1: "against"})
        shares = by_topic(importance.by_feature[name]).nlargest(length)
        return [Driver(str(each), share, ways.get(each, "")) for each, share in shares.items() if share > LEAST_SHARE]

    return [Drivers(name, leading(name), importance.by_hop[name].tolist()) for name in names]


def ranking(run: Run) -> Ranking:
    """The examples without a label are the news. Of two classes, the rarer is usually the one that is sought."""
    among = "unlabelled" if kept_by(run, "unlabelled").any() else "all"
    sought = run.rare_class
    table = ranked_table(run, among, sought, LIST_LENGTH)
    which = counted(len(table), f"{'unlabelled ' * (among != 'all')}{run.task.kind}")
    order = "with the surest predictions" if sought is None else f"with the highest probability of {quoted(sought)}"
    return Ranking(f"The {which} {order}.", "Probability" if sought is None else f"p({sought})", table)


def import_notes(run: Run) -> list[str]:
    """Without the keywords that they offer, which are of no use to the reader of a report."""
    return [re.sub(r"(?s) Pass \w+=.*", "", note) for note in run.graph.notes]


def data_facts(run: Run) -> dict[str, str]:
    graph, table = run.graph, run.task.table
    sizes = [] if graph.members is None else [counted(len(graph.members), "graph")]
    sizes += [
        counted(len(graph.nodes), "node"),
        counted(graph.edge_count, f"{'un' * (not graph.directed)}directed edge"),
    ]
    weighted = f", weighted by {quoted(graph.edges.weight)}" if graph.edges.weight else ""
    labelled = counted((table.class_codes >= 0).sum(), run.task.kind)
    leading = listed(topics(run.importance.by_feature.index).unique(), 8)
    return {
        "Graph": f"{', '.join(sizes)}{weighted}.",
        "Labels": f"{labelled} of {len(table):,}, in {counted(len(run.classes), 'class')}, from {quoted(table.label)}.",
        "Features": f"{len(run.feature_names):,} in all, led by {leading}.",
    }
