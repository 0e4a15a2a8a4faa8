"""The page beside the floor that Streamlit sets, and beside pages drawn with st.plotly_chart."""

import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser

import dcnn_viz as dv
from benchmarks.graphs import write_graph
from benchmarks.stopwatch import PLOT, chart, lap, median_lap, text
from benchmarks.timing import Row, print_rows
from tests.driver import ROOT, Visitor, chromium, streamlit

PEERS = Path(__file__).with_name("peer_pages")
FLOOR, SLIDER = "floor", "[data-testid=stSlider]"
BOTH_HEATMAPS = [PLOT, chart("kernel"), chart("diffused")]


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
        seconds = median_lap(visitor, lambda turn: slide(visitor, turn), probes, 21)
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


def diffuse_laps(visitor: Visitor, nodes: list[str], features: list[str]) -> dict[str, float]:
    laps = {"hops": median_lap(visitor, lambda turn: slide(visitor, turn), BOTH_HEATMAPS, 20)}
    laps["node"] = median_lap(visitor, lambda turn: enter(visitor, "Node", nodes[turn]), BOTH_HEATMAPS)
    pick_feature = lambda turn: enter(visitor, "Feature", features[turn % len(features)])  # noqa: E731
    return laps | {"feature": median_lap(visitor, pick_feature, [PLOT, chart("diffused")])}


def cora_rows(visitor: Visitor, floor: float, plotly_page: float) -> list[Row]:
    nodes = dv.sample("cora").node_ids[400::200]
    laps = diffuse_laps(visitor, nodes, [f"word {number}" for number in range(1000, 1011)])
    rows = [Row(f"Cora: change the {name}", seconds, FLOOR, floor, "within 2.5x") for name, seconds in laps.items()]
    rows.append(Row("Cora: change the hops", laps["hops"], "`st.plotly_chart` page", plotly_page, "6x faster"))

    visitor.train()
    first_frames = []
    for _ in range(7):
        visitor.press("Forget the run")
        first_frames.append(lap(visitor, visitor.button("Train").click, [PLOT]))
        visitor.press("Skip to the end")
        visitor.sees("Test accuracy")
    rows.append(Row("Cora: Train to the first frame", statistics.median(first_frames), FLOOR, floor, "within 5x"))

    visitor.tab("Explain")
    probes = [text(".st-key-gist"), *map(chart, ("by-feature", "by-hop", "by-node"))]
    explaining = median_lap(visitor, lambda turn: enter(visitor, "Node", nodes[turn]), probes)
    rows.append(Row("Cora: explain another node", explaining, FLOOR, floor, "within 4x"))

    visitor.tab("Edit")
    visitor.press("Erase")
    editing = median_lap(visitor, lambda turn: visitor.page.mouse.click(*visitor.node(nodes[turn])), [PLOT])
    visitor.sees("What if")
    return [*rows, Row("Cora: remove a node, with what-if", editing, FLOOR, floor, "within 5x")]


def measure() -> list[Row]:
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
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
            visitor = Visitor(browser, server.url, "sample=cora")
            rows += cora_rows(visitor, floor, plotly_page)
            visitor.tab("Diffuse")
            visitor.upload(*write_graph(Path(folder), "random", 100_000))
            visitor.sees("100,000 nodes")
            visitor.settle()
            laps = diffuse_laps(visitor, [f"n{row}" for row in range(20_000, 20_011)], ["x3", "x5"])
            job = "100,000 nodes, 1,000,000 edges: change the {}"
            rows += [Row(job.format(name), seconds, FLOOR, floor, "within 8x") for name, seconds in laps.items()]
    return rows


if __name__ == "__main__":
    print_rows(measure())
