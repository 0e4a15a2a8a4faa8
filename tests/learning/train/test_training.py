import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

import dcnn_viz as dv
from dcnn_viz.core.editing import set_directed, set_label
from dcnn_viz.core.settings import Settings
from dcnn_viz.learning.progress import Progress, finish
from dcnn_viz.learning.results import epochs as history
from dcnn_viz.learning.results.what_if import what_if
from dcnn_viz.learning.train.frames import final_places
from dcnn_viz.learning.train.pipeline import refitting, training
from tests.graphs import random_graph, with_words
from tests.learning.graphs import labelled, lopsided, planted, rings_and_paths, with_columns

GRAPH = planted(signal=1)


@pytest.mark.parametrize("recipe", ["default", "paper"])
def test_cora_is_learned(recipe):
    runs = [dv.train(dv.sample("cora"), recipe=recipe, seed=seed) for seed in range(3)]
    assert np.mean([run.test_accuracy for run in runs]) > 0.85
    assert runs[0].Wd.shape == (3, len(runs[0].feature_names), 7)


def test_separate_weights_for_each_hop_cope_when_neighbours_differ():
    graph = planted(300, inside=1, signal=1, shift=1)
    assert dv.train(graph).test_accuracy > dv.train(graph, hops=0).test_accuracy + 0.1


def test_whole_graphs_and_bonds_are_learned():
    assert dv.train(rings_and_paths()).test_accuracy == 1
    assert dv.train(dv.sample("mutag"), task="edge").test_accuracy > 0.75


def test_the_page_and_the_api_train_alike_and_the_seed_decides():
    for graph in (GRAPH, planted(60)):
        page = finish(training(graph, Settings(seed=3, epochs=8)))
        np.testing.assert_array_equal(page.Wd, dv.train(graph, seed=3, epochs=8).Wd)
        assert not np.array_equal(page.parts, dv.train(graph, seed=4, epochs=1).parts)


def test_a_runs_own_split_reproduces_it(run):
    again = dv.train(run.graph, split=run.split, **vars(run.settings))
    np.testing.assert_array_equal(again.probabilities, run.probabilities)


@pytest.mark.parametrize(
    "graph", [set_directed(planted(90, signal=1), True), planted(90), with_words(lopsided(300), 80)]
)
@pytest.mark.parametrize("settings", [{}, {"hops": "auto"}, {"structure": ("spectral", "known-labels")}])
def test_labels_outside_train_and_validation_change_nothing(graph, settings):
    split = dv.train(graph, epochs=1).split[15:]
    run = dv.train(graph, split=split, epochs=5, **settings)
    changed = set_label(graph, "node", np.flatnonzero(np.isin(run.parts, (-1, 2))), run.classes[0])
    again = dv.train(changed, split=split, epochs=5, **settings)
    np.testing.assert_array_equal(again.probabilities, run.probabilities)
    assert again.chosen_settings == run.chosen_settings


def test_validation_labels_reach_no_weight():
    settings = {"epochs": 1, "structure": ("spectral", "known-labels")}
    run = dv.train(GRAPH, **settings)
    changed = set_label(GRAPH, "node", np.flatnonzero(run.parts == 1), "a")
    np.testing.assert_array_equal(dv.train(changed, split=run.split, **settings).Wd, run.Wd)


def test_reordering_the_nodes_only_permutes_the_results(run):
    graph = run.graph
    order = np.random.default_rng(0).permutation(len(graph.nodes))
    shuffled = replace(
        graph,
        nodes=graph.nodes.only(order),
        edges=replace(graph.edges, ends=np.argsort(order)[graph.edges.ends]),
        membership=None if graph.membership is None else graph.membership[order],
    )
    expected = run.probabilities[order] if run.task.kind == "node" else run.probabilities
    np.testing.assert_allclose(what_if(run, shuffled).probabilities, expected, atol=1e-4)


@pytest.mark.parametrize("normalization", ["random-walk", "symmetric"])
def test_a_columns_unit_or_offset_changes_nothing(normalization):
    x0, x1, x2 = (GRAPH.nodes.frame[name] for name in ("x0", "x1", "x2"))
    columns = {"x0": x0, "x1": (x1 > 0.5) * 1.0, "x2": (x2 - 1).clip(lower=0)}
    converted = {name: 1e5 * values + 2020 for name, values in columns.items()}
    one, other = (
        dv.train(with_columns(GRAPH, **each), normalization=normalization, epochs=10) for each in (columns, converted)
    )
    np.testing.assert_allclose(one.probabilities, other.probabilities, atol=1e-4)


def test_one_stray_value_costs_nothing():
    graph = labelled(
        [], np.resize(["a", "b"], 300), x=60 + np.resize([0, 3], 300) + np.random.default_rng(0).normal(size=300)
    )
    stray = with_columns(graph, x=graph.nodes.frame.x.mask(graph.nodes.frame.index == "7", 9_999_999))
    assert dv.train(stray).test_accuracy >= dv.train(graph).test_accuracy - 0.02 > 0.85


def test_narrow_inputs_are_fitted_as_well_as_a_converged_regression_fits_them():
    random = np.random.default_rng(0)
    common, difference = random.normal(size=(2, 1500))
    is_rare = difference + 0.3 * random.normal(size=1500) > 1.2
    graph = labelled([], np.where(is_rare, "yes", "no"), x=common + 0.2 * difference, y=common - 0.2 * difference)
    run = dv.train(graph, hops=0)
    X = run.examples()[:, 0]
    regression = LogisticRegression(C=100).fit(X[run.parts == 0], is_rare[run.parts == 0])
    auc = metrics.roc_auc_score(is_rare[run.parts == 2], regression.decision_function(X[run.parts == 2]))
    assert run.scores["auc"] > auc - 0.02


def test_the_hops_are_tied_only_where_neighbours_share_a_class():
    alike, unlike = (dv.train(planted(300, inside=1, signal=1, shift=shift), structure=()).Wd for shift in (0, 1))
    assert alike.std(axis=0).mean() < 0.3 * np.abs(alike).mean()
    assert unlike.std(axis=0).mean() > 0.6 * np.abs(unlike).mean()


def test_the_untrained_network_already_knows_how_rare_a_class_is():
    first = finish(training(lopsided(), Settings(epochs=1))).history[0]
    assert first.confidence.mean() / 255 == pytest.approx(0.92, abs=0.02)


def test_the_kept_epoch_is_the_best_on_validation(cora_run):
    assert cora_run.best_epoch == max(cora_run.history[1:], key=lambda epoch: epoch.merit).number
    assert cora_run.best_epoch < cora_run.history[-1].number < 100


def test_the_papers_recipe_takes_the_papers_inputs():
    graph = set_directed(dv.sample("cora"), True)
    run = dv.train(graph, recipe="paper", epochs=1)
    assert run.choice == ((), (), False)
    np.testing.assert_allclose(run.examples()[:50], dv.Diffusion(graph).features()[:50], atol=1e-6)


def test_the_chosen_settings_reproduce_a_run_with_nothing_left_to_choose(run):
    again = dv.train(run.graph, **vars(run.chosen_settings))
    np.testing.assert_array_equal(again.probabilities, run.probabilities)
    assert again.choice == ((), (), False)


def test_the_plan_comes_before_the_first_epoch():
    updates = []
    run = finish(training(planted(60), Settings(epochs=2)), updates.append)
    *preparing, plan, _, _, _ = updates
    assert {type(update) for update in preparing} == {Progress}
    assert (plan.settings, plan.split, plan.choice) == (run.task.settings, run.split_summary, run.choice)


def test_few_labels_all_train_and_unlabelled_nodes_are_predicted():
    run = dv.train(set_label(random_graph(0), "node", [0], None))
    assert run.score("train")[1] == run.confusion.sum() == 8
    assert run.test_accuracy is run.macro_f1 is run.history[-1].validation_loss is None
    assert run.best_epoch == 100
    assert "no test accuracy" in run.notes[0]
    assert run.predictions.predicted.notna().all()
    assert pd.isna(run.predictions.split.iloc[0])


def test_a_graph_without_edges_or_usable_columns_still_trains():
    run = dv.train(labelled([], ["a", "a", "b"], note=pd.array([None] * 3, "str")))
    assert run.predictions.predicted.tolist() == ["a", "a", "a"]


def test_the_replay_settles_over_tens_of_epochs():
    run = finish(training(GRAPH, Settings()))
    assert [epoch.number for epoch in run.history] == list(range(len(run.history)))
    assert len(run.history) > 20
    assert run.history[0].confidence.mean() < 100 < 180 < run.history[-1].confidence.mean()
    np.testing.assert_array_equal(run.history[run.best_epoch].predicted, run.predicted)


def test_examples_glide_from_one_cloud_to_the_corners_of_their_classes():
    run = finish(training(GRAPH, Settings()))
    places = np.stack([epoch.places for epoch in run.history]).astype(float)
    nearest = np.linalg.norm(places[run.best_epoch, :, None] - history.corners(3), axis=2).argmin(axis=1)
    assert np.linalg.norm(places[0], axis=1).max() < 0.35
    assert np.linalg.norm(places, axis=2).max() < 1.001
    np.testing.assert_allclose(final_places(run), places[run.best_epoch], atol=0.01)
    assert np.linalg.norm(np.diff(places, axis=0), axis=2).mean(axis=1).max() < 0.35
    assert np.mean(nearest == run.predicted) > 0.95
    np.testing.assert_allclose(run.history[run.best_epoch].weights.Wd, run.Wd, atol=1e-3)


def test_a_history_is_bounded_and_keeps_the_first_best_and_last(monkeypatch):
    whole = finish(training(GRAPH, Settings()))
    monkeypatch.setattr(history, "HISTORY_BYTES", 6000)
    thinned = finish(training(GRAPH, Settings())).history
    assert sum(epoch.predicted.nbytes + epoch.confidence.nbytes + epoch.places.nbytes for epoch in thinned) <= 6000
    assert {0, whole.best_epoch, whole.history[-1].number} <= {epoch.number for epoch in thinned}


def test_refitting_learns_the_held_out_labels_too():
    run = dv.train(labelled([], ["a", "b"] * 30, name=pd.array(range(60), "str")), learning_rate=0.2)
    right = finish(refitting(run)).argmax(axis=1) == run.task.table.class_codes
    assert right[run.parts == 2].mean() > run.test_accuracy + 0.25


def test_refitting_lends_the_held_out_labels_to_their_neighbours():
    """Each of many pairs shares a class. A partner's label is the only clue, and few of them trained."""
    graph = labelled(np.arange(600), np.repeat(np.random.default_rng(0).choice(["a", "b"], 300), 2))
    run = dv.train(graph, 1, structure=("known-labels",))
    assert run.test_accuracy < 0.75 < 0.85 < np.mean(finish(refitting(run)).argmax(axis=1) == graph.nodes.class_codes)


@pytest.mark.parametrize(
    ("classes", "message"), [([None, None], "No node has a label"), (["a", None], "second class"), ([], "No node")]
)
def test_too_few_classes_get_a_plain_message(classes, message):
    with pytest.raises(dv.GraphError, match=message):
        dv.train(labelled([], classes))


@pytest.mark.parametrize("call", [dv.train, dv.compare, dv.Diffusion])
def test_a_mistyped_keyword_or_another_kind_of_graph_gets_a_plain_message(call):
    with pytest.raises(dv.GraphError, match=r'no setting "normalisation"\. Did you mean normalization'):
        call(GRAPH, normalisation="symmetric")
    with pytest.raises(dv.GraphError, match="from_networkx"):
        call(GRAPH.to_networkx())


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"threshold": 0.3}, "two classes, and there are 3"),
        ({"task": "edge", "structure": ("known-labels",)}, "node task only"),
        ({"hops": True}, "whole number"),
    ],
)
def test_a_setting_that_does_not_apply_gets_a_plain_message(settings, message):
    with pytest.raises(dv.GraphError, match=message):
        dv.train(random_graph(0), **settings)


def test_without_tensorflow_training_says_so(monkeypatch):
    monkeypatch.setitem(sys.modules, "tensorflow", None)
    with pytest.raises(dv.GraphError, match="TensorFlow, which is not installed"):
        dv.train(GRAPH)


def test_a_diverging_loss_gets_a_plain_message():
    with pytest.raises(dv.GraphError, match="Lower the learning rate"):
        dv.train(random_graph(0, 60, 90), learning_rate=100)
