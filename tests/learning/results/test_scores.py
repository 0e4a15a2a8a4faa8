import networkx as nx
import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

import dcnn_viz as dv
from dcnn_viz.learning.results import scores
from tests.learning.graphs import lopsided


@pytest.fixture(scope="module")
def rare_run():
    return dv.train(lopsided(signal=1.5))


def test_scores_of_many_classes_equal_those_of_scikit_learn(cora_run):
    test = cora_run.predictions.query("split == 'test'")
    expected = {
        "accuracy": metrics.accuracy_score(test.label, test.predicted),
        "balanced_accuracy": metrics.balanced_accuracy_score(test.label, test.predicted),
        "macro_f1": metrics.f1_score(test.label, test.predicted, average="macro"),
    }
    assert cora_run.scores.to_dict() == pytest.approx(expected)
    assert (cora_run.test_accuracy, cora_run.macro_f1) == pytest.approx((expected["accuracy"], expected["macro_f1"]))
    expected = metrics.confusion_matrix(test.label, test.predicted, labels=cora_run.classes)
    np.testing.assert_array_equal(cora_run.confusion, expected)
    assert cora_run.threshold is cora_run.rare_class is cora_run.precision_recall is None
    with pytest.raises(dv.GraphError, match="parts two classes"):
        cora_run.with_threshold(0.3)


def test_two_classes_add_the_auc_and_the_rarer_ones_precision_and_recall(rare_run):
    rows = rare_run.parts == 2
    test = rare_run.predictions[rows]
    assert rare_run.rare_class == "rare" == rare_run.classes[0]
    assert rare_run.scores[["auc", "precision", "recall"]].tolist() == pytest.approx(
        [
            metrics.roc_auc_score(test.label, rare_run.probabilities[rows, 1]),
            metrics.precision_score(test.label, test.predicted, pos_label="rare"),
            metrics.recall_score(test.label, test.predicted, pos_label="rare"),
        ]
    )
    assert rare_run.commonest == ("usual", np.mean(test.label == "usual"))


def test_the_measure_counts_ties_as_half_and_copes_with_one_class():
    probabilities = np.array([[0.5, 0.5], [0.5, 0.5], [0.1, 0.9]])
    assert scores.measure(np.array([0, 1, 1]), probabilities) == 0.75
    assert scores.measure(np.array([1, 1, 1]), probabilities) == 0.5


@pytest.mark.parametrize(("right", "total"), [(0, 5), (9, 11), (793, 903)])
def test_the_interval_is_wilsons(right, total):
    expected = stats.binomtest(right, total).proportion_ci(method="wilson")
    assert scores.interval(right / total, total) == pytest.approx(tuple(expected), abs=1e-4)


def test_listing_each_edge_both_ways_narrows_no_interval():
    ends, labels = np.column_stack([np.arange(90), np.arange(1, 91)]), np.random.default_rng(0).choice(list("ab"), 90)
    G = nx.DiGraph(
        [(*pair, {"kind": label}) for each, label in zip(ends, labels, strict=True) for pair in (each, each[::-1])]
    )
    run = dv.train(dv.from_networkx(G, edge_label="kind"), task="edge", epochs=2)
    right, total = run.score("test")
    expected = stats.binomtest(right // 2, total // 2).proportion_ci(method="wilson")
    assert run.interval == pytest.approx(tuple(expected), abs=1e-4)


def test_the_threshold_moves_to_find_a_rare_class_and_probabilities_stay_calibrated(rare_run):
    assert rare_run.threshold > 0.6
    assert rare_run.scores["recall"] > rare_run.with_threshold(0.5).scores["recall"] + 0.15
    assert rare_run.probabilities[:, 0].mean() == pytest.approx(0.08, abs=0.02)
    assert rare_run.beats_guessing


def test_a_few_rare_examples_move_the_threshold_where_they_rank_high_and_are_overlooked():
    rare = np.r_[0.6, 0.55, np.full(4, 0.3), np.full(4, 0.05)]
    second = np.r_[np.linspace(0, 0.1, 180), np.full(4, 0.35), rare]
    assert 0.1 < scores.choose_threshold(np.repeat([0, 1], [184, 10]), np.column_stack([1 - second, second])) < 0.3


def test_the_threshold_stays_without_a_clear_gain():
    assert dv.train(lopsided(share=0.5)).threshold == 0.5
    assert dv.train(lopsided(signal=1.5), recipe="paper", epochs=2).threshold == 0.5


def test_moving_the_threshold_equals_training_with_it(rare_run):
    moved, trained = rare_run.with_threshold(0.95), dv.train(rare_run.graph, threshold=0.95)
    assert moved.predictions.equals(trained.predictions)
    np.testing.assert_array_equal(moved.predicted, moved.probabilities[:, 1] > 0.95)
    assert moved.predictions.confidence.min() < 0.1
    assert moved.predict(moved.graph).predicted.equals(moved.predictions.predicted)
    assert moved.with_threshold(None).threshold == rare_run.threshold


def test_each_point_of_the_curve_is_what_its_threshold_gives_on_validation(rare_run):
    for point in rare_run.precision_recall[::60].itertuples():
        held = rare_run.with_threshold(point.threshold).predictions.query("split == 'validation'")
        precision, recall, f1, _ = metrics.precision_recall_fscore_support(held.label, held.predicted, zero_division=0)
        assert (point.precision, point.recall, point.macro_f1) == pytest.approx((precision[0], recall[0], f1.mean()))


def test_a_run_that_only_guesses_is_known_as_such():
    run = dv.train(lopsided(signal=0), threshold=0.5)
    assert run.test_accuracy > 0.9
    assert (run.beats_guessing, run.never_predicted) == (False, ("rare",))


def test_ranking_above_chance_is_the_test_of_mann_and_whitney():
    truth, random = np.repeat([0, 1], [60, 15]), np.random.default_rng(0)
    for second in 0.15 * truth + random.random((40, 75)):
        found = stats.mannwhitneyu(second[60:], second[:60], use_continuity=False, alternative="greater")
        assert scores.ranks_above_chance(truth, np.column_stack([-second, second])) == (found.pvalue < 0.025)


def test_shuffled_predictions_seldom_beat_chance():
    random, truth = np.random.default_rng(0), np.repeat([0, 1, 2], [200, 70, 30])
    wins = [scores.beats_chance(scores.confusion_of(truth, random.permutation(truth), 3)) for _ in range(1000)]
    assert 0.01 < np.mean(wins) < 0.05
