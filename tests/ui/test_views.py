"""Every tab on every kind of graph, without a browser."""

from dataclasses import replace

import networkx as nx
import pytest
from streamlit.errors import StreamlitInvalidLayoutContextError

import dcnn_viz as dv
from dcnn_viz.core import editing
from dcnn_viz.core.graph import Graph
from dcnn_viz.learning.train.pipeline import training_obstacle
from dcnn_viz.reading.samples import SAMPLES
from dcnn_viz.saving.links import sample_workspace
from dcnn_viz.saving.view import OPTIONS, Cell
from dcnn_viz.saving.workspace import Workspace
from dcnn_viz.ui import page
from dcnn_viz.ui.lessons.lessons import LESSONS
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.worker.client import WORKER
from tests.graphs import AWKWARD_NAMES, random_graph
from tests.ui.page import opened, rerun, words

OTHERS = {
    "empty": Graph.empty,
    "one node": lambda: editing.add_node(Graph.empty(), "a"),
    "no edges": lambda: random_graph(0, edges=0),
    "awkward": lambda: random_graph(0, directed=True, ids=AWKWARD_NAMES),
    "unlabelled": lambda: dv.from_networkx(nx.barabasi_albert_graph(200, 2, seed=0)),
    "large": lambda: random_graph(0, 12_000, 30_000),
}


@pytest.fixture(autouse=True)
def no_worker(monkeypatch):
    monkeypatch.setattr(WORKER, "warm", lambda: None)


@pytest.mark.parametrize("name", [*SAMPLES, *OTHERS])
def test_every_view_draws(name):
    app = opened()
    session = app.session_state["session"]
    session.load(sample_workspace(name) if name in SAMPLES else Workspace(OTHERS[name]()))
    for task in {Scene(session).task.kind, *(["edge"] if session.graph.edges.label else [])}:
        session.set(task=task)
        views = [{"panel": "features"}, *({"panel": "matrices", "matrix": matrix} for matrix in OPTIONS["matrix"])]
        for view in [*views, {"panel": "kernel", "colour": "feature"}, *({"tab": tab} for tab in OPTIONS["tab"])]:
            session.look(**{"tab": "diffuse"} | view)
            rerun(app)
        if not Scene(session).is_empty and not training_obstacle(Scene(session).task):
            session.change(run=dv.train(session.graph, **vars(replace(session.settings, epochs=2))))
            session.edit(editing.remove_nodes(session.graph, session.graph.node_ids[:1]))
            for tab in OPTIONS["tab"][1:]:
                session.look(tab=tab)
                shown = words(rerun(app))
                assert ("This result is stale" in shown) == (tab != "compare")  # nothing has been compared


def test_the_worked_example_shows_its_arithmetic():
    assert "PX[1,1,0] = ⅓·2 + ¼·5 + ½·9 = 6.4167" in words(opened(hops="1"))


@pytest.mark.parametrize(
    ("cell", "normalization", "equation"),
    [
        (Cell("K", 2, "1", "1"), "degree-plus-one", "K[1,2,1] = ½·¼ + ⅓·¼ + ¼·¼ = 0.2708"),
        (Cell("K", 1, "1", "2"), "random-walk", "K[1,1,2] = 0"),
        (Cell("matrix", 0, "1", "4"), "degree-plus-one", "P[1,4] = 1 / (1 + 1) = 0.5"),
        (Cell("matrix", 0, "1", "4"), "random-walk", "P[1,4] = 1 / 3 = 0.3333"),
        (Cell("matrix", 0, "1", "4"), "symmetric", "P[1,4] = 1 / √(4·2) = 0.3536"),
    ],
)
def test_a_cell_opens(cell, normalization, equation):
    app = opened(normalization=normalization)
    app.session_state["session"].look(cell=cell, panel="matrices" if cell.kind == "matrix" else "kernel")
    assert equation in words(rerun(app))


def test_without_labels_train_says_how_to_add_some():
    assert "Paint or type labels in the Edit tab" in words(opened(sample="path", tab="train"))


def test_without_memory_for_tensorflow_train_says_why(monkeypatch):
    WORKER.stop()
    monkeypatch.setenv("DCNN_VIZ_MEMORY_MB", "300")
    app = opened(tab="train")
    assert "Diffusion still works" in words(app)
    assert app.button(key="train").disabled


@pytest.mark.parametrize("name", LESSONS)
def test_each_lesson_step_has_a_link(name):
    for number, step in enumerate(LESSONS[name]["steps"], 1):
        assert step["action"][:12] in words(opened(lesson=name, step=str(number)))


@pytest.mark.parametrize("tab", OPTIONS["tab"])
def test_settings_that_only_training_uses_leave_every_tab_working(tab):
    assert "34 nodes" in words(opened(sample="karate", structure="known-labels", direction="both", tab=tab))


def test_flips_are_found_by_identity_whatever_the_edges_are_called():
    app = opened(sample="relations", tab="edit")
    session = app.session_state["session"]
    run = dv.train(session.graph, **vars(replace(session.settings, direction="along")))
    session.change(run=run)
    rerun(app).toggle[0].set_value(not session.graph.directed)
    shown = words(rerun(app))
    flipped = (Scene(session).run.predicted != run.predicted).sum()
    assert flipped > 1
    assert f"What if: {flipped} predictions flip" in shown


def test_the_wait_for_kept_work_can_be_cancelled():
    app = opened(work="0123456789")
    assert "5 nodes" not in words(app)
    app.button[0].click()
    assert "5 nodes" in words(rerun(app))


def test_a_rerun_that_has_lost_its_slots_starts_again(monkeypatch):
    faults, counts = [StreamlitInvalidLayoutContextError("The container is gone.")], page.counts

    def faulty(scene):
        if faults:
            raise faults.pop()
        counts(scene)

    monkeypatch.setattr(page, "counts", faulty)
    assert "5 nodes" in words(opened())
    assert not faults
