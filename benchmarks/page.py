"""The page beside the floor that Streamlit sets, and beside pages drawn with st.plotly_chart."""

import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser

import dcnn_viz as dv
from benchmarks.graphs import write_graph
from benchmarks.stopwatch import PLOT, chart, frame_seconds, lap, text, typical_lap
from benchmarks.timing import Row, print_rows
from tests.driver import ROOT, Visitor, chromium, streamlit

PEERS = Path(__file__).with_name("peer_pages")
FLOOR, SLIDER = "floor", "[data-testid=stSlider]"
LEAD = text(".dv-lead")
BOTH_HEATMAPS = [PLOT, chart("kernel"), chart("diffused"), LEAD]


def slide(visitor: Visitor, turn: int) -> None:
    visitor.page.get_by_role("slider", name="Hops").press("ArrowLeft" if turn % 2 else "ArrowRight")


def enter(visitor: Visitor, label: str, option: str) -> None:
    visitor.box(label).fill(option)
    visitor.page.wait_for_timeout(200)
    visitor.page.keyboard.press("Enter")


def peer_slide(browser: Browser, script: str, probes: list[str], cwd: Path = ROOT) -> float:
    """In ROOT, a peer gets the app's own fast settings of Streamlit."""
    with streamlit(
        PEERS / script, "--browser.gatherUsageStats=false", cwd=cwd, env={"PYTHONPATH": str(ROOT)}
    ) as server:
        visitor = Visitor(browser, server.url, ready=SLIDER)
        visitor.page.wait_for_timeout(3000)
        seconds = typical_lap(visitor, lambda turn: slide(visitor, turn), probes, 21)
        visitor.context.close()
        return seconds


def floor_seconds(browser: Browser, cwd: Path = ROOT) -> float:
    return peer_slide(browser, "floor.py", [text("[data-testid=stText]")], cwd)


def cold_start(browser: Browser, script: Path, painted: str) -> float:
    """From the start of the server's process to a drawn heatmap, in a browser with an empty cache."""
    context = browser.new_context(viewport={"width": 1440, "height": 900})
    page, start = context.new_page(), time.perf_counter()
    with streamlit(script) as server:
        page.goto(server.url, wait_until="commit")
        page.wait_for_function(painted)
        seconds = time.perf_counter() - start
        context.close()
    return seconds


def diffuse_rows(
    visitor: Visitor, graph: str, nodes: list[str], features: list[str], floor: float, targets: list[str]
) -> list[Row]:
    """A change of the hops, the node and the feature, with a target for each."""

    def pick_feature(turn: int) -> None:
        enter(visitor, "Feature", features[turn % len(features)])

    laps = {
        "hops": typical_lap(visitor, lambda turn: slide(visitor, turn), BOTH_HEATMAPS, 20),
        "node": typical_lap(visitor, lambda turn: enter(visitor, "Node", nodes[turn]), BOTH_HEATMAPS),
        "feature": typical_lap(visitor, pick_feature, [PLOT, chart("diffused"), LEAD]),
    }
    return [
        Row(f"{graph}: change the {name}", seconds, FLOOR, floor, target)
        for (name, seconds), target in zip(laps.items(), targets, strict=True)
    ]


def frame_row(job: str, seconds: float) -> Row:
    return Row(f"{job}, at {1 / seconds:.0f} frames a second", seconds, "30 frames a second", 1 / 30, "faster")


def flow_row(visitor: Visitor, graph: str) -> Row:
    """Play, over five hops."""

    def play() -> None:
        visitor.button("Play").click()
        visitor.button("Pause").wait_for()
        visitor.page.wait_for_function("!document.querySelector('[title=Pause]')", polling=500)

    visitor.page.get_by_role("slider", name="Hops").fill("5")
    visitor.settle()
    seconds = frame_seconds(visitor, play)
    visitor.page.get_by_role("slider", name="Hops").fill("2")
    visitor.settle()
    return frame_row(f"{graph}: a frame of flow", seconds)


def pan_row(visitor: Visitor, graph: str) -> Row:
    def pan() -> None:
        visitor.page.mouse.move(*visitor.spot(0.5, 0.5))
        visitor.page.mouse.down()
        for corner in [(0.3, 0.4), (0.7, 0.6), (0.5, 0.5)]:
            visitor.page.mouse.move(*visitor.spot(*corner), steps=50)
        visitor.page.mouse.up()

    return frame_row(f"{graph}: a frame of panning", frame_seconds(visitor, pan))


def cora_rows(visitor: Visitor, floor: float, plotly_page: float) -> list[Row]:
    nodes, words = dv.sample("cora").node_ids[400::200], [f"word {number}" for number in range(1000, 1011)]
    rows = [flow_row(visitor, "Cora")]
    rows += diffuse_rows(visitor, "Cora", nodes, words, floor, ["within 1.5x", "within 3x", "within 3x"])
    rows.append(rows[1]._replace(peer="`st.plotly_chart` page", peer_seconds=plotly_page, target="6x faster"))

    visitor.train()
    first_frames = []
    for _ in range(5):
        visitor.press("Forget the run")
        first_frames.append(lap(visitor, visitor.button("Train").click, [PLOT]))
        visitor.press("Skip to the end")
        visitor.sees("Test accuracy")
    rows.append(Row("Cora: Train to the first frame", statistics.median(first_frames), FLOOR, floor, "within 5x"))

    visitor.tab("Explain")
    probes = [text(".st-key-gist"), text(".dv-net"), text(".dv-shares")]
    explaining = typical_lap(visitor, lambda turn: enter(visitor, "Node", nodes[turn]), probes)
    rows.append(Row("Cora: explain another node", explaining, FLOOR, floor, "within 4x"))

    visitor.tab("Edit")
    visitor.press("Erase")
    editing = typical_lap(visitor, lambda turn: visitor.page.mouse.click(*visitor.node(nodes[turn])), [PLOT])
    visitor.sees("What if")
    return [*rows, Row("Cora: remove a node, with what-if", editing, FLOOR, floor, "within 5x")]


def large_rows(visitor: Visitor, count: int, floor: float) -> list[Row]:
    """Ten edges for each node. Up to 50,000 nodes the whole graph is drawn."""
    graph = f"{count:,} nodes"
    with tempfile.TemporaryDirectory() as folder:
        visitor.upload(*write_graph(Path(folder), "random", count))
        visitor.sees(graph)
    visitor.settle()
    nodes = [f"n{row}" for row in range(20_000, 20_011)]
    rows = diffuse_rows(visitor, graph, nodes, ["x3", "x5"], floor, ["within 3x", "within 8x", "within 8x"])
    return [*rows, pan_row(visitor, graph), flow_row(visitor, graph)]


def moving_visitor(browser: Browser, url: str, query: str = "") -> Visitor:
    """With every animation on, and the opening played out."""
    visitor = Visitor(browser, url, query, reduced_motion="no-preference")
    visitor.button("Play").wait_for()
    return visitor


def measure() -> list[Row]:
    with chromium() as browser:
        floor = floor_seconds(browser)
        drawn = "document.querySelectorAll('.js-plotly-plot')[{}]?._fullLayout?.meta"
        plotly_page = peer_slide(browser, "plotly_chart.py", [drawn.format(place) for place in range(3)])
        heatmaps = "document.querySelectorAll('.heatmaplayer image').length === {}"
        pages = {ROOT / "app.py": f"{PLOT} && {heatmaps.format(2)}", PEERS / "one_chart.py": heatmaps.format(1)}
        starts = [[cold_start(browser, *each) for each in pages.items()] for _ in range(5)]
        ours, theirs = map(statistics.median, zip(*starts, strict=True))
        rows = [Row("Cold start to the worked example", ours, "one Plotly chart", theirs, "within 1.5x")]
        rows.append(
            Row("The floor with Streamlit's default settings", floor_seconds(browser, PEERS), FLOOR, floor, "none")
        )
        with streamlit() as server:
            visitor = Visitor(browser, server.url, "sample=karate")
            visitor.train()  # so that loading TensorFlow disturbs no timing
            visitor.context.close()
            visitor = moving_visitor(browser, server.url, "sample=cora")
            rows += cora_rows(visitor, floor, plotly_page)
            visitor.context.close()
            rows += large_rows(moving_visitor(browser, server.url), 50_000, floor)
    return rows


if __name__ == "__main__":
    print_rows(measure())
