"""Nobody's work is lost: not to a reload, Back, another tab, a cut connection or a restarted server."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import dcnn_viz as dv
from tests import driver

SPOTS = [(0.2, 0.3), (0.5, 0.6), (0.8, 0.3), (0.3, 0.8), (0.7, 0.8)]

# The app, but it leaves a mark when a session ends, which no page can show.
TELLS_OF_ENDS = """
import pathlib, runpy, sys
sys.path.insert(0, {root!r})
from dcnn_viz.ui.state.session import Session
if Session.end.__name__ == "end":
    Session.end = lambda session, end=Session.end: (end(session), pathlib.Path({mark!r}).touch())
runpy.run_path({root!r} + "/app.py", run_name="__main__")
"""


def draw(visitor, nodes):
    visitor.press("Draw one")
    visitor.sees("0 nodes")
    for spot in SPOTS[:nodes]:
        visitor.page.mouse.click(*visitor.spot(*spot))
    counts(visitor, f"{nodes} nodes · 0 edges")
    is_kept(visitor, f"{nodes} nodes")


def counts(visitor, text):
    expect(visitor.page.locator(".st-key-counts")).to_contain_text(text)


def recent(visitor):
    return visitor.page.locator(".dv-recent li")


def is_kept(visitor, summary):
    expect(recent(visitor).first).to_contain_text(summary)
    expect(visitor.page.locator(".dv-recent")).to_have_attribute("data-state", "kept")


def open_recent(visitor, summary):
    visitor.page.locator(".dv-recent").evaluate("(list) => (list.open = true)")
    recent(visitor).filter(has_text=summary).get_by_role("button").first.click()


def is_connected(visitor, connected=True):
    state = expect(visitor.page.get_by_test_id("stApp"))
    (state.to_have_attribute if connected else state.not_to_have_attribute)("data-test-connection-state", "CONNECTED")


@contextmanager
def restarted(server):
    with driver.streamlit(port=server.port) as again:
        yield again


@pytest.fixture
def line(server):
    with driver.Line(server) as open_line:
        yield open_line


def test_clicks_made_while_the_server_is_down_land_on_the_graph_that_they_were_made_on(visit):
    with driver.streamlit() as first:
        drawer, on_sample, in_lesson = (
            visit(url=first.url),
            visit("sample=path&tab=edit", first.url),
            visit(url=first.url),
        )
        draw(drawer, 3)
        drawer.tab("Diffuse")
        drawer.tab("Edit")  # after a whole rerun, Streamlit itself asks for nothing when it reconnects
        draw(in_lesson, 2)
        in_lesson.choose("Lesson", "From edges")
        nodes = int(on_sample.page.locator(".st-key-counts i").first.inner_text().split()[0])
    for visitor in (drawer, on_sample):
        is_connected(visitor, False)
        for spot in SPOTS[3:]:
            visitor.page.mouse.click(*visitor.spot(*spot))
    with restarted(first):
        counts(drawer, "5 nodes · 0 edges")
        counts(on_sample, f"{nodes + 2} nodes")
        drawer.page.reload()
        counts(drawer, "5 nodes · 0 edges")
        is_connected(in_lesson)
        in_lesson.settle()
        in_lesson.press("Leave")
        counts(in_lesson, "2 nodes · 0 edges")


def test_a_restart_keeps_a_samples_run_and_owns_up_to_the_job_that_it_stopped(visit):
    with driver.streamlit() as first:
        visitor = visit("sample=cora&hops=3", first.url)
        visitor.train()
        is_kept(visitor, "trained")
        visitor.tab("Compare")
        visitor.button("Run the comparison").click()
        visitor.button("Cancel").wait_for()
    with restarted(first):
        visitor.sees("The job that was running has stopped")
        visitor.tab("Explain")
        visitor.sees("is predicted")


def test_a_large_graph_outlives_its_session_and_can_then_be_saved(visit, tmp_path):
    (tmp_path / "large.csv").write_text("".join(f"{i % 60_000},{i * 7919 % 59_999},{i}\n" for i in range(400_000)))
    app, ended = tmp_path / "app.py", tmp_path / "ended"
    app.write_text(TELLS_OF_ENDS.format(root=str(driver.ROOT), mark=str(ended)))
    with driver.streamlit(app, "--server.disconnectedSessionTTL=1") as server, driver.Line(server) as line:
        visitor = visit(url=line.url)
        visitor.upload(tmp_path / "large.csv")
        is_kept(visitor, "60,000 nodes")
        before = visitor.download("Save")
        visitor.button("Undo").wait_for()
        with line.cut():
            is_connected(visitor, False)
            driver.until(ended.exists, "the session to end")
        expect(visitor.button("Undo")).to_have_count(0)  # the copy has no undo steps, unlike the old session
        counts(visitor, "60,000 nodes")
        visitor.settle()
        for name, data in {"before": before, "after": visitor.download("Save")}.items():
            (tmp_path / f"{name}.dcnn").write_bytes(data)
    graphs = [dv.open_workspace(tmp_path / f"{name}.dcnn").graph for name in ("before", "after")]
    assert len(graphs[1].edges) == 400_000
    assert graphs[0].fingerprint == graphs[1].fingerprint


def test_a_drawing_outlives_a_sample_its_training_and_a_reload(visit):
    visitor = visit()
    draw(visitor, 3)
    visitor.choose("Sample", "Karate")
    visitor.train()
    visitor.page.reload()
    visitor.sees("Test accuracy")
    expect(recent(visitor)).to_have_count(2)
    open_recent(visitor, "3 nodes")
    counts(visitor, "3 nodes · 0 edges")


def test_back_and_forward_keep_a_drawing_and_reach_the_bare_address(visit):
    visitor = visit()
    draw(visitor, 3)
    visitor.choose("Sample", "Karate")
    for go, shown in [
        (visitor.page.go_back, "3 nodes · 0 edges"),
        (visitor.page.go_back, "5 nodes · 5 edges"),
        (visitor.page.go_forward, "3 nodes · 0 edges"),
        (visitor.page.reload, "3 nodes · 0 edges"),
        (visitor.page.go_forward, "34 nodes"),
        (visitor.page.go_back, "3 nodes · 0 edges"),
    ]:
        go()
        counts(visitor, shown)
        visitor.settle()


def test_a_comparison_runs_on_through_a_reload_a_cut_and_a_lesson(visit, line):
    visitor = visit("sample=karate&tab=compare", line.url)
    visitor.button("Run the comparison").click()
    visitor.button("Cancel").wait_for()
    visitor.page.reload()
    visitor.page.locator(visitor.ready).wait_for()
    with line.cut():
        visitor.sees("No connection to the server")
    expect(visitor.text("No connection to the server")).to_have_count(0)
    visitor.sees("label propagation")
    visitor.choose("Lesson", "From edges")
    visitor.press("Next")
    visitor.page.reload()
    visitor.sees("step 2 of")
    visitor.settle()
    visitor.press("Leave")
    counts(visitor, "34 nodes")
    visitor.sees("label propagation")


def test_training_runs_on_through_a_reload(visit):
    visitor = visit("sample=cora&hops=20&epochs=300&tab=train")
    visitor.button("Train").click()
    visitor.button("Cancel").wait_for()
    visitor.page.reload()
    visitor.sees("Test accuracy")


def test_two_tabs_keep_their_own_work_and_it_outlives_them(visit):
    one = visit()
    draw(one, 2)
    other = one.another_tab(one.page.url.partition("?")[2])
    counts(other, "2 nodes")
    for visitor, spots in ((other, SPOTS[2:]), (one, SPOTS[2:3])):
        for spot in spots:
            visitor.page.mouse.click(*visitor.spot(*spot))
        is_kept(visitor, f"{2 + len(spots)} nodes")
    later = one.another_tab()
    one.page.close()
    other.page.close()
    later.sees("Recent work is kept in this browser")
    for nodes in (3, 5):
        open_recent(later, f"{nodes} nodes")
        counts(later, f"{nodes} nodes · 0 edges")
        later.settle()
    expect(recent(later)).to_have_count(2)


def test_forgotten_work_is_gone_and_its_address_says_so(visit):
    visitor = visit()
    draw(visitor, 2)
    query = visitor.page.url.partition("?")[2]
    visitor.text("Recent work").click()
    visitor.press("Forget all")
    visitor.press("Forget for good?")
    expect(recent(visitor)).to_have_count(0)
    visitor.tab("Diffuse")
    visitor.page.reload()
    counts(visitor, "2 nodes")
    visitor.settle()
    other = visitor.another_tab(query)
    other.sees("work that this browser does not have")
    assert other.page.evaluate(
        """async () => {
            const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
            const database = await done(indexedDB.open((await indexedDB.databases())[0].name));
            const count = (name) => done(database.transaction(name).objectStore(name).count());
            return Promise.all([...database.objectStoreNames].map(count));
        }"""
    ) == [0, 0]


def test_a_browser_that_cannot_keep_the_work_says_so_and_warns_before_leaving(visit):
    visitor = visit()
    visitor.page.add_init_script("indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }")
    visitor.open("tab=edit")
    visitor.page.mouse.click(*visitor.spot(0.8, 0.2))
    visitor.sees("This browser could not keep your work")
    with visitor.page.expect_event("dialog") as warning:
        visitor.page.close(run_before_unload=True)
    assert warning.value.type == "beforeunload"
    warning.value.dismiss()


def test_a_tab_can_be_clicked_during_an_upload(visit, tmp_path):
    (tmp_path / "edges.csv").write_text("".join(f"n{i % 900},n{i * 7 % 899}\n" for i in range(300_000)))
    visitor = visit()
    visitor.page.locator("input[type=file]").first.set_input_files(tmp_path / "edges.csv")
    expect(visitor.page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "running")
    visitor.page.get_by_role("tab", name="Train").click()
    counts(visitor, "900 nodes")
    visitor.page.locator(".st-key-panel-train").wait_for()
