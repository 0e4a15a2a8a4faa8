import io
import zipfile
from urllib.parse import urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect

SPOTS = [(0.15, 0.3), (0.15, 0.6), (0.35, 0.45), (0.6, 0.45), (0.85, 0.3), (0.85, 0.6), (0.35, 0.8)]
LINKS = ["01", "02", "12", "23", "34", "35", "45", "26"]


def test_draw_train_cut_undo_reload_and_share(visit):
    visitor = visit()
    visitor.press("Draw one")
    mouse = visitor.page.mouse
    # No waiting in between: every gesture must arrive, in order.
    for spot in SPOTS:
        mouse.click(*visitor.spot(*spot))
    for source, target in LINKS:
        visitor.drag(visitor.node(source), visitor.node(target))
    visitor.sees("7 nodes · 8 edges")

    visitor.press("Paint")
    corners = [(0.05, 0.2), (0.45, 0.2), (0.45, 0.68), (0.05, 0.68)]
    visitor.drag(*(visitor.spot(*corner) for corner in corners))
    visitor.press("B")
    for node in "345":
        mouse.click(*visitor.node(node))
    visitor.sees("2 classes")
    visitor.train()
    visitor.sees("100.0% (6 of 6)")

    visitor.tab("Edit")
    visitor.press("Draw")
    for other in "45":
        visitor.drag(visitor.node("6"), visitor.node(other))
    mouse.click(*visitor.edge("2", "6"))
    visitor.page.keyboard.press("Delete")
    visitor.sees("7 nodes · 9 edges")
    expect(visitor.page.locator(".st-key-flips tr").filter(has_text="6AB")).to_have_count(1)
    for _ in range(3):
        visitor.page.keyboard.press("Control+z")
    visitor.sees("7 nodes · 8 edges")
    expect(visitor.page.locator(".st-key-flips")).to_have_count(0)

    visitor.tab("Explain")
    visitor.choose("Node", "6")
    gist = visitor.text("Node 6 is predicted A").inner_text()
    visitor.page.reload()
    visitor.sees(gist)

    visitor.tab("Diffuse")
    visitor.slide("ArrowRight")
    visitor.press("Fit the graph")
    visitor.press("Share")
    visitor.sees("This link contains the whole graph")
    other = visit(urlsplit(visitor.page.get_by_test_id("stCode").inner_text()).query)
    other.sees("K for node 6")
    other.sees("After 3 hops")
    assert other.heatmap("kernel") == visitor.heatmap("kernel")
    assert other.node("4") == pytest.approx(visitor.node("4"), abs=1)


def test_dragging_sends_nothing_until_release(visit):
    visitor = visit("sample=karate&tab=edit")
    sent = []
    visitor.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    visitor.open("sample=karate&tab=edit")
    visitor.press("Move")
    sent.clear()
    visitor.drag(visitor.spot(0.05, 0.9), visitor.spot(0.1, 0.95))
    visitor.page.mouse.wheel(0, 100)
    visitor.settle()
    visitor.page.mouse.move(*visitor.node("16"))
    visitor.page.mouse.down()
    visitor.page.mouse.move(*visitor.spot(0.1, 0.2), steps=10)
    visitor.settle()
    assert not sent
    visitor.page.mouse.up()
    visitor.sees("(edited)")
    assert len(sent) == 1
    assert visitor.node("16") == pytest.approx(visitor.spot(0.1, 0.2), abs=1)


def test_touch_adds_and_erases(visit):
    visitor = visit("tab=edit", has_touch=True)
    visitor.page.touchscreen.tap(*visitor.spot(0.8, 0.2))
    visitor.sees("6 nodes · 5 edges")
    visitor.press("Erase")
    visitor.page.touchscreen.tap(*visitor.node("1"))
    visitor.sees("5 nodes · 2 edges")


def test_save_export_and_reopen(visit, tmp_path):
    visitor = visit("sample=karate")
    visitor.train()
    (tmp_path / "saved.dcnn").write_bytes(visitor.download("Save"))
    visitor.press("Export")
    predictions = visitor.download("Predictions")
    assert visitor.download("K").decode("utf-8-sig").startswith('"id","hop 0","hop 1","hop 2"')
    assert b"dv.sample('karate')" in visitor.download("Python script")
    assert b"dcnn_p_Officer" in visitor.download("Refitted on all labels")
    assert "config.json" in zipfile.ZipFile(io.BytesIO(visitor.download("Keras model"))).namelist()
    assert Image.open(io.BytesIO(visitor.download("Plot as PNG"))).getcolors(50) is None
    (tmp_path / "plot.html").write_bytes(visitor.download("Plot as HTML"))
    page = visitor.context.new_page()
    page.goto((tmp_path / "plot.html").as_uri())
    expect(page.locator(".scatterlayer .point")).to_have_count(34)

    other = visit()
    other.upload(tmp_path / "saved.dcnn")
    other.sees("Test accuracy")
    other.press("Export")
    assert other.download("Predictions") == predictions


def test_another_link_in_the_same_tab_leaves_the_work_within_reach(visit):
    visitor = visit("tab=edit")
    visitor.page.mouse.click(*visitor.spot(0.8, 0.2))
    visitor.sees("6 nodes")
    visitor.settle()
    assert "sample" not in visitor.page.url
    visitor.open("sample=karate&hops=oops")
    visitor.sees("Part of the link was skipped")
    visitor.press("Undo")
    visitor.sees("6 nodes")


def test_back_returns_to_the_last_view(visit):
    visitor = visit("sample=karate")
    visitor.choose("Sample", "Barbell")
    visitor.tab("Edit")
    visitor.page.go_back()
    visitor.sees("K for node")
    visitor.page.go_back()
    visitor.sees("34 nodes")


def test_a_lesson_leads_on_and_gives_the_graph_back(visit):
    visitor = visit("tab=edit")
    visitor.page.mouse.click(*visitor.spot(0.8, 0.2))
    visitor.sees("6 nodes")
    visitor.choose("Lesson", "From edges")
    visitor.press("Next")
    visitor.page.reload()
    visitor.sees("P[1,4] = 1 / (1 + 1) = 0.5")
    visitor.settle()
    visitor.press("Leave")
    visitor.sees("6 nodes")


def test_a_gesture_that_a_whole_rerun_overtook_has_arrived_once_the_page_is_calm(visit):
    visitor = visit("tab=edit")
    # Where reruns overlap, a whole one discards the messages that were still queued.
    visitor.page.evaluate("""() => {
        const { send } = WebSocket.prototype;
        WebSocket.prototype.send = () => (WebSocket.prototype.send = send);
    }""")
    visitor.page.mouse.click(*visitor.spot(0.8, 0.2))
    visitor.page.wait_for_function("String(WebSocket.prototype.send).includes('native')")
    visitor.tab("Train")
    assert "6 nodes" in visitor.page.locator(".st-key-counts").inner_text()
