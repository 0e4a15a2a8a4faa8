from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import Ridge

import dcnn_viz as dv
from dcnn_viz.core.editing import set_directed
from dcnn_viz.core.settings import Settings
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.train import choice, discriminant
from tests.learning.graphs import labelled, lopsided, planted, rings_and_paths, with_columns


def by_degree(nodes=600, **columns):
    ends = np.random.default_rng(0).integers(nodes, size=(3 * nodes, 2))
    return labelled(ends, np.where(np.bincount(ends.ravel(), minlength=nodes) > 6, "hub", "leaf"), **columns)


def noise(nodes):
    return np.random.default_rng(1).normal(size=nodes)


@pytest.mark.parametrize("signal", [None, 0])
def test_communities_are_learned_with_no_features_or_with_useless_ones(signal):
    run = dv.train(planted(300, signal=signal))
    assert run.test_accuracy > 0.95
    assert run.is_tied
    assert run.settings.structure is None


@pytest.mark.parametrize("columns", [{}, {"x": noise(600)}])
def test_where_roles_decide_nothing_ties_the_run_to_its_graph(columns):
    run = dv.train(by_degree(**columns))
    assert "degree" in run.task.structure
    assert not run.is_tied
    assert run.test_accuracy > 0.95


def test_edges_that_say_nothing_add_nothing():
    run = dv.train(lopsided(share=0.3))
    assert run.choice == (("degree", "triangles", "spectral", "known-labels"), (), False)


def test_the_sample_of_a_large_graph_keeps_the_rare_class(monkeypatch):
    monkeypatch.setattr(choice, "SAMPLE", 40)
    task = Task(labelled([], ["rare"] * 10 + ["usual"] * 990), Settings())
    rows = choice._sample(task, np.full(1000, True), np.random.default_rng(0))
    assert np.bincount(task.table.class_codes[rows]).tolist() == [10, 20]


def test_the_visitor_overrules_validation():
    run = dv.train(set_directed(planted(signal=0), True), structure=(), direction="against")
    assert (run.task.structure, run.task.direction, run.choice) == ((), "against", ((), (), False))


def test_only_what_applies_is_offered():
    assert dv.train(rings_and_paths(), epochs=1).choice.offered == ("degree",)
    assert "known-labels" not in dv.train(dv.sample("relations"), task="edge", epochs=1).choice.offered
    assert dv.train(planted(), recipe="paper", epochs=1).choice.offered == ("spectral",)


@pytest.mark.parametrize("direction", ["along", "against"])
def test_the_direction_that_carries_the_signal_is_found(direction):
    """Each node's class is the sign of x at one other node."""
    heard = np.random.default_rng(0).permutation(300)
    ends = np.column_stack([np.arange(300), heard])[:, :: 1 if direction == "along" else -1]
    graph = labelled(ends, np.where(noise(300)[heard] > 0, "a", "b"), x=noise(300))
    run = dv.train(set_directed(graph, True))
    assert (run.task.direction, run.choice.direction_tried) == (direction, True)
    assert run.test_accuracy > 0.9


def test_reading_a_graph_as_directed_costs_nothing():
    graph = planted(600, inside=0.7, signal=0.7)
    run = dv.train(set_directed(graph, True))
    assert run.task.direction == "both"
    np.testing.assert_allclose(run.probabilities, dv.train(graph).probabilities, atol=1e-5)


def test_a_wide_table_that_suffices_gets_no_group():
    graph, random = planted(600, inside=0), np.random.default_rng(0)
    words = {f"w{i}": (random.random(600) < 0.02 + 0.15 * (np.arange(600) % 3 == i % 3)) * 1 for i in range(90)}
    graph = with_columns(graph, **words)
    assert dv.train(replace(graph, nodes=replace(graph.nodes, features=tuple(words)))).choice.added == ()


def test_condensing_predicts_each_training_example_without_it():
    X = np.random.default_rng(0).normal(size=(30, 80)).astype(np.float32)
    classes = np.append(np.arange(20) % 2, np.full(10, -1))
    centred = X - X[:20].mean(axis=0)
    size = np.mean(np.sum(centred[:20] ** 2, axis=1))
    inputs = np.column_stack([centred, np.full(30, np.sqrt(size))])

    def predicted(row):
        others = np.delete(np.arange(20), row)
        ridge = Ridge(discriminant.KERNEL_RIDGE * size, fit_intercept=False).fit(inputs[others], classes[others] - 0.5)
        return ridge.predict(inputs[[row]])[0]

    found = discriminant.condensed([X], classes)[:20, 1]
    assert np.corrcoef(found, [predicted(row) for row in range(20)])[0, 1] == pytest.approx(1, abs=1e-4)


def test_an_empty_structure_leaves_nothing_to_choose_on_a_graph_without_features():
    run = dv.train(planted(), structure=(), epochs=1)
    assert (run.choice.offered, run.task.structure) == ((), ("degree", "triangles", "spectral"))
