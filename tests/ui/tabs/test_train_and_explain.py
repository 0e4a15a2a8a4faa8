"""What the two tabs say, without a browser."""

import sys

import pytest

import dcnn_viz as dv
from dcnn_viz.core import editing
from dcnn_viz.core.tasks import Task
from dcnn_viz.reading.sources import Source
from dcnn_viz.saving.workspace import Workspace
from dcnn_viz.ui.tabs.explain.ranked import Ranking
from dcnn_viz.ui.tabs.explain.tab import OpenPanel
from dcnn_viz.ui.tabs.train.launch import start_training
from dcnn_viz.ui.tabs.train.new_files import NewFiles, apply_to_files
from dcnn_viz.worker import budget
from tests.driver import ROOT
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


def test_your_runs_go_by_the_measure_that_sees_rare_classes_and_name_their_settings():
    app = opened(sample="karate", tab="compare", hops="3", normalization="symmetric")
    session = app.session_state["session"]
    start_training(session, stay=True)
    run = session.orders.training.order.job.outcome()
    said = words(rerun(app))
    assert f"<td>AUC {run.scores.auc:.3f}</td>" in said and "3 hops, normalization symmetric" in said


def test_new_files_list_the_likeliest_of_the_rarer_class():
    run = dv.train(dv.read_graph(*sorted((ROOT / "sample_graphs/customers").glob("*.csv"))), structure=(), epochs=20)
    app, session = with_run(run, "train")
    paths = sorted((ROOT / "sample_graphs/customers-next").glob("*.csv"))
    session.actions.append(lambda: apply_to_files(session, run, [Source(p.name, p.read_bytes()) for p in paths]))
    said, expected = words(rerun(app)), run.predict(dv.read_graph(*paths))
    assert f"for {(expected.predicted == 'left').sum()} of them" in said
    assert all(f"<td>{share:.1%}</td>" in said for share in expected.p_left.nlargest(5))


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


@pytest.mark.parametrize("path", sorted((ROOT / "tests/saving/format-1").glob("*.dcnn")), ids=lambda path: path.stem)
def test_a_run_of_format_1_shows_on_both_tabs(path):
    app, session = with_run(dv.open_workspace(path).run, "train")
    assert "at work on" in words(rerun(app)) and "Validation chose to" not in words(app)
    session.look(tab="explain")
    assert "is predicted" in words(rerun(app))


@pytest.mark.parametrize(
    ("sample", "task", "edges", "added"),
    [
        ("relations", "edge", "source,target,hours\n0,30,3\n1,31,20\n", "2 edges"),
        ("mutag", "graph", None, "188 graphs"),
    ],
)
def test_edges_and_graphs_can_be_appended(sample, task, edges, added):
    run = dv.train(dv.sample(sample), task=task, epochs=2)
    app, session = with_run(run, "train")
    paths = sorted((ROOT / "sample_graphs" / sample).glob("*.csv"))
    files = [Source("more.csv", edges.encode())] if edges else [Source(path.name, path.read_bytes()) for path in paths]
    session.passing(NewFiles).are_appended = True
    session.actions.append(lambda: apply_to_files(session, run, files))
    assert f"Applied to the added rows: {added}." in words(rerun(app))
    assert len(Task(session.graph, run.settings).table) == len(run.parts) + int(added.split()[0])
