import itertools

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import dcnn_viz as dv
from dcnn_viz.core.settings import Settings
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.compare import crf
from dcnn_viz.learning.compare.verdict import verdict
from dcnn_viz.learning.train.loop import finish
from dcnn_viz.worker.jobs import comparing, sweeping
from tests.graphs import random_graph
from tests.learning.graphs import planted, rings_and_paths


@pytest.mark.parametrize("seed", range(4))
def test_belief_propagation_is_exact_on_trees(seed):
    random = np.random.default_rng(seed)
    pairs = np.array(nx.random_labeled_tree(6, seed=seed).edges).T
    unary, half = random.uniform(0.1, 1, (6, 3)), random.uniform(0.1, 1, (3, 3))
    pairwise = half + half.T
    expected = np.zeros((6, 3))
    for y in map(np.array, itertools.product(range(3), repeat=6)):
        expected[range(6), y] += unary[range(6), y].prod() * pairwise[y[pairs[0]], y[pairs[1]]].prod()
    found = crf.marginals(pairs, unary, pairwise, settled=1e-12)
    np.testing.assert_allclose(found, expected / expected.sum(axis=1, keepdims=True), atol=1e-8)


def test_on_cora_the_graph_helps():
    means = dv.compare(dv.sample("cora"), seeds=2)["mean"]
    assert means.index.tolist() == ["majority", "features only", "label propagation", "crf", "dcnn"]
    assert means[["label propagation", "crf", "dcnn"]].min() > means["features only"] + 0.08
    assert means["majority"] == pytest.approx(818 / 2708, abs=0.002)


def test_on_a_random_graph_with_good_features_it_does_not():
    comparison = finish(comparing(planted(450, inside=0, signal=2.5), Settings(), 4))
    assert comparison.verdict[0].startswith("The graph does not help")
    assert comparison.homophily == pytest.approx(1 / 3, abs=0.04)


def test_all_methods_share_the_splits_of_train():
    graph = planted(90)
    comparison = finish(comparing(graph, Settings(seed=7, epochs=20), 2))
    run = dv.train(graph, seed=7, epochs=20)
    assert comparison.scores.loc[7, "dcnn"] == run.test_accuracy
    for method, table in comparison.predictions.items():
        assert table.split.equals(run.predictions.split)
        assert table.query("split == 'test'").eval("predicted == label").mean() == comparison.scores.loc[7, method]
    assert comparison.verdict[0].startswith("The graph helps")
    assert "already sees the graph" in comparison.verdict[-1]


@pytest.mark.parametrize(
    ("graph", "task", "between"),
    [(rings_and_paths(), "graph", []), (random_graph(0, 30, 90), "edge", ["label propagation"])],
)
def test_other_tasks_get_the_baselines_that_apply(graph, task, between):
    comparison = finish(comparing(graph, Settings(task=task, epochs=5), 1))
    assert comparison.table.index.tolist() == ["majority", "features only", *between, "dcnn"]
    assert comparison.homophily is None


@pytest.mark.parametrize(
    ("dcnn", "words"),
    [([0.9, 0.91, 0.9], "The DCNN wins"), ([0.7, 0.71, 0.7], "A baseline wins"), ([0.7, 0.95, 0.85], "within noise")],
)
def test_the_verdict_weighs_a_gap_against_the_noise(dcnn, words):
    scores = pd.DataFrame({"majority": 0.3, "features only": 0.5, "crf": [0.8, 0.81, 0.79], "dcnn": dcnn})
    assert words in verdict(Task(planted(signal=1), Settings()), scores, 100, None)[1]


def test_comparing_without_a_test_part_gets_a_plain_message():
    with pytest.raises(dv.GraphError, match="needs a test part"):
        dv.compare(random_graph(0))


def test_auto_chooses_the_hops_that_the_sweep_recommends():
    graph, settings = planted(signal=0.7), {"seed": 2, "epochs": 10}
    sweep = finish(sweeping(graph, Settings(**settings)))
    assert sweep.best_hops > 0
    best = sweep.table.set_index(["normalization", "hops"])["mean"]
    assert best[sweep.best_normalization, sweep.best_hops] == best.max()
    for normalization in ("random-walk", "symmetric"):
        run = dv.train(graph, "auto", normalization=normalization, **settings)
        assert run.settings.hops == sweep.hops_for(normalization)
