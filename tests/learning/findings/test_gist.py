"""Each claim is read back out of the sentence, and held against the shares."""

import re

import numpy as np
import pytest

import dcnn_viz as dv
from dcnn_viz.core.editing import add_node
from dcnn_viz.learning.findings.gist import gist
from dcnn_viz.learning.findings.topics import POOLED, by_topic
from tests.graphs import AWKWARD_NAMES, random_graph
from tests.learning.graphs import planted

LOW = "^(low|less|not|fewer nodes with) "
PLACE = r" (in its neighbours|at its ends|(within|after) \d+ hops?)$"


def assert_worded(run, why, phrase, column, sign=1):
    """A phrase says where the feature's leading share comes from, and whether the value there is low."""
    hop = np.argmax(sign * why.terms[:, column])
    assert bool(re.search(PLACE, phrase)) == (hop > 0 and "part size" not in phrase)
    assert bool(re.match(LOW, phrase)) == (why.scaled[hop, column] < 0)
    if phrase.endswith("neighbours"):
        assert len(why.by_node) > 1 and run.settings.normalization in ("random-walk", "degree-plus-one")


def shares_by_phrase(run, why):
    own = why.by_hop[0] if run.task.kind == "graph" else why.by_node[why.example]
    return {"own features": own, "neighbourhood|surroundings|diffusion": why.by_node.sum() - own, "bias": why.baseline}


def without_weaker_twins(shares, strength=float):
    columns = shares.index.str.extract("(.*) = ", expand=False)
    pairs = (pair for _, pair in shares.groupby(columns.to_numpy()) if len(pair) == 2)
    return shares.drop([pair.map(strength).idxmin() for pair in pairs])


def assert_true(run, why):
    text, sources = str(gist(run, why)), shares_by_phrase(run, why)

    def named_in(pattern):
        clause = re.search(pattern, text)
        return [share for phrase, share in sources.items() if clause and re.search(phrase, clause[1])]

    leaders = named_in(r"rests (?:about equally )?on (.*?)(?: more than|, and less|, while|\.)")
    lesser, against = (
        named_in(r"(?:more than|and less) on (.*?)(?:, while|\.)"),
        named_in(r"evidence from (.*?) is against"),
    )
    assert leaders or against or "Nothing speaks" in text
    assert all(share > 0 for share in leaders + lesser) and all(share < 0 for share in against)
    assert all(share < min(leaders) for share in lesser)
    assert ("about equally" in text) == (len(leaders) > 1) and not (len(leaders) > 1 and "more than on" in text)
    assert not leaders or max(leaders) < 1.3 * min(leaders)
    largest = max(sources.values(), key=abs)
    assert largest in leaders + against or "Nothing speaks" in text

    for way, names in re.findall(r"(?:speak most|;) (for|against) it: (.*?)(?=; against|\.(?: |$))", text):
        phrases, sign = re.split(", | and ", names), 1 if way == "for" else -1
        names = [re.sub(f"{LOW}|^(high|more nodes with|more) |{PLACE}", "", phrase) for phrase in phrases]
        for phrase, name in zip(phrases, names, strict=True):
            for column in np.flatnonzero(why.by_feature.index == name):
                assert_worded(run, why, phrase, column, sign)
        if any(re.match(LOW, phrase) for phrase in phrases):
            assert all(
                phrase != name or " = " in name or " ≥ " in name or name in POOLED.values()
                for phrase, name in zip(phrases, names, strict=True)
            )
        shares = without_weaker_twins(by_topic(why.by_feature), abs) * sign
        assert names == shares.nlargest(len(names)).index.tolist() and (shares[names] > 0).all()
    assert "The features that speak most" in text
    if source := re.search(r"source (?:around|within) it, (?:node|edge) (.*), speaks (for|against) it", text):
        others = why.by_node if run.task.kind == "graph" else why.by_node.drop(why.example)
        share = others[run.task.row_ids[run.task.row_names.get_loc(source[1])]]
        assert abs(share) == others.abs().max() >= 0.05 * why.by_node.abs().sum()
        assert (share > 0) == (source[2] == "for")
    return text


def test_every_sentence_follows_from_the_shares(run):
    for example, row in run.predictions.iterrows():
        text = assert_true(run, run.explain(example))
        assert f"is predicted {row.predicted} ({row.confidence:.1%} sure" in text
        assert ("; right)" in text) == (row.predicted == row.label)
        assert_true(run, run.explain(example, run.classes[0], run.classes[1]))


def test_it_holds_on_cora(cora_run):
    texts = [assert_true(cora_run, cora_run.explain(node)) for node in cora_run.graph.node_ids[::20]]
    for claim in ("rests on its own", "rests on its neighbourhood", "about equally", "is against", "strongest source"):
        assert any(claim in text for text in texts)


@pytest.mark.parametrize("normalization", ["random-walk", "symmetric", "lazy-walk"])
def test_a_node_without_edges_never_rests_on_a_neighbourhood(normalization):
    run = dv.train(add_node(planted(60, signal=2), "alone"), normalization=normalization, structure=())
    for name in run.classes:
        text = assert_true(run, run.explain("alone", name))
        assert "own features" in text and "neighbour" not in text and "source" not in text


def test_known_labels_are_counted_among_the_neighbours():
    run = dv.train(planted(), structure=("known-labels",))
    G, table, told = run.graph.to_networkx(), run.predictions, 0
    for node in G:
        text = assert_true(run, run.explain(node))
        labels = table.label[[each for each in G[node] if each != node and table.split[each] == "train"]]
        if tally := re.search(r"(\d+) of its (\d+) labelled neighbours (?:is|are) class (\w)", text):
            assert (int(tally[1]), int(tally[2])) == (np.sum(labels == tally[3]), len(labels))
            told += 1
    assert told > len(G) / 3


def test_names_stay_out_of_the_template():
    run = dv.train(random_graph(0, ids=AWKWARD_NAMES), epochs=3)
    for node in run.graph.node_ids:
        sentence = gist(run, run.explain(node))
        assert sentence.names[0] == node and str(sentence).startswith(f"Node {node} is predicted")
        assert "<" not in sentence.template
