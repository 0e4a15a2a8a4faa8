"""Every interaction through the page, on graphs of each size and shape. Each graph gets a fresh server."""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks.graphs import write_graph
from benchmarks.memory import megabytes, sampling
from benchmarks.page import BOTH_HEATMAPS, enter, slide
from benchmarks.stopwatch import PLOT, chart, lap, text, typical_lap
from tests.driver import Visitor, chromium, streamlit

# 50,000 nodes is the most that is drawn whole, which makes it the hardest size for the plot.
GRAPHS = [
    *(("random", size) for size in (5, 3_000, 10_000, 50_000, 100_000)),
    *(("featureless", size) for size in (10_000, 100_000)),
    *((shape, 10_000) for shape in ("star", "path", "parts")),
]


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def interactions(visitor: Visitor, files: tuple[Path, Path], nodes: int) -> dict[str, float]:
    def open_tab(name: str) -> float:
        return lap(
            visitor, visitor.page.get_by_role("tab", name=name).click, [text(f".st-key-panel-{name.lower()} .stHtml")]
        )

    uploader = visitor.page.locator("input[type=file]").first
    times = {"upload": lap(visitor, lambda: uploader.set_input_files(files), BOTH_HEATMAPS)}
    visitor.press("Done")
    times["hops"] = typical_lap(visitor, lambda turn: slide(visitor, turn), BOTH_HEATMAPS, 4)
    matrices = visitor.page.get_by_role("radio", name="Matrices")
    times["matrices"] = lap(visitor, matrices.click, [chart("matrix-chart")])
    tabs = [open_tab("Train")]
    times["train, whole run"] = lap(visitor, visitor.button("Train").click, [text(".st-key-forget")])
    visitor.press("Skip to the end")
    tabs.append(open_tab("Explain"))
    others = [each for each in (f"n{row}" for row in range(1, 5)) if each != visitor.box("Node").input_value()]
    times["explain"] = typical_lap(
        visitor, lambda turn: enter(visitor, "Node", others[turn]), [text(".st-key-gist")], 3
    )
    times["save"] = timed(lambda: visitor.download("Save"))
    visitor.press("Export")
    times["export CSV"] = timed(lambda: visitor.download("CSV tables"))
    visitor.page.keyboard.press("Escape")
    tabs.append(open_tab("Edit"))
    visitor.press("Erase")
    times["edit, with what-if"] = lap(visitor, lambda: visitor.page.mouse.click(*visitor.node(others[2])), [PLOT])
    tabs.append(open_tab("Compare"))
    times["slowest tab"] = max(tabs)
    if nodes >= 30:
        visitor.option("3 seeds")
        finished = text(".st-key-panel-compare:has(.st-key-start-compare) .dv-methods")
        times["compare, 3 seeds"] = lap(visitor, visitor.button("Run the comparison").click, [finished])
    return times


def column(browser: Browser, shape: str, nodes: int) -> dict[str, str]:
    with streamlit() as server, tempfile.TemporaryDirectory() as folder:
        visitor = Visitor(browser, server.url)
        visitor.train()  # so that loading TensorFlow disturbs no timing
        visitor.tab("Diffuse")
        at_rest = megabytes(server)
        with sampling(lambda: megabytes(server)) as samples:
            times = interactions(visitor, write_graph(Path(folder), shape, nodes), nodes)
        visitor.context.close()
    memory = {"peak memory, MB": f"{max(samples):,.0f}", "of it above rest": f"{max(samples) - at_rest:,.0f}"}
    return {name: f"{seconds:.2f}" for name, seconds in times.items()} | memory


def main(wanted: list[str]) -> None:
    graphs = [graph for graph in GRAPHS if not wanted or "{}-{}".format(*graph) in wanted]
    with chromium() as browser:
        columns = {f"{shape}, {nodes:,}": column(browser, shape, nodes) for shape, nodes in graphs}
    print(f"| Seconds | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for name in list(columns.values())[-1]:
        print(f"| {name} | {' | '.join(each.get(name, '') for each in columns.values())} |")


if __name__ == "__main__":
    main(sys.argv[1:])
