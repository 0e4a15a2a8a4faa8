"""One explanation in a few sentences, each of which follows from its shares."""

import numpy as np
import pandas as pd

from dcnn_viz.core.features.structure import KNOWN_LABELS
from dcnn_viz.learning.findings.reasons import amount, hears_itself_alone, labelled_neighbours, place, tally
from dcnn_viz.learning.findings.sentence import Sentence, called, together
from dcnn_viz.learning.findings.topics import by_topic, twins
from dcnn_viz.learning.results.explanation import Explanation
from dcnn_viz.learning.results.trained import Trained

NEGLIGIBLE = 0.05  # of all the evidence, for and against
CLEARLY_MORE = 1.25  # times as much

# What an example brings itself, and what it gathers.
SOURCES = {
    "node": ("its own features", "its neighbourhood"),
    "edge": ("its own features", "its surroundings"),
    "graph": ("its nodes' own features", "what diffusion gathers"),
}
BIAS = "the network's bias"


def claim(why: Explanation) -> str:
    return " over ".join(called(name) for name in (why.for_class, why.against) if name is not None)


def prediction_sentence(run: Trained, example: int) -> Sentence:
    task, predicted = run.task, run.predicted[example]
    names = (task.example_names[example], run.classes[predicted])
    opening = f"{task.kind.capitalize()} {{}} is predicted {{}} ({run.confidence[example]:.1%} sure"
    if predicted != run.probabilities[example].argmax():
        opening += ", which passes the threshold"
    label = task.table.class_codes[example]
    if label in (-1, predicted):
        return Sentence(f"{opening}; {'it has no label' if label < 0 else 'right'}).", names)
    return Sentence(f"{opening}; its label is {{}}).", (*names, run.classes[label]))


def gist(run: Trained, why: Explanation) -> Sentence:
    example = run.task.example_ids.get_loc(why.example)
    sentences = _balance(run, why), _features(run, why, example), _source(run, why), _labels(run, why, example)
    return sum(sentences, prediction_sentence(run, example))


def _balance(run: Trained, why: Explanation) -> Sentence:
    """A walk that returns to the example is its own doing, so this goes by source and not by hop."""
    own = why.by_hop.iloc[0] if run.task.kind == "graph" else why.by_node[why.example]
    shares = _counting(pd.Series([own, why.by_hop.sum() - own], SOURCES[run.task.kind]))
    if (shares.abs() < abs(why.baseline)).all():  # it is the same for all, so it is news only where it leads
        shares[BIAS] = why.baseline
    shares = shares.sort_values(ascending=False)
    support, against = shares[shares > 0], together(shares.index[shares < 0].tolist())
    if support.empty:
        words = f"The evidence from {against} is against {{}}." if against else "Nothing speaks for {} or against it."
        return Sentence(words, (claim(why),))
    leaders = support.index[support * CLEARLY_MORE > support.iloc[0]].tolist()
    are_level, lesser = len(leaders) > 1, together(support.index[len(leaders) :].tolist())
    words = f"The case for {{}} rests {'about equally ' * are_level}on {together(leaders)}"
    if lesser:
        words += f", and less on {lesser}" if are_level else f" more than on {lesser}"
    if against:
        words += f", while the evidence from {against} is against it"
    return Sentence(f"{words}.", (claim(why),))


def _counting(shares: pd.Series) -> pd.Series:
    return shares[shares.abs() > max(NEGLIGIBLE * shares.abs().sum(), 1e-6)]


def _features(run: Trained, why: Explanation, example: int) -> Sentence:
    """Among thousands, even the leading features have a small part, so each is measured against the largest."""
    shares = by_topic(why.by_feature)
    sizes = shares.abs().to_numpy()
    shares = shares[sizes >= sizes[twins(shares.index.tolist())]]
    least = max(shares.abs().max() / 8, 1e-6)
    leaders = {"for": shares[shares > least].nlargest(3), "against": shares[shares < -2 * least].nsmallest(1)}
    clauses = [f"{way} it: {_slots(run, why, example, found.index)}" for way, found in leaders.items() if len(found)]
    names = tuple(name for found in leaders.values() for name in found.index)
    return Sentence(f"The features that speak most {'; '.join(clauses)}.", names) if names else Sentence()


def _slots(run: Trained, why: Explanation, example: int, features: pd.Index) -> str:
    """A feature can speak by being low, absent or a neighbour's, and its bare name would say otherwise.

    Beside a low one the high ones are called that, or its word would seem to hold for them too.
    """
    columns = {name: run.feature_names.index(name) for name in features if name in run.feature_names}
    hops = {name: int(np.argmax(why.terms[:, at] * why.terms[:, at].sum())) for name, at in columns.items()}
    lows = {name for name, at in columns.items() if why.scaled[hops[name], at] < 0}
    is_alone = hears_itself_alone(run)[example]

    def slot(name: str) -> str:
        if name not in columns:
            return "{}"
        way = amount(name, name not in lows, run.task.kind, hops[name]) if lows else ""
        return f"{way} {{}} {place(run, name, hops[name], is_alone)}".strip()

    return together(list(map(slot, features)))


def _source(run: Trained, why: Explanation) -> Sentence:
    task, shares = run.task, _counting(why.by_node)
    others = shares if task.kind == "graph" else shares.drop(why.example, errors="ignore")
    if others.empty:
        return Sentence()
    leader = others.abs().idxmax()
    row = task.row_ids.get_loc(leader)
    what = "node" if row < len(task.graph.nodes) else "edge"
    place = "within it" if task.kind == "graph" else "around it"
    way = "for" if others[leader] > 0 else "against"
    return Sentence(f"The strongest source {place}, {what} {{}}, speaks {way} it.", (task.row_names[row],))


def _labels(run: Trained, why: Explanation, example: int) -> Sentence:
    share = why.terms[1:2, run.preparation.columns_of(KNOWN_LABELS)].sum()
    if abs(share) <= NEGLIGIBLE * why.by_hop.abs().sum():
        return Sentence()
    words = tally(run, *np.concatenate(labelled_neighbours(run, np.array([example]))))
    return Sentence(f"Going by the training labels, {words.template}.", words.names)
