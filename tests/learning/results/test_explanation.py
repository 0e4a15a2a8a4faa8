import networkx as nx
import numpy as np
import pytest

import dcnn_viz as dv
from benchmarks.accuracy import blank_features, removal_wins
from dcnn_viz.core.editing import remove_nodes
from dcnn_viz.core.features.columns import dense
from tests.learning.graphs import planted


def assert_adds_up(run, position, **question):
    why = run.explain(run.task.example_ids[position], **question)
    scores = np.einsum("hf,hfc->c", np.tanh(run.Wc * run.examples()[position]), run.Wd) + run.bias
    expected = scores[run.classes.index(why.for_class)] - (scores[run.classes.index(why.against)] if why.against else 0)
    for breakdown in (why.by_hop, why.by_feature, why.by_node, why.terms):
        assert why.baseline + breakdown.sum() == pytest.approx(expected, abs=1e-4)
    assert why.score == pytest.approx(expected, abs=1e-4)
    if not why.against:
        np.testing.assert_allclose(why.terms, why.activations * run.Wd[..., run.classes.index(why.for_class)])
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


def test_it_starts_from_the_raw_diffusion(run):
    why = run.explain(run.task.example_ids[3])
    task = run.task.having(structure=tuple(set(run.task.structure) - {"known-labels"}))
    P, X, start = task.P.toarray(), dense(task.X), task.readout.toarray()[3]
    expected = [start @ np.linalg.matrix_power(P, hop) @ X for hop in range(len(run.Wc))]
    raw = np.delete(why.raw, run.preparation.columns_of("known-labels"), axis=1)
    np.testing.assert_allclose(raw, expected, atol=1e-6)
    assert why.for_class == run.predictions.predicted.iloc[3]


def test_a_nodes_share_follows_the_formula():
    run = dv.train(planted(30, signal=2), epochs=20, structure=())
    K, X = dv.Diffusion(run.graph).kernel("4"), run.inputs.rows(np.arange(30), heard_by=4)[1]
    shift, scale = run.preparation.examples
    heard = (dense(X)[:, None] - shift) / scale
    s = run.Wc * np.einsum("hj,jhf->hf", K, heard)
    shares = np.einsum("hf,hj,jhf->j", run.Wd[:, :, 1] * run.Wc * np.tanh(s) / s, K, heard)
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
