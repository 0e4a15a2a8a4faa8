import networkx as nx
import numpy as np
import pytest

import dcnn_viz as dv
from benchmarks.accuracy import blank_features, removal_wins
from dcnn_viz.core.editing import remove_nodes, set_label
from dcnn_viz.learning.results.explanation import worklists
from tests.learning.graphs import planted


def assert_adds_up(run, position, **question):
    why = run.explain(run.task.example_ids[position], **question)
    scores = np.einsum("hf,hfc->c", np.tanh(run.Wc * run.examples()[position]), run.Wd) + run.bias
    expected = scores[run.classes.index(why.for_class)] - (scores[run.classes.index(why.against)] if why.against else 0)
    for breakdown in (why.by_hop, why.by_feature, why.by_node, why.terms):
        assert why.baseline + breakdown.sum() == pytest.approx(expected, abs=1e-4)
    assert why.score == pytest.approx(expected, abs=1e-4)
    np.testing.assert_allclose(why.probabilities, run.probabilities[position], atol=1e-4)


def test_each_breakdown_adds_up_to_the_networks_score(run):
    for position in range(5):
        assert_adds_up(run, position)
        assert_adds_up(run, position, for_class=run.classes[0], against=run.classes[1])


def test_it_adds_up_on_cora_and_only_nodes_within_reach_have_a_share(cora_run):
    G = cora_run.graph.to_networkx()
    for position in (0, 700, 2000):
        assert_adds_up(cora_run, position)
        node = cora_run.graph.node_ids[position]
        assert set(cora_run.explain(node).by_node.index) == set(nx.ego_graph(G, node, radius=2))


def test_the_chain_starts_from_the_raw_diffusion(run):
    why = run.explain(run.task.example_ids[3])
    PX = dv.Diffusion.of(run.graph, run.task.settings).features()
    np.testing.assert_allclose(why.raw, np.tensordot(run.task.readout.toarray()[3], PX, 1), atol=1e-6)
    assert why.for_class == run.predictions.predicted.iloc[3]


def test_a_nodes_share_follows_the_formula():
    run = dv.train(planted(30, signal=2), epochs=20)
    K, X = dv.Diffusion(run.graph).kernel("4"), run.examples()[:, 0]
    s = run.Wc * (K @ X)
    shares = np.einsum("hf,hj,jf->j", run.Wd[:, :, 1] * run.Wc * np.tanh(s) / s, K, X)
    by_node = run.explain("4", "b").by_node
    np.testing.assert_allclose(by_node.reindex(run.graph.node_ids, fill_value=0), shares, atol=1e-5)


@pytest.mark.parametrize(("remove", "least"), [(blank_features, 0.9), (remove_nodes, 0.75)])
def test_removing_the_top_sources_costs_more_than_removing_random_ones(cora_run, remove, least):
    """Deleting a node hands its share of the walk to the others, which may speak for the same class."""
    assert np.mean(removal_wins(cora_run, remove, sample_size=20)) >= least


def test_unknown_names_get_a_plain_message(cora_run):
    with pytest.raises(dv.GraphError, match='no node "nobody"'):
        cora_run.explain("nobody")
    with pytest.raises(dv.GraphError, match='no class "Poetry"'):
        cora_run.explain("35", against="Poetry")


def test_worklists_put_the_most_pressing_first():
    run = dv.train(set_label(planted(inside=0.3, signal=1), "node", np.arange(30), None))
    table = run.predictions.reset_index()
    mistakes = table[table.split.isin(["validation", "test"]) & (table.predicted != table.label)]
    lists = worklists(run, length=5)
    assert lists.mistakes.tolist() == mistakes.confidence.nlargest(5).index.tolist()
    assert lists.uncertain.tolist() == table.confidence[:30].nsmallest(5).index.tolist()
