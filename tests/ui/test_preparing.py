import numpy as np
import pandas as pd

from dcnn_viz.core.graph import Graph
from dcnn_viz.core.limits import MEGABYTE
from dcnn_viz.core.table import Edges, Table
from dcnn_viz.saving.workspace import Workspace
from dcnn_viz.ui.preparing import prepare
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.state.snapshot import Origin, Snapshot
from dcnn_viz.worker.budget import BUDGET


def test_what_cannot_be_diffused_on_this_host_is_refused_and_nothing_changes(monkeypatch):
    nodes = Table(frame=pd.DataFrame({"x": 1.0}, index=pd.RangeIndex(400).astype("str")), features=("x",))
    ends = np.random.default_rng(0).integers(0, 400, (60_000, 2))
    kinds = pd.DataFrame({"kind": pd.array(["a", "b"] * 30_000, "str")})
    graph = Graph(nodes=nodes, edges=Edges(frame=kinds, ends=ends, node_count=400, label="kind"))
    session = Session(Snapshot(Origin(graph), Workspace(graph)))
    monkeypatch.setattr(BUDGET, "room", lambda: 20 * MEGABYTE)
    session.set(task="node")
    assert prepare(Scene(session))

    session.set(task="edge")
    assert not prepare(Scene(session))
    assert session.notice.text.startswith("Diffusing with edges as nodes needs about")
    assert (session.graph, session.settings.task) == (graph, "node")
    assert prepare(Scene(session))
