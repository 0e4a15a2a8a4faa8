"""The methods that a DCNN is compared with. Each yields candidates, examples × C, for validation to choose among."""

import warnings
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
from scipy import sparse
from threadpoolctl import ThreadpoolController

from dcnn_viz.core.features.columns import Matrix, dense
from dcnn_viz.core.features.structure import neighbour_counts
from dcnn_viz.core.operators import random_walk, symmetric
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.compare import crf
from dcnn_viz.learning.compare.problem import Problem
from dcnn_viz.learning.model.scaling import FeatureScaling
from dcnn_viz.learning.train.homophily import linked_classes, linked_pairs

INVERSE_PENALTIES = (0.01, 0.1, 1, 10, 100)
SPREADS, SPREAD_ROUNDS = (0.5, 0.8, 0.95), 30
COUPLINGS = (0.25, 0.5, 1)
TREE_LEAVES, TREE_ROUNDS, TREE_COLUMNS = (4, 24), (5, 10, 20, 35, 55, 80, 110, 150, 200), 64
GCN_DECAYS, GCN_STAGES, GCN_WIDTH = (0.0001, 0.005), 40, 32


def majority(problem: Problem) -> Iterator[np.ndarray]:
    yield problem.class_shares


def features_only(problem: Problem) -> Iterator[np.ndarray]:
    from sklearn.linear_model import LogisticRegression

    for inverse_penalty in INVERSE_PENALTIES:
        yield _fitted(LogisticRegression(C=inverse_penalty, max_iter=200), problem.own_features, problem)


def label_propagation(problem: Problem) -> Iterator[np.ndarray]:
    """Label spreading (Zhou and others, 2004), and the harmonic method (Zhu and others, 2003).

    NetworkX has both, but for its own graph objects only, and returns no probabilities.
    """
    A, R = problem.task.adjacency, problem.task.readout.astype(np.float32)
    seeds = R.T @ problem.one_hot
    S, P = (operator(A + A.T).astype(np.float32) for operator in (symmetric, random_walk))
    free = 1 - seeds.sum(axis=1, keepdims=True)
    for operator, share in [*((S, spread) for spread in SPREADS), (P, free)]:
        votes = seeds
        for _ in range(SPREAD_ROUNDS):
            votes = share * (operator @ votes) + seeds
        votes = R @ votes + 1e-20 * problem.class_shares  # where no label arrives, the commonest class wins
        yield votes / votes.sum(axis=1, keepdims=True)


def random_field(problem: Problem) -> Iterator[np.ndarray]:
    """The regression gives the unary terms, training nodes are clamped, and their links give the pairwise ones."""
    A, class_count = problem.task.graph.adjacency, problem.one_hot.shape[1]
    pairs, measured = linked_pairs(A), crf.affinity(linked_classes(A, problem.known), class_count)
    unary = np.where(problem.known[:, None] >= 0, problem.one_hot, problem.answers["features only"])
    yield unary
    for affinity in (measured, np.exp(2 * np.eye(class_count))):
        for coupling in COUPLINGS:
            yield crf.marginals(pairs, unary, affinity**coupling)


def trees_with_degree(problem: Problem) -> Iterator[np.ndarray]:
    return _boosted(np.column_stack([_narrowed(problem.own_features), _degrees(problem.task)]), problem)


def trees_without_degree(problem: Problem) -> Iterator[np.ndarray]:
    return _boosted(_narrowed(problem.own_features), problem)


def convolution(problem: Problem) -> Iterator[np.ndarray]:
    from dcnn_viz.learning.compare.gcn import GCN

    task = gcn_task(problem.task)
    X = FeatureScaling.fitted(task.X).apply(task.X)
    network = GCN(symmetric(task.adjacency).astype(np.float32), X, task.readout, GCN_WIDTH, len(task.table.classes))
    for decay in GCN_DECAYS:
        stages = network.stages(problem.known, decay, task.settings.seed)
        yield from problem.while_improving(islice(stages, GCN_STAGES), patience=6)


def gcn_task(task: Task) -> Task:
    """The GCN hears the nodes' columns, or structural features where they have none, both ways along the edges."""
    return task.having(structure=None, direction="both")


def _boosted(columns: np.ndarray, problem: Problem) -> Iterator[np.ndarray]:
    from sklearn.ensemble import HistGradientBoostingClassifier

    threads, label_count = ThreadpoolController(), int((problem.known >= 0).sum())

    def stages(leaves: int) -> Iterator[np.ndarray]:
        model = HistGradientBoostingClassifier(
            learning_rate=0.2,
            max_leaf_nodes=leaves,
            min_samples_leaf=np.clip(label_count // 20, 2, 20),
            max_bins=np.clip(label_count // 20, 32, 255),
            l2_regularization=1,
            early_stopping=False,
            warm_start=True,
            random_state=problem.task.settings.seed,
        )
        for rounds in TREE_ROUNDS:
            with threads.limit(limits=1, user_api="openmp"):  # on a busy host, threads mostly wait for each other
                probabilities = _fitted(model.set_params(max_iter=rounds), columns, problem)
            yield probabilities

    for leaves in TREE_LEAVES:
        yield from problem.while_improving(stages(leaves), patience=2)


def _fitted(model: Any, columns: Matrix, problem: Problem) -> np.ndarray:
    """The probabilities of a scikit-learn classifier, with 0 for a class that no training example has."""
    rows = np.flatnonzero(problem.known >= 0)
    if not columns.shape[1] or not np.ptp(problem.known[rows]):
        return problem.class_shares
    # A fit that stops short, or has nearly as many classes as examples, is still a candidate for validation.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        model.fit(columns[rows], problem.known[rows])
    probabilities = np.zeros_like(problem.one_hot)
    probabilities[:, model.classes_] = model.predict_proba(columns)
    return probabilities


def _narrowed(features: Matrix) -> np.ndarray:
    """Of wide features, the main directions. The fullest columns stay too, so that words drown no amount."""
    from sklearn.utils.extmath import randomized_svd

    if features.shape[1] <= 2 * TREE_COLUMNS:
        return dense(features)
    fullest = np.argsort(-(features != 0).sum(axis=0), kind="stable")[: TREE_COLUMNS // 4]
    directions = randomized_svd(features, TREE_COLUMNS, n_iter=3, random_state=0)[2]
    return np.column_stack([dense(features[:, fullest]), features @ directions.T])


def _degrees(task: Task) -> np.ndarray:
    """A node's number of neighbours, those of an edge's two ends, or a graph's mean or sum of them."""
    degrees = neighbour_counts(task.graph.edges)
    if task.kind == "edge":
        return np.sort(degrees[task.graph.edges.ends], axis=1)
    return sparse.csr_array(task.readout[:, : len(degrees)]) @ degrees
