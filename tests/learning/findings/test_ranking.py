import re

import numpy as np
import pytest

import dcnn_viz as dv
from dcnn_viz.core.editing import set_label
from dcnn_viz.learning.findings.gist import gist
from dcnn_viz.learning.findings.ranking import ranked_table
from dcnn_viz.learning.findings.reasons import NO_REASON
from tests.learning.findings.test_gist import assert_worded, without_weaker_twins
from tests.learning.graphs import labelled, planted


@pytest.fixture(scope="module")
def partly_labelled():
    return dv.train(set_label(planted(inside=0.3, signal=1), "node", np.arange(30), None), structure=())


def test_each_filter_keeps_what_it_says_with_the_most_pressing_first(partly_labelled):
    table = partly_labelled.predictions
    expected = {
        "all": table.confidence.nlargest(8),
        "unlabelled": table.confidence[table.label.isna()].nlargest(8),
        "wrong": table.confidence[table.label.notna() & (table.label != table.predicted)].nlargest(8),
        "unsure": table.confidence.nsmallest(8),
    }
    for among, confidence in expected.items():
        listed = ranked_table(partly_labelled, among, length=8)
        assert listed.probability.to_dict() == confidence.to_dict()
        assert listed.index.tolist() == confidence.index.tolist()


def test_it_sorts_by_any_class(partly_labelled):
    listed = ranked_table(partly_labelled, "unlabelled", "b", length=1000)
    assert listed.probability.tolist() == sorted(partly_labelled.probabilities[:30, 1], reverse=True)


def test_the_reasons_are_for_the_class_that_is_sorted_by_and_say_so():
    run = dv.train(planted(signal=2), hops=0, structure=())
    for node, row in ranked_table(run, by="b", length=1000).iterrows():
        shares = run.explain(node, "b").by_feature
        assert row.reasons.startswith("for class b: ") == (row.predicted != "b")
        assert (shares.idxmax() if shares.max() > 0 else NO_REASON) in row.reasons.split("; ")[0]


def test_an_empty_list_keeps_its_columns():
    listed = ranked_table(dv.train(planted(30), epochs=2), "unlabelled")
    assert listed.empty and "reasons" in listed


def test_the_reasons_are_the_largest_bars_of_the_explanation(run):
    for example, words in ranked_table(run, length=1000).reasons.items():
        why = run.explain(example)
        shares = why.by_feature.groupby(lambda name: re.sub(r"known (label).*|(communit)y axis.*", r"\1\2", name)).sum()
        if words == NO_REASON:
            assert shares.max() <= 1e-6
            continue
        largest = without_weaker_twins(shares).nlargest(3)
        for reason, (feature, share) in zip(words.split("; "), largest.items(), strict=False):
            assert share > 0 and feature in reason
            if feature not in ("label", "communit"):
                assert_worded(run, why, reason, run.feature_names.index(feature))


def test_its_own_category_is_had_or_not_and_a_column_of_two_is_one_reason():
    graph = labelled([(node, node + 1) for node in range(59)], list("abb") * 20, colour=["red", "blue", "blue"] * 20)
    run = dv.train(graph, hops=0, structure=())
    for node, words in ranked_table(run, length=1000).reasons.items():
        own, other = ("blue", "red") if int(node) % 3 else ("red", "blue")
        assert words in (f"colour = {own}", f"not colour = {other}")
        assert str(gist(run, run.explain(node))).count("colour") == 1


def test_known_labels_read_as_a_count_of_neighbours():
    run = dv.train(planted(), structure=("known-labels",), hops=1)
    G, table = run.graph.to_networkx(), run.predictions
    tallies = ranked_table(run, length=1000).reasons.str.extract(
        r"(\d+) of its (\d+) labelled neighbours \w+ class (\w)"
    )
    assert len(tallies.dropna()) > 30
    for node, (count, total, name) in tallies.dropna().iterrows():
        labels = table.label[[each for each in G[node] if each != node and table.split[each] == "train"]]
        assert (int(count), int(total)) == (np.sum(labels == name), len(labels))
