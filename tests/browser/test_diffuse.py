"""The live parts of the Diffuse tab: the slider, Play, pointing, the keyboard and the search boxes."""

from contextlib import contextmanager

import numpy as np
import psutil
import pytest
from playwright.sync_api import expect

import dcnn_viz as dv
from tests import driver

# Notes the lead sentence, and whether a stream is under way, on every frame. Only those are this opaque in orange.
WATCH = """() => {
    window.seen = [];
    const look = () => {
        const canvas = document.querySelector(".dv-marks");
        const { data } = canvas?.getContext("2d").getImageData(0, 0, canvas.width, canvas.height) ?? { data: [] };
        let flows = false;
        for (let i = 0; i < data.length; i += 4) flows ||= data[i] > 230 && data[i + 2] < 9 && data[i + 3] > 225;
        seen.push([document.querySelector(".dv-lead")?.textContent.slice(0, 11), flows]);
        requestAnimationFrame(look);
    };
    look();
}"""


@contextmanager
def paused(server):
    process = psutil.Process(server.process.pid)
    process.suspend()
    try:
        yield
    finally:
        process.resume()


def slider(visitor):
    return visitor.page.get_by_role("slider", name="Hops")


def columns(visitor, chart):
    return visitor.page.locator(f".st-key-{chart} .dv-columns span").all_text_contents()


def drawn(visit, query, **options):
    visitor = visit(query, **options)
    expect(visitor.page.locator(".heatmaplayer image")).to_have_count(2)
    return visitor


def test_everything_follows_a_drag_while_the_server_is_paused(visit, server):
    visitor = drawn(visit, "sample=cora&node=35")
    page, diffusion = visitor.page, dv.Diffusion(dv.sample("cora"), 20)
    names = columns(visitor, "kernel")
    rows = [diffusion.task.graph.row_of(name) for name in names]
    expected = {"kernel": diffusion.kernel("35"), "diffused": diffusion.feature(visitor.box("Feature").input_value())}
    box, pictures = slider(visitor).bounding_box(), set()
    with paused(server):
        page.mouse.move(box["x"] + 8, box["y"] + box["height"] / 2)
        page.mouse.down()
        for hops in (1, 3, 4, 11, 20, 5):
            page.mouse.move(box["x"] + 8 + hops / 20 * (box["width"] - 16), box["y"] + box["height"] / 2)
            visitor.sees(f"After {hops} hop")
            for chart, values in expected.items():
                np.testing.assert_allclose(visitor.heatmap(chart), values[: hops + 1, rows])
                assert columns(visitor, chart) == names
            pictures.add(visitor.colours())
        page.mouse.up()
    assert len(pictures) == 6
    page.wait_for_url("**hops=5**")
    visitor.sees("PX[35,5,")
    expect(slider(visitor)).to_have_value("5")


def test_the_opening_plays_once_and_play_changes_no_setting(visit):
    visitor = visit(reduced_motion="no-preference")
    visitor.page.add_init_script(f"({WATCH})()")
    visitor.page.reload()
    for _ in range(2):
        expect(visitor.button("Pause")).to_be_visible()
        expect(visitor.button("Play")).to_be_visible()
        seen = visitor.page.evaluate("seen.splice(0)")
        assert {"Before any ", "After 1 hop", "After 2 hop"} <= {words for words, _ in seen}
        assert any(flows for _, flows in seen)
        visitor.tab("Edit")
        visitor.tab("Diffuse")
        visitor.sees("After 2 hops")
        assert "hops" not in visitor.page.url
        visitor.button("Play").click()


def test_with_reduced_motion_nothing_travels(visit):
    visitor = drawn(visit, "")
    expect(visitor.button("Play")).to_be_visible()
    visitor.page.evaluate(WATCH)
    visitor.slide("ArrowLeft")
    visitor.slide("ArrowRight")
    visitor.button("Play").click()
    visitor.sees("After 1 hop")
    expect(visitor.button("Play")).to_be_visible()
    assert not any(flows for _, flows in visitor.page.evaluate("seen"))


def test_pointing_goes_both_ways_without_the_server(visit, server):
    visitor = drawn(visit, "")
    page = visitor.page
    marks = lambda: page.locator(".dv-marks").evaluate("(canvas) => canvas.toDataURL()")  # noqa: E731
    with paused(server):
        before, area = marks(), page.locator(".st-key-kernel .dv-cells").bounding_box()
        page.mouse.move(area["x"] + 0.7 * area["width"], area["y"] + 5)
        expect(page.locator(".st-key-diffused .dv-cell-column")).to_be_visible()
        expect(page.locator(".st-key-kernel .dv-tip")).to_have_text("hop 0, node 3: 0")
        page.evaluate("new Promise(requestAnimationFrame)")
        assert marks() != before
        page.mouse.move(*visitor.node("2"))
        for chart in ("kernel", "diffused"):
            expect(page.locator(f".st-key-{chart} .dv-cell-column")).to_have_css("--column", "2")


def test_a_matrix_cell_opens_by_keyboard_follows_the_page_and_is_in_the_link(visit):
    visitor = visit("panel=matrices&matrix=A")
    expect(visitor.page.locator(".heatmaplayer image")).to_have_count(1)
    for key in ("ArrowRight", "Enter"):
        visitor.page.locator(".st-key-matrix-chart .dv-frame").press(key)
    visitor.sees("A[1,1] = 0")
    visitor.option("Pʰ")
    visitor.sees("K[1,2,1] = ")
    visitor.slide("ArrowRight")
    visitor.sees("K[1,3,1] = ")
    visit(visitor.page.url.partition("?")[2]).sees("K[1,3,1] = ")
    visitor.slide("End")
    visitor.sees("Rows sum to between 0.000")


def test_a_failed_search_is_told_at_its_box_until_the_visitor_goes_on(visit):
    visitor = visit("sample=cora")
    visitor.box("Node").fill("no such paper")
    visitor.page.keyboard.press("Enter")
    expect(visitor.page.get_by_role("alert")).to_have_text('No node has "no such paper" in its name.')
    visitor.box("Node").fill("887")
    expect(visitor.page.get_by_role("option").first).to_have_text("887")
    expect(visitor.page.get_by_role("alert")).to_have_count(0)
    visitor.page.keyboard.press("Enter")
    visitor.sees("K for node 887")


def test_the_worked_example_is_one_click_from_the_random_walk(visit):
    visitor = visit()
    visitor.sees("normalization is unusual")
    visitor.press("Use the random walk")
    expect(visitor.box("Normalization")).to_have_value("Random walk")
    visitor.sees("61% of all it hears")


def test_on_a_phone_the_first_lesson_is_offered_and_its_targets_scroll_into_view(visit):
    visitor = visit(viewport={"width": 390, "height": 700})
    expect(visitor.page.locator(".st-key-first-lesson")).to_be_in_viewport()
    visitor.page.locator(".st-key-first-lesson").click()
    for target in (".st-key-matrix-chart", ".dv-formula", ".st-key-kernel", ".st-key-diffused"):
        expect(visitor.page.locator(target)).to_have_css("outline-style", "dashed")
        expect(visitor.page.locator(target)).to_be_in_viewport(ratio=0.5)
        expect(visitor.button("Next")).to_be_in_viewport()
        visitor.press("Next")


def test_diffuse_says_how_the_run_differs(visit):
    visitor = visit("sample=karate&structure=degree,known-labels")
    visitor.train()
    visitor.tab("Diffuse")
    visitor.sees("raw values, along the edges. The trained network also hears the known labels.")


def test_the_nodes_glide_into_classes_as_the_epochs_play_and_back_to_their_links(visit):
    visitor = visit("sample=karate")
    visitor.train()
    switch = visitor.page.get_by_role("switch", name="Arrange by what the network sees")

    def leaders():
        visitor.page.evaluate("new Promise(requestAnimationFrame)")
        return np.array([visitor.node("0"), visitor.node("33")])

    linked = leaders()
    switch.click()
    visitor.sees("Near nodes look alike")
    trained = leaders()
    visitor.press("Reset")
    assert np.ptp(leaders()[:, 0]) < np.ptp(trained[:, 0]) / 2
    assert "arrange=network" in visitor.page.url
    switch.click()
    expect(visitor.text("Near nodes look alike")).to_have_count(0)
    np.testing.assert_allclose(leaders(), linked)


@pytest.mark.parametrize(
    ("query", "width", "height", "charts"),
    [
        ("sample=cora&hops=20", 1280, 720, ["kernel", "diffused"]),
        ("lesson=first-steps&step=3", 1280, 720, ["kernel", "diffused"]),
        ("", 390, 844, ["kernel"]),
        ("sample=cora", 390, 740, ["kernel"]),
    ],
)
def test_the_slider_the_plot_and_the_heatmaps_are_in_view_together(visit, query, width, height, charts):
    page = drawn(visit, query, viewport={"width": width, "height": height}).page
    for selector in (".dv-hops", ".dv-stage", *(f".st-key-{chart} .dv-cells" for chart in charts)):
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)


def test_an_edited_graph_can_be_arranged_too_and_reduced_motion_skips_the_replay(visit):
    visitor = visit("sample=karate&tab=train")
    visitor.press("Train")
    visitor.sees("kept: epoch")
    expect(visitor.button("Pause")).to_have_count(0)
    visitor.tab("Edit")
    visitor.page.mouse.click(*visitor.spot(0.9, 0.9))
    visitor.sees("35 nodes")
    visitor.tab("Train")
    linked = visitor.node("0")
    visitor.page.get_by_role("switch", name="Arrange by what the network sees").click()
    driver.until(lambda: visitor.node("0") != linked, "the nodes to move")
