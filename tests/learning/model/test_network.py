import zipfile

import keras
import numpy as np
import pytest
import tensorflow as tf
from scipy import special

import dcnn_viz as dv
from dcnn_viz.core.features.columns import dense
from dcnn_viz.learning.model import network
from dcnn_viz.learning.progress import finish
from dcnn_viz.learning.train import descent as trainer
from dcnn_viz.learning.train import optimizers
from dcnn_viz.worker.jobs import keras_file
from tests.learning.graphs import planted


def test_probabilities_equal_a_dense_forward_pass(run):
    scores = np.einsum("nhf,hfc->nc", np.tanh(run.Wc * run.examples()), run.Wd) + run.bias
    np.testing.assert_allclose(run.probabilities, special.softmax(scores, axis=1), atol=1e-5)


def test_examples_are_the_scaled_features_diffused_and_read_out(run):
    known = run.preparation.columns_of("known-labels")
    task = run.task.having(structure=tuple(set(run.task.structure) - {"known-labels"}))
    scaled = [
        run.preparation.features.of(run.preparation.columns_of(block.source)).apply(task.block_values(block))
        for block in task.blocks
    ]
    P, X = task.P.toarray(), dense(task.stack(scaled))
    PX = np.stack([task.readout @ np.linalg.matrix_power(P, hop) @ X for hop in range(len(run.Wc))], axis=1)
    shift, scale = run.preparation.examples
    np.testing.assert_allclose(np.delete(run.examples() * scale + shift, known, axis=2), PX, atol=1e-4)


def test_tensorflow_trains_the_network_that_numpy_serves(run):
    scores = network.class_scores(run.examples(), *run.weights).numpy()
    np.testing.assert_allclose(special.softmax(scores, axis=1), run.probabilities, atol=1e-5)


def test_validation_measured_the_weights_that_the_run_holds(run):
    best = next(epoch for epoch in run.history if epoch.number == run.best_epoch)
    right, total = run.with_threshold(run.threshold and 0.5).score("validation")
    assert best.validation_accuracy == (right / total if total else None)
    if total and run.settings.recipe == "default":
        truths = run.probabilities[np.arange(len(run.parts)), run.task.table.class_codes][run.parts == 1]
        assert best.validation_loss == pytest.approx(-np.log(truths).mean(), abs=1e-4)


def test_the_keras_file_gives_the_same_probabilities(run, tmp_path):
    path = tmp_path / "model.keras"
    path.write_bytes(finish(keras_file(run)))
    model = keras.saving.load_model(path)
    assert all(type(layer).__module__.startswith("keras.") for layer in model.layers)
    np.testing.assert_allclose(model(run.examples()), run.probabilities, atol=1e-5)


def test_the_keras_file_states_the_threshold(tmp_path):
    path = tmp_path / "model.keras"
    path.write_bytes(finish(keras_file(dv.train(dv.sample("karate"), epochs=1, threshold=0.3))))
    assert keras.saving.load_model(path).name == "dcnn_threshold_0.3"
    assert "above the threshold, 0.3." in zipfile.ZipFile(path).read("README.txt").decode()


def test_the_penalty_holds_back_the_size_of_Wd_and_its_differences_between_hops():
    Wd = tf.constant([[[1.0, 0]], [[3, 0]]])
    assert network.penalty(Wd, decay=1, tie=0) == (1 + 9) / 2
    assert network.penalty(Wd, decay=0, tie=1) == (1 + 1) / 2


def test_the_hinge_asks_for_a_lead_of_one():
    scores = tf.constant([[3.0, 1, 0], [-1, -1.5, -4], [0, 2, 1]])
    np.testing.assert_allclose(network.hinge(tf.constant([0, 0, 0]), scores), [0, 0.5, 3])


@pytest.mark.parametrize(
    ("name", "reference"),
    [
        ("adam", lambda: keras.optimizers.Adam(0.1, beta_1=0.8)),
        ("adagrad", lambda: keras.optimizers.Adagrad(0.1, initial_accumulator_value=0)),
    ],
)
def test_optimizers_step_as_those_of_keras_do(name, reference):
    variable, optimizer = keras.Variable([1.0, -2.0]), reference()
    mine = optimizers.Moving(tf.constant([1.0, -2.0]), tf.zeros(2), tf.zeros(2))
    for step in range(1, 6):
        mine = optimizers.OPTIMIZERS[name](mine, 2 * mine.value, 0.1, tf.constant(float(step)))
        optimizer.apply([2 * variable], [variable])
    np.testing.assert_allclose(mine.value, variable.numpy(), atol=1e-4)


def test_a_new_shape_is_not_traced_again(monkeypatch):
    trainer.warm_up()
    monkeypatch.setattr(trainer, "class_scores", None)  # tracing would call it
    assert dv.train(planted(45, signal=2), hops=5, epochs=2, structure=()).Wc.shape == (6, 3)
