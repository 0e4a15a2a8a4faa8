"""The server's half of keeping work. tests/browser/test_keeping.py has the whole."""

import json
import threading

import pytest
from streamlit.testing.v1 import AppTest

import dcnn_viz as dv
from dcnn_viz.paths import APP_ROOT
from dcnn_viz.saving.workspace import Workspace
from dcnn_viz.ui.lessons.lessons import go_to
from dcnn_viz.ui.state import stored
from dcnn_viz.ui.state.address import is_awaiting, navigate, query_of, session_from_url
from dcnn_viz.ui.state.returning import NOT_HERE, SESSIONS, receive, resume
from dcnn_viz.ui.tabs.edit.gestures import gesture_handlers
from dcnn_viz.ui.widgets import bridge
from dcnn_viz.worker.client import WORKER
from tests.graphs import assert_same_graph, random_graph
from tests.ui.sessions import through_the_browser


@pytest.fixture
def app(monkeypatch):
    monkeypatch.setattr(WORKER, "warm", lambda: None)
    return AppTest.from_file(APP_ROOT / "app.py", default_timeout=120).run()


def edited(sample="path"):
    session = session_from_url({"sample": sample})
    gesture_handlers(session)["remove"]("3")
    return session


def test_stored_work_comes_back_whole_and_is_not_packed_again():
    session = session_from_url({})
    session.load(Workspace(random_graph(0)))
    gesture_handlers(session)["paint"](["n1"], "new")
    session.set(hops=7)
    back = through_the_browser(session.now)
    assert_same_graph(back.workspace.graph, session.graph)
    assert_same_graph(back.origin.graph, session.now.origin.graph)
    assert back.workspace.graph.nodes.rows_in(session.graph.nodes).tolist() == list(range(9))
    assert back.origin.graph.edges is back.workspace.graph.edges
    assert (back.origin.token, back.workspace.settings) == (session.now.origin.token, session.settings)
    assert [part.id for part in stored.parts_of(back).values()] == [
        part.id for part in stored.parts_of(session.now).values()
    ]


def test_damaged_work_is_refused():
    work = edited().now
    parts = stored.parts_of(work)
    with pytest.raises(dv.GraphError, match="The work kept in this browser"):
        stored.restored(stored.record_of(work, parts), {part.id: part.pack()[:-40] for part in parts.values()})


def test_a_change_of_hops_packs_nothing_of_a_graph(app, monkeypatch):
    session, packed = app.session_state["session"], []
    monkeypatch.setattr(stored, "pack", lambda bundles: packed.extend(bundles) or b"")
    session.load(Workspace(random_graph(0, 30_000, 60_000)))
    app.run()
    assert set(packed) == {"workspace", "graph"}  # the large tables wait until the browser asks
    session.load(Workspace(random_graph(1)))
    app.run()
    packed.clear()
    session.set(hops=5)
    app.run()
    assert packed == ["workspace"]


def test_a_rerun_waits_for_the_one_before_it(app):
    session, done = app.session_state["session"], threading.Event()
    session.actions.append(done.set)
    rerun = threading.Thread(target=app.run)
    with session.lock:
        rerun.start()
        assert not done.wait(1)
    rerun.join()
    assert done.is_set()


def test_an_event_counts_once_and_only_on_its_own_graph(monkeypatch):
    session, taken, mounted = edited(), [], {}
    monkeypatch.setattr(bridge, "component", lambda: mounted.update)
    bridge.mount(session, "module", "key", {}, {}, {"click": lambda at: taken.append(at)})

    def send(*numbers):
        graph = json.loads(mounted["data"])["graph"]
        events = [{"number": n, "type": "click", "graph": graph, "at": n} for n in numbers]
        monkeypatch.setattr(bridge.st, "session_state", {"key": {"events": events}})
        mounted["on_events_change"]()
        while session.actions:
            session.actions.popleft()()

    send(1)
    send(1, 2)
    session.load_sample("path")
    send(3)
    session.undo()
    send(3, 4)
    assert taken == [1, 2, 4]


def test_a_reload_takes_the_session_over_and_leaves_the_old_one_nothing():
    old = edited()
    SESSIONS[old.token], work, jobs = old, old.now, old.orders
    new = session_from_url(query_of(old))
    assert is_awaiting(new)
    resume(new, old.token, query_of(old), work.origin.token, False)
    assert (new.now, new.orders, is_awaiting(new)) == (work, jobs, False)
    assert (old.has_ended, len(old.graph.nodes)) == (True, 0)
    new.undo()
    assert new.now.sample == "path"


def test_another_link_in_the_same_tab_offers_the_way_back():
    old = edited()
    new = session_from_url({"sample": "karate"})
    resume(new, "ended", query_of(old), old.now.origin.token, False)
    receive(new, through_the_browser(old.now))
    assert new.now.sample == "karate"
    new.notice.buttons["Go back to it"]()
    assert_same_graph(new.graph, old.graph)


def test_an_address_of_work_that_is_not_here_says_so():
    session = session_from_url({"work": "0123456789", "task": "edge"})
    receive(session, None)
    assert (session.now.sample, session.notice.text) == ("worked-example", NOT_HERE)


def test_drawing_anew_after_back_leaves_the_first_drawing_whole():
    session = edited()
    first = session.now
    navigate(session, "?sample=path")
    gesture_handlers(session)["remove"]("5")
    assert session.now.origin.token != first.origin.token
    navigate(session, f"?work={first.origin.token}")
    assert session.graph is first.workspace.graph


def test_leaving_a_lesson_gives_back_the_jobs_and_the_open_cell():
    session = session_from_url({"sample": "karate"})
    session.look(cell=("K", 1, "0", "1"))
    before = session.now, session.orders
    go_to(session, "blur", 0)
    assert session.orders is not before[1]
    session.leave_lesson()
    assert (session.now, session.orders) == before


def test_a_link_to_an_unknown_step_says_so():
    session = session_from_url({"lesson": "blur", "step": "99"})
    assert session.lesson[:2] == ("blur", 0)
    assert 'no step "99"' in session.notice.text
