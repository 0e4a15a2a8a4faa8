"""What the two tabs say, without a browser."""

import sys

import pytest

import dcnn_viz as dv
from dcnn_viz.core import editing
from dcnn_viz.saving.workspace import Workspace
from dcnn_viz.ui.tabs.explain.ranked import Ranking
from dcnn_viz.ui.tabs.explain.tab import OpenPanel
from dcnn_viz.worker import budget
from tests.learning.graphs import CASES, planted
from tests.ui.page import opened, rerun, words


def with_run(run, tab):
    app = opened()
    session = app.session_state["session"]
    session.load(Workspace(run.graph, run.settings, run=run))
    session.look(tab=tab)
    return app, session


@pytest.mark.parametrize("case", CASES)
def test_every_panel_of_explain_draws_before_and_after_an_edit(case):
    graph, settings = CASES[case]
    app, session = with_run(dv.train(graph, epochs=2, **settings), "explain")
    for _ in range(2):
        for panel, phrase in {"example": "is predicted", "ranked": "its reasons", "overall": "variation"}.items():
            session.passing(OpenPanel).name = panel
            assert phrase in words(rerun(app))
        session.edit(editing.remove_nodes(session.graph, session.graph.node_ids[-1:]))


def test_an_empty_list_says_what_there_is_none_of():
    app, session = with_run(dv.train(planted(60), epochs=2), "explain")
    session.passing(OpenPanel).name, session.passing(Ranking).among = "ranked", "unlabelled"
    assert "Every node has a label." in words(rerun(app))


def test_a_host_without_room_for_the_reasons_says_so(monkeypatch):
    app, session = with_run(dv.train(dv.sample("cora"), epochs=1), "explain")
    rerun(app)
    monkeypatch.setattr(budget.BUDGET, "_free", lambda: 2 * budget.LIGHT_BYTES)
    session.passing(OpenPanel).name = "ranked"
    assert "Finding the reasons needs about" in words(rerun(app))


def test_without_tensorflow_train_says_why_and_a_saved_run_still_shows(monkeypatch):
    app, _ = with_run(dv.train(planted(60), epochs=2), "train")
    monkeypatch.setitem(sys.modules, "tensorflow", None)
    assert "TensorFlow" in words(rerun(app))
    assert app.button(key="train").disabled
    assert app.metric[0].label == "Test accuracy"
