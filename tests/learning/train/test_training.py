import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import dcnn_viz as dv
from dcnn_viz.core.editing import set_label
from dcnn_viz.core.settings import Settings
from dcnn_viz.learning.progress import finish
from dcnn_viz.learning.results import epochs as history
from dcnn_viz.learning.results.what_if import what_if
from dcnn_viz.learning.train.pipeline import refitting, training
from tests.graphs import random_graph
from tests.learning.graphs import labelled, planted, rings_and_paths, with_columns

GRAPH = planted(signal=1)


def test_the_server_imports_no_heavy_library():
    modules = ", ".join(f"dcnn_viz.learning.{name}" for name in ("api", "jobs", "what_if", "worker"))
    code = f"import sys, {modules}; print([name for name in ('tensorflow', 'keras', 'sklearn') if name in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.parametrize("recipe", ["default", "paper"])
def test_cora_is_learned(recipe):
    runs = [dv.train(dv.sample("cora"), recipe=recipe, seed=seed) for seed in range(3)]
    assert np.mean([run.test_accuracy for run in runs]) > 0.85
    assert runs[0].Wc.shape == (3, 1433)


def test_communities_are_learned_from_the_edges_alone():
    run = dv.train(planted())
    assert run.test_accuracy > 0.9
    assert "community axis 1" in run.feature_names
    assert "validation chose" in run.notes[0]


def test_validation_drops_the_spectrum_where_roles_decide():
    ends = np.random.default_rng(0).integers(240, size=(700, 2))
    degrees = np.bincount(ends.ravel(), minlength=240)
    run = dv.train(labelled(ends, np.where(degrees > 5, "hub", "leaf")))
    assert run.task.structure == ("degree", "triangles")
    assert run.settings.structure is None
    assert run.test_accuracy > 0.9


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


@pytest.mark.parametrize("graph", [planted(60, signal=1), planted(60)])
@pytest.mark.parametrize("hops", [2, "auto"])
def test_test_labels_change_no_prediction(graph, hops):
    run = dv.train(graph, hops, epochs=5)
    changed = set_label(graph, "node", np.flatnonzero(run.parts == 2), "a")
    np.testing.assert_array_equal(dv.train(changed, hops, split=run.split, epochs=5).probabilities, run.probabilities)


def test_validation_labels_reach_no_weight():
    run = dv.train(GRAPH, epochs=1)
    changed = set_label(GRAPH, "node", np.flatnonzero(run.parts == 1), "a")
    np.testing.assert_array_equal(dv.train(changed, split=run.split, epochs=1).Wd, run.Wd)


def test_reordering_the_nodes_only_permutes_the_results(run):
    graph = run.graph
    order = np.random.default_rng(0).permutation(len(graph.nodes))
    shuffled = replace(
        graph,
        nodes=replace(graph.nodes, frame=graph.nodes.frame.iloc[order]),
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


def test_wide_sparse_columns_are_scaled_like_dense_ones():
    words = {f"w{i}": (np.arange(150) % 50 == i) * 1.0 for i in range(50)}
    year = np.random.default_rng(0).integers(1990, 2020, 150)
    run = dv.train(labelled(GRAPH.edges.ends, GRAPH.labels, year=year, **words), epochs=1)
    expected = np.column_stack([(year - year.mean()) / year.std(), *words.values()])
    np.testing.assert_allclose(run.examples()[:, 0], expected, atol=1e-5)


def test_scores_equal_those_of_scikit_learn(cora_run):
    test = cora_run.predictions.query("split == 'test'")
    assert cora_run.test_accuracy == metrics.accuracy_score(test.label, test.predicted)
    assert cora_run.macro_f1 == pytest.approx(metrics.f1_score(test.label, test.predicted, average="macro"))
    expected = metrics.confusion_matrix(test.label, test.predicted, labels=cora_run.classes)
    np.testing.assert_array_equal(cora_run.confusion, expected)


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


def test_a_history_is_bounded_and_keeps_the_first_best_and_last(monkeypatch):
    whole = finish(training(GRAPH, Settings()))
    monkeypatch.setattr(history, "HISTORY_BYTES", 3000)
    thinned = finish(training(GRAPH, Settings())).history
    assert sum(array.nbytes for epoch in thinned for array in epoch[5:]) <= 3000
    assert {0, whole.best_epoch, whole.history[-1].number} <= {epoch.number for epoch in thinned}


def test_refitting_learns_the_held_out_labels_too():
    run = dv.train(labelled([], ["a", "b"] * 30, name=pd.array(range(60), "str")), learning_rate=0.2)
    right = finish(refitting(run)).argmax(axis=1) == run.task.table.class_codes
    assert right[run.parts == 2].mean() > run.test_accuracy + 0.25


@pytest.mark.parametrize(
    ("classes", "message"), [([None, None], "No node has a label"), (["a", None], "second class"), ([], "No node")]
)
def test_too_few_classes_get_a_plain_message(classes, message):
    with pytest.raises(dv.GraphError, match=message):
        dv.train(labelled([], classes))


def test_a_diverging_loss_gets_a_plain_message():
    with pytest.raises(dv.GraphError, match="Lower the learning rate"):
        dv.train(random_graph(0, 60, 90), learning_rate=100)
