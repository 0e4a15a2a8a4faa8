import json

import numpy as np
import pytest

import dcnn_viz as dv
from dcnn_viz.core.settings import Settings
from dcnn_viz.learning.progress import finish
from dcnn_viz.learning.results.run import Run
from dcnn_viz.learning.train.pipeline import training
from dcnn_viz.paths import APP_ROOT
from tests.learning.graphs import lopsided, planted


@pytest.fixture(scope="module")
def page_run():
    return finish(training(planted(60), Settings(epochs=4, structure=("degree", "spectral", "known-labels"))))


def test_a_run_reopens_the_same(run):
    meta, arrays = run.to_arrays()
    assert all(array.dtype.kind in "iuf" for array in arrays.values())
    reopened = Run.from_arrays(run.graph, run.settings, json.loads(json.dumps(meta)), arrays)
    np.testing.assert_array_equal(reopened.probabilities, run.probabilities)
    assert reopened.split.equals(run.split)
    assert (reopened.history, reopened.best_epoch, reopened.notes) == (run.history, run.best_epoch, run.notes)
    for fact in ("chosen_settings", "choice", "split_summary", "reproducible"):
        assert getattr(reopened, fact) == getattr(run, fact)


def test_it_keeps_its_frames_and_does_not_depend_on_the_eigensolver(page_run, monkeypatch):
    monkeypatch.setattr("dcnn_viz.core.features.structure.spectral_coordinates", None)
    reopened = Run.from_arrays(planted(60), page_run.settings, *page_run.to_arrays())
    np.testing.assert_array_equal(reopened.probabilities, page_run.probabilities)
    np.testing.assert_equal(reopened.history, page_run.history)


def test_any_damaged_entry_gets_a_plain_message(page_run):
    meta, arrays = page_run.to_arrays()
    cases = [({**meta, key: value}, arrays) for key in meta for value in (None, [1], "x") if value != meta[key]]
    for key, array in arrays.items():
        damaged = (None, array[..., :-1], array.astype(str), np.full(array.shape, np.nan))
        cases += [(meta, {**arrays, key: value}) for value in damaged]
    cases += [(meta, {**arrays, key: arrays[key] + 9}) for key in ("parts", "history_predicted", "folds")]
    for case in cases:
        with pytest.raises(dv.GraphError, match="missing or damaged"):
            Run.from_arrays(page_run.graph, page_run.settings, *case)


def test_it_keeps_the_threshold_and_the_labels_that_were_left_out():
    graph = lopsided()
    run = dv.train(graph, split=dv.train(graph, epochs=1).split[100:])
    reopened = Run.from_arrays(graph, run.settings, *run.to_arrays())
    assert reopened.threshold == run.threshold != 0.5
    assert reopened.split_summary == run.split_summary
    assert reopened.predictions.equals(run.predictions)


def test_a_run_of_format_1_knows_that_training_has_changed():
    run = dv.open_workspace(APP_ROOT / "tests/saving/format-1/workspace.dcnn").run
    assert (run.reproducible, run.threshold, run.task.direction) == (False, 0.5, "along")
    assert not Run.from_arrays(run.graph, run.settings, *run.to_arrays()).reproducible


def test_it_is_refused_on_another_graph(page_run):
    with pytest.raises(dv.GraphError, match="does not fit its graph"):
        Run.from_arrays(planted(57), page_run.settings, *page_run.to_arrays())
