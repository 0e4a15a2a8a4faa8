import numpy as np
import pytest

import dcnn_viz as dv
from dcnn_viz.learning.model.known_labels import FOLDS, KnownLabels
from tests.graphs import random_graph
from tests.learning.graphs import labelled, planted

P = dv.Diffusion(random_graph(0, 40, 90), normalization="lazy-walk").P
CLASSES = np.random.default_rng(0).integers(-1, 3, 40)


def heard(classes):
    return np.stack(KnownLabels.dealt(classes, 3, seed=0).diffused(P, hops=3), axis=1)


def test_each_node_hears_the_centred_labels_of_the_other_folds():
    folds = KnownLabels.dealt(CLASSES, 3, seed=0).folds
    for node in range(40):
        lends = (CLASSES >= 0) & (folds != folds[node])
        Y = np.eye(3)[CLASSES]
        Y = (Y - Y[lends].mean(axis=0)) * lends[:, None] * (FOLDS / (FOLDS - 1) if CLASSES[node] >= 0 else 1)
        expected = [np.linalg.matrix_power(P.toarray(), hop)[node] @ Y for hop in range(4)]
        np.testing.assert_allclose(heard(CLASSES)[node], expected, atol=1e-6)


def test_a_nodes_own_label_changes_nothing_that_it_hears():
    for node in np.flatnonzero(CLASSES >= 0):
        changed = np.where(np.arange(40) == node, (CLASSES + 1) % 3, CLASSES)
        np.testing.assert_array_equal(heard(changed)[node], heard(CLASSES)[node])


@pytest.mark.parametrize("hubs", [1, 3, 300])
@pytest.mark.parametrize("normalization", ["random-walk", "symmetric"])
def test_random_labels_score_at_chance_on_stars_even_in_training(hubs, normalization):
    leaves = np.arange(hubs, 900)
    graph = labelled(np.column_stack([leaves % hubs, leaves]), np.random.default_rng(0).choice(["a", "b"], 900))
    split = {str(row): "train" for row in range(300, 900)} | {str(row): "test" for row in range(300)}
    run = dv.train(graph, structure=("known-labels",), normalization=normalization, split=split)
    assert all(right / total < 0.6 for right, total in map(run.score, ("train", "test")))


def test_they_alone_find_communities():
    assert dv.train(planted(600), structure=("known-labels",)).test_accuracy > 0.9


def test_a_diffusion_refuses_them():
    with pytest.raises(dv.GraphError, match="no split"):
        dv.Diffusion(planted(), structure=("known-labels",))
