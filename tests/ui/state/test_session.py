import gc
import time
import weakref

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

import dcnn_viz as dv
from dcnn_viz.core.graph import Graph
from dcnn_viz.reading.sources import Source
from dcnn_viz.saving.workspace import Workspace
from dcnn_viz.ui import hosting
from dcnn_viz.ui.files.opening import open_files
from dcnn_viz.ui.lessons.lessons import go_to
from dcnn_viz.ui.state import undo
from dcnn_viz.ui.state.address import session_from_url
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.tabs.edit.gestures import gesture_handlers
from tests.driver import ROOT
from tests.graphs import assert_same_graph, random_graph

NODE = st.sampled_from("01234567")
SPOT = st.lists(st.floats(-5, 5), min_size=2, max_size=2)
GESTURES = st.one_of(
    st.tuples(st.sampled_from(["add", "move"]), NODE, SPOT),
    st.tuples(st.just("remove"), NODE),
    st.tuples(st.sampled_from(["link", "unlink"]), NODE, NODE),
    st.tuples(st.just("weigh"), NODE, NODE, st.floats(-1, 9)),
    st.tuples(st.just("paint"), st.lists(NODE), st.sampled_from(["0", "new", None])),
    st.tuples(st.just("sample"), st.sampled_from(["path", "karate"])),
)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(GESTURES, max_size=12))
def test_as_many_undos_restore_the_graph_and_as_many_redos_the_edits(gestures):
    session = session_from_url({})
    handlers = gesture_handlers(session) | {"sample": session.load_sample}
    for name, *details in gestures:
        session.attempt(lambda name=name, details=details: handlers[name](*details))
    edited = session.graph
    for _ in gestures:
        session.undo()
    assert_same_graph(session.graph, dv.sample("worked-example"))
    assert (session.now.sample, session.settings.normalization) == ("worked-example", "degree-plus-one")
    for _ in gestures:
        session.redo()
    assert_same_graph(session.graph, edited)


def test_undo_brings_back_a_forgotten_run_and_leaves_the_graph():
    session, run = session_from_url({}), dv.open_workspace(ROOT / "tests/saving/format-1/edges.dcnn").run
    session.load(Workspace(run.graph, run.settings, run=run))
    session.forget_run()
    gesture_handlers(session)["remove"]("0")
    session.undo()
    assert session.run is None
    session.undo()
    assert session.run is run and session.graph is run.graph
    session.redo()
    assert session.run is None and session.graph is run.graph


def test_an_edit_moves_no_node_and_recolours_no_class():
    session = session_from_url({"sample": "karate"})
    before = Scene(session)
    positions, colours = before.picture.positions, before.colours
    handlers = gesture_handlers(session)
    handlers["unlink"]("0", "1")
    handlers["link"]("0", "new")
    handlers["paint"](["5"], "A first class by name")
    np.testing.assert_array_equal(Scene(session).picture.positions[:34], positions)
    assert colours.items() < Scene(session).colours.items()


def test_history_is_bounded_by_bytes(monkeypatch):
    monkeypatch.setattr(undo, "UNDO_BYTES", 1_000_000)
    session = session_from_url({})
    graphs = [random_graph(seed, 2000, 4000) for seed in range(20)]
    for graph in graphs:
        session.load(Workspace(graph))
    assert 1 < len(session.undo_steps.past) < 10
    session.undo()
    assert session.graph is graphs[-2]


def test_leaving_a_lesson_returns_the_visitors_graph_and_undo_steps():
    session = session_from_url({"sample": "path", "hops": "5"})
    gesture_handlers(session)["remove"]("3")
    own = session.now
    go_to(session, "blur", 0)
    gesture_handlers(session)["remove"]("0")
    go_to(session, "bottleneck", 1)
    session.leave_lesson()
    assert session.now is own
    session.undo()
    assert session.now.sample == "path"


def dropped(session, name, text):
    open_files(session, [Source(name, text.encode())])


def test_a_node_table_joins_a_drawn_graph():
    session = session_from_url({})
    session.load(Workspace(Graph.empty()))
    handlers = gesture_handlers(session)
    for place, node in enumerate("abcd"):
        handlers["add"](node, [place, 0])
    handlers["link"]("a", "b")
    handlers["link"]("b", "c")
    dropped(session, "labels.csv", "id,class\nb,red\na,red\nc,blue\n")
    graph = session.graph
    assert dict(zip(graph.node_ids, graph.labels, strict=True)) == {"a": "red", "b": "red", "c": "blue", "d": None}
    assert graph.edge_count == 2
    assert graph.positions[graph.row_of("d")].tolist() == [3, 0]


def test_a_node_table_keeps_the_edits_of_an_upload_and_another_edge_list_replaces_it():
    session = session_from_url({})
    dropped(session, "edges.csv", "source,target\na,b\nb,c\n")
    gesture_handlers(session)["link"]("c", "a")
    dropped(session, "nodes.csv", "id,class\na,red\nb,red\nc,blue\n")
    assert (session.graph.edge_count, session.graph.nodes.classes) == (3, ("blue", "red"))
    gesture_handlers(session)["link"]("c", "d")
    dropped(session, "other.csv", "source,target\nx,y\n")
    assert session.graph.node_ids == ["x", "y"]


def test_edges_that_do_not_fit_the_waiting_table_can_be_opened_alone():
    session = session_from_url({})
    dropped(session, "nodes.csv", "id,class\na,red\nb,blue\n")
    dropped(session, "edges.csv", "source,target\nx,y\ny,z\n")
    session.notice.buttons["Open it without the earlier files"]()
    assert session.graph.node_ids == ["x", "y", "z"]


def test_removing_the_selected_node_leaves_its_graph_of_a_collection_open():
    session = session_from_url({"sample": "mutag"})
    Scene(session).open_member(5)
    gesture_handlers(session)["remove"](Scene(session).row_id)
    assert session.graph.membership[Scene(session).node_row] == 5


def test_a_tab_that_stays_away_gives_up_its_graph():
    session = session_from_url({})
    session.load(Workspace(random_graph(0)))
    graph, before = weakref.ref(session.graph), time.monotonic()
    hosting._on_disconnect(session)
    hosting._sweep(before + 30, reconnect_within=60)
    assert session.graph is graph()
    hosting._sweep(before + 90, reconnect_within=60)
    gc.collect()
    assert graph() is None
