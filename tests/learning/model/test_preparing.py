import numpy as np
from sklearn.feature_selection import f_classif

from dcnn_viz.core.features.columns import dense
from dcnn_viz.core.settings import Settings
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.model.preparing import own_features, prepare
from tests.learning.graphs import labelled, planted

CLASSES = np.arange(150) % 3


def inputs(graph, **settings):
    return np.stack([dense(hop) for hop in prepare(Task(graph, Settings(**settings)), CLASSES)[1]])


def test_narrow_inputs_are_equally_loud_at_every_hop():
    by_hop = inputs(planted(signal=1), structure=("degree",))
    np.testing.assert_allclose(by_hop.mean(axis=1), 0, atol=1e-5)
    np.testing.assert_allclose(by_hop.std(axis=1), 0.5, atol=1e-5)


def test_a_wide_tables_columns_are_as_loud_as_they_tell_the_classes_apart():
    X = np.random.default_rng(0).random((150, 40)) < 0.2 + 0.5 * np.outer(CLASSES == 0, np.arange(40) < 3)
    graph = labelled([], CLASSES, **{f"w{column}": X[:, column] * 1 for column in range(40)})
    F, _ = f_classif(X * 1.0, CLASSES)
    weight = 2 * F / (2 * F + 147) + 2 / 150
    np.testing.assert_allclose(inputs(graph, hops=0)[0], X * np.sqrt(weight / weight.mean()), atol=1e-4)


def test_community_axes_are_faint_where_they_say_nothing():
    telling, idle = (inputs(planted(inside=inside), structure=("spectral",)) for inside in (1, 0))
    assert telling.std() > 4 * idle.std()


def test_own_features_hold_no_structural_group():
    assert own_features(Task(planted(), Settings())).shape == (150, 0)


def test_a_gap_keeps_a_flag_a_flag():
    assert labelled([], list("aba"), flag=[0, 1, np.nan]).nodes.encoded.values.ravel().tolist() == [0, 1, 0]
