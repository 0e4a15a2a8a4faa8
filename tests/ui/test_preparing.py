import numpy as np
import pandas as pd
import pytest

from dcnn_viz.core.graph import Graph
from dcnn_viz.core.limits import MEGABYTE
from dcnn_viz.core.table import Edges, Table
from dcnn_viz.saving.workspace import Workspace
from dcnn_viz.ui.preparing import prepare
from dcnn_viz.ui.state.address import session_from_url
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.state.snapshot import Origin, Snapshot
from dcnn_viz.ui.widgets import jobs
from dcnn_viz.worker import budget
from dcnn_viz.worker.budget import BUDGET


@pytest.fixture
def graph():
    """Only its edges have labels."""
    nodes = Table(frame=pd.DataFrame({"x": 1.0}, index=pd.RangeIndex(400).astype("str")), features=("x",))
    ends = np.random.default_rng(0).integers(0, 400, (60_000, 2))
    kinds = pd.DataFrame({"kind": pd.array(["a", "b"] * 30_000, "str")})
    return Graph(nodes=nodes, edges=Edges(frame=kinds, ends=ends, node_count=400, label="kind"))


@pytest.mark.parametrize("is_first_on_view", [False, True])
def test_a_graph_whose_edge_task_cannot_fit_opens_on_its_nodes(graph, monkeypatch, is_first_on_view):
    session = session_from_url({})
    assert is_first_on_view or prepare(Scene(session))
    monkeypatch.setattr(BUDGET, "room", lambda: 20 * MEGABYTE)
    session.load(Workspace(graph))
    assert not prepare(Scene(session))
    assert prepare(Scene(session))
    assert (session.graph, Scene(session).task.kind) == (graph, "node")
    assert "its nodes, not its edges. Diffusing with edges as nodes needs about" in session.notice.text


def test_a_graph_that_cannot_fit_on_any_task_leaves_the_last_one(graph, monkeypatch):
    session = session_from_url({"sample": "karate"})
    assert prepare(Scene(session))
    monkeypatch.setattr(budget, "LIGHT_BYTES", 0)
    monkeypatch.setattr(jobs, "LIGHT_BYTES", 0)
    monkeypatch.setattr(BUDGET, "room", lambda: MEGABYTE)
    session.load(Workspace(graph))
    assert [prepare(Scene(session)) for _ in range(3)] == [False, False, True]
    assert session.now.sample == "karate"
    assert session.notice.text.startswith("Nothing was changed. Diffusing this graph needs about")


def test_what_cannot_be_diffused_on_this_host_is_refused_and_nothing_changes(graph, monkeypatch):
    session = Session(Snapshot(Origin(graph), Workspace(graph)))
    monkeypatch.setattr(BUDGET, "room", lambda: 20 * MEGABYTE)
    session.set(task="node")
    assert prepare(Scene(session))

    session.set(task="edge")
    assert not prepare(Scene(session))
    assert session.notice.text.startswith("Nothing was changed. Diffusing with edges as nodes needs about")
    assert (session.graph, session.settings.task) == (graph, "node")
    assert prepare(Scene(session))
