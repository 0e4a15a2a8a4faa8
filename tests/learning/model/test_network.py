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
    task, (shift, scale) = run.task, run.preparation.features
    owns = [np.ones((task.block_values(block).shape[0], len(block.names))) for block in task.blocks]
    X = (dense(task.X) - shift) / scale * dense(task.stack(owns))
    P = dv.Diffusion.of(run.graph, task.settings).P.toarray()
    PX = np.stack([task.readout @ np.linalg.matrix_power(P, hop) @ X for hop in range(len(run.Wc))], axis=1)
    PX = (PX - run.preparation.examples.shift) / run.preparation.examples.scale
    scores = np.einsum("nhf,hfc->nc", np.tanh(run.Wc * PX), run.Wd) + run.bias
    np.testing.assert_allclose(run.probabilities, special.softmax(scores, axis=1), atol=1e-4)


def test_tensorflow_measured_the_network_that_the_run_holds(run):
    best = next(epoch for epoch in run.history if epoch.number == run.best_epoch)
    right, total = run.score("validation")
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


def test_the_written_gradient_equals_automatic_differentiation():
    random = np.random.default_rng(0)
    PX, *weights = (tf.constant(random.normal(size=shape)) for shape in [(5, 6), (6,), (3, 6), (3,)])
    with tf.GradientTape(persistent=True) as tape:
        tape.watch(weights)
        Wc, Wd, bias = weights
        written = tf.sin(network.class_scores(PX, *weights))
        automatic = tf.sin(tf.tanh(Wc * PX) @ tf.transpose(Wd) + bias)
    for one, other in zip(tape.gradient(written, weights), tape.gradient(automatic, weights), strict=True):
        np.testing.assert_allclose(one, other, atol=1e-12)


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
    assert dv.train(planted(45, signal=2), hops=5, epochs=2).Wc.shape == (6, 3)
