"""Heavy actions through the page on a small and a large host: each stays within the budget, or is refused.

python -m benchmarks.memory [CASE…]. Each case gets a fresh server. Memory is the resident size of server and worker.
"""

import json
import re
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
from playwright.sync_api import Browser, Locator

from benchmarks.graphs import ends_of, write_graph
from tests.driver import Server, Visitor, chromium, streamlit

BUDGETS = (1000, 2700)
PATIENCE = 600_000  # milliseconds

Step = Callable[[Visitor], Locator | str]  # starts an action, and returns its outcome or what shows once it is done


def megabytes(server: Server) -> float:
    process = psutil.Process(server.process.pid)
    return sum(each.memory_info().rss for each in (process, *process.children())) / 2**20


@contextmanager
def sampling(size: Callable[[], float]) -> Iterator[list[float]]:
    """A list that gains a size fifty times a second."""
    samples = [size()]
    stop = threading.Event()

    def sample() -> None:
        while not stop.wait(0.02):
            with suppress(psutil.Error):
                samples.append(size())

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield samples
    finally:
        stop.set()


def upload(*paths: Path) -> Step:
    def step(visitor: Visitor) -> Locator:
        visitor.page.locator("input[type=file]").first.set_input_files(paths, timeout=PATIENCE)
        return visitor.page.locator(".dv-file")

    return step


def job(tab: str, label: str, done: str) -> Step:
    def step(visitor: Visitor) -> Locator:
        visitor.tab(tab)
        if visitor.page.get_by_role("radio", name="3 seeds").count():
            visitor.option("3 seeds")
        if visitor.button(label).count() and visitor.button(label).is_enabled():
            visitor.button(label).click()
        return visitor.page.locator(done)

    return step


def download(label: str, menu: str | None = "Export") -> Step:
    def step(visitor: Visitor) -> str:
        if menu:
            visitor.press(menu)
        if is_offered := visitor.button(label).is_enabled():
            with visitor.page.expect_download(timeout=PATIENCE):
                visitor.button(label).click()
        visitor.page.keyboard.press("Escape")
        return "done" if is_offered else "refused"

    return step


TRAIN = {"train": job("Train", "Train", ".st-key-forget")}
COMPARE = {"compare": job("Compare", "Run the comparison", "body:has(.dv-methods) .st-key-start-compare")}
TAKE_AWAY = {"save": download("Save", None), "CSV": download("CSV tables"), "GraphML": download("GraphML")}


def labelled_edges(folder: Path) -> Path:
    sources, targets = ends_of("random", 250_000).T
    kinds = np.where((sources - targets) % 5, "across", "within")
    pd.DataFrame({"source": sources, "target": targets, "class": kinds}).to_csv(folder / "edges.csv", index=False)
    return folder / "edges.csv"


def gml(folder: Path) -> Path:
    with (folder / "graph.gml").open("w") as file:
        file.writelines(["graph [\n", *(f'  node [\n    id {n}\n    label "n{n}"\n  ]\n' for n in range(180_000))])
        file.writelines(f"  edge [\n    source {u}\n    target {v}\n  ]\n" for u, v in ends_of("random", 180_000))
        file.write("]\n")
    return folder / "graph.gml"


def node_link(folder: Path) -> Path:
    links = [{"source": u, "target": v} for u, v in ends_of("random", 250_000).tolist()]
    (folder / "graph.json").write_text(json.dumps({"nodes": [{"id": n} for n in range(250_000)], "links": links}))
    return folder / "graph.json"


CASES: dict[str, Callable[[Path], dict[str, Step]]] = {
    "cora": lambda _: {"open": lambda visitor: visitor.open("sample=cora")} | TRAIN | COMPARE | TAKE_AWAY,
    "cora-ml": lambda _: {"open": lambda visitor: visitor.open("sample=cora-ml")} | TRAIN | TAKE_AWAY,
    "50,000-nodes": lambda folder: {"open": upload(*write_graph(folder, "random", 50_000))} | TRAIN | COMPARE,
    "250,000-nodes": lambda folder: {"open": upload(*write_graph(folder, "random", 250_000))} | TRAIN | TAKE_AWAY,
    "featureless": lambda folder: {"open": upload(*write_graph(folder, "featureless", 100_000))} | TRAIN,
    "edge-task": lambda folder: {"open": upload(labelled_edges(folder))} | TRAIN | TAKE_AWAY,
    "gml": lambda folder: {"open": upload(gml(folder))},
    "json": lambda folder: {"open": upload(node_link(folder))},
}


def outcome(visitor: Visitor, step: Step) -> str:
    refusal = visitor.page.get_by_text(re.compile("MB to give")).filter(visible=True)
    failure = visitor.page.locator(".dv-error, .stException")
    if not isinstance(done := step(visitor), Locator):
        visitor.settle()
        return done or "done"
    done.or_(refusal).or_(failure).first.wait_for(timeout=PATIENCE)
    visitor.settle()
    if refusal.count() and not done.count():  # after a run that fitted, the page may say that another would not
        return "refused"
    return f"FAILED: {failure.first.inner_text()}" if failure.count() else "done"


def measure(browser: Browser, case: str, steps: dict[str, Step], budget: int) -> None:
    with streamlit(env={"DCNN_VIZ_MEMORY_MB": str(budget)}) as server:
        visitor = Visitor(browser, server.url)
        visitor.train()
        visitor.tab("Diffuse")
        for name, step in steps.items():
            start = time.perf_counter()
            with sampling(lambda: megabytes(server)) as samples:
                result = outcome(visitor, step)
            figures = f"{time.perf_counter() - start:.1f} | {max(samples):,.0f} | {max(samples) - samples[0]:,.0f}"
            print(f"| {case} | {budget:,} | {name} | {result} | {figures} |", flush=True)
            if name == "open" and result != "done":
                break
        visitor.context.close()


def main(wanted: list[str]) -> None:
    print("| Case | Budget, MB | Action | Outcome | Seconds | Peak, MB | Above rest |\n|---|--:|---|---|--:|--:|--:|")
    with chromium() as browser:
        for case in wanted or CASES:
            with tempfile.TemporaryDirectory() as folder:
                steps = CASES[case](Path(folder))
                for budget in BUDGETS:
                    measure(browser, case, steps, budget)


if __name__ == "__main__":
    main(sys.argv[1:])
