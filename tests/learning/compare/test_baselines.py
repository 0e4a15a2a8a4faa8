import itertools

import networkx as nx
import numpy as np
import pytest
from scipy import sparse, special

from dcnn_viz.core.settings import Settings
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.compare import baselines, crf, gcn
from dcnn_viz.learning.compare.methods import DCNN, METHODS
from dcnn_viz.learning.compare.problem import Problem
from dcnn_viz.learning.train.split import TEST, TRAIN, deal
from tests.learning.graphs import labelled, planted, with_columns


def problem_of(graph, parts=None, **settings):
    task = Task(graph, Settings(**settings))
    problem = Problem(task, deal(task) if parts is None else parts)
    problem.answers["features only"] = next(baselines.features_only(problem))
    return problem


def best_accuracy(candidates, problem):
    right = max(candidates(problem), key=problem.merit).argmax(axis=1) == problem.task.table.class_codes
    return right[problem.parts == TEST].mean()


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


@pytest.mark.parametrize("feature_count", [5, 40])
def test_the_gcn_is_the_dense_formula(feature_count):
    random, shapes = np.random.default_rng(0), [(7, 7), (7, feature_count), (3, 7), (feature_count, 4), 4, (4, 2), 2]
    S, X, R, W1, b1, W2, b2 = (random.normal(0, 0.4, shape).astype(np.float32) for shape in shapes)
    found = gcn.GCN(*map(sparse.csr_array, (S, X, R)), width=4, class_count=2).probabilities([W1, b1, W2, b2])
    scores = R @ S @ np.maximum(S @ X @ W1 + b1, 0) @ W2 + b2
    np.testing.assert_allclose(found, special.softmax(scores, axis=1), atol=1e-5)


def test_the_gcn_gathers_weak_features_from_neighbours():
    problem = problem_of(planted(300, signal=1))
    assert best_accuracy(baselines.features_only, problem) < 0.7
    assert best_accuracy(baselines.convolution, problem) > 0.9


@pytest.mark.parametrize("method", [method for method in METHODS if method != DCNN])
def test_no_baseline_hears_a_test_label(method):
    graph = planted(90, signal=1)
    honest = problem_of(graph)
    labels = graph.nodes.frame["class"]
    changed = problem_of(with_columns(graph, **{"class": labels.mask(honest.parts == TEST, "a")}), honest.parts)
    for one, other in zip(*map(METHODS[method].candidates, (honest, changed)), strict=True):
        np.testing.assert_array_equal(one, other)


def test_features_only_is_blind_to_the_edges_whatever_structure_is_on():
    graph = planted(signal=1)
    rewired = labelled([(0, 1)], graph.labels, **{f"x{c}": graph.nodes.frame[f"x{c}"].to_numpy() for c in range(3)})
    one, other = (problem_of(each, structure=("degree", "spectral", "known-labels")) for each in (graph, rewired))
    np.testing.assert_array_equal(one.answers["features only"], other.answers["features only"])


def test_trees_find_one_telling_amount_among_many_words():
    random = np.random.default_rng(0)
    amount = random.normal(size=600)
    words = {f"word {number}": (random.random(600) < 0.08) * 1 for number in range(200)}
    graph = labelled([(0, 1)], np.where(np.abs(amount) > 0.7, "far", "near"), amount=amount, **words)
    assert best_accuracy(baselines.trees_with_degree, problem_of(graph)) > 0.95


def test_a_class_that_no_training_example_has_gets_no_probability():
    graph = planted(60, signal=3)
    codes = graph.nodes.class_codes
    problem = problem_of(graph, np.where(codes == 1, TEST, TRAIN))
    for candidates in (baselines.features_only, baselines.trees_with_degree):
        probabilities = next(candidates(problem))
        assert not probabilities[:, 1].any()
        assert (probabilities.argmax(axis=1) == codes)[codes != 1].mean() > 0.9


def test_early_stopping_waits_for_its_patience_and_no_longer():
    problem = problem_of(planted(60, signal=3))
    good, poor = problem.answers["features only"], problem.class_shares
    assert len(list(problem.while_improving([poor, good, *[poor] * 9], patience=3))) == 5
