import pytest

import dcnn_viz as dv
from dcnn_viz.core import editing
from dcnn_viz.learning.train import pipeline
from dcnn_viz.learning.train.pipeline import NO_TENSORFLOW
from tests.ui.page import opened, rerun, words


@pytest.fixture
def run(monkeypatch):
    """One that was trained where TensorFlow was still there."""
    trained = dv.train(dv.sample("karate"), epochs=2)
    monkeypatch.setattr(pipeline, "find_spec", lambda name: None)
    return trained


@pytest.mark.parametrize("query", [{"tab": "train"}, {"tab": "compare"}, {"lesson": "first-steps", "step": "6"}])
def test_the_page_says_once_why_it_cannot_train(run, query):
    app = opened(**query if "lesson" in query else query | {"sample": "karate"})
    assert words(app).count(NO_TENSORFLOW) == 1
    assert app.session_state["session"].orders.training.order is None


def test_a_saved_run_follows_an_edit_and_offers_no_retraining(run):
    app = opened(sample="karate", tab="edit")
    session = app.session_state["session"]
    session.change(run=run)
    session.edit(editing.remove_nodes(session.graph, ["0"]))
    assert "What if" in words(rerun(app))
    assert [button.disabled for button in app.button if button.label == "Retrain"] == [True]
