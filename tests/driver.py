"""Runs the app on a loopback port and drives it in Chromium, for the browser tests and the benchmarks."""

import copy
import os
import re
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parent.parent
CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
PATIENCE = int(os.environ.get("PATIENCE", "90000"))  # milliseconds; TensorFlow loads slowly on a busy machine

# Community Cloud overrides config.toml with these. Its usage statistics stay off, since tests reach no other host.
COMMUNITY_CLOUD = ("--runner.fastReruns=true", "--client.showErrorDetails=full")

# Turns a traceback into a script error, even if the next rerun takes it off the page.
TRACEBACK_ALARM = """
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("[data-testid=stException] { animation: traceback 1s } @keyframes traceback { to { order: 1 } }");
    document.adoptedStyleSheets.push(sheet);
    addEventListener("animationstart", (event) => {
        if (event.animationName === "traceback") throw new Error(event.target.innerText);
    });
"""

expect.set_options(timeout=PATIENCE)


def until(condition, what):
    deadline = time.monotonic() + PATIENCE / 1000
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.05)
    return result


class Server(NamedTuple):
    url: str
    process: subprocess.Popen

    @property
    def port(self):
        return int(self.url.rpartition(":")[2])


class Line:
    """A relay on loopback in front of a test's own server, which the test can cut."""

    def __init__(self, server):
        self.server, self.sockets, self.is_cut = server, [], False
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._hang_up(self.listener, *self.sockets)

    @contextmanager
    def cut(self):
        self.is_cut = True
        self._hang_up(*self.sockets)
        yield
        self.is_cut = False

    def _accept(self):
        with suppress(OSError):
            while near := self.listener.accept()[0]:
                if self.is_cut:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", self.server.port))
                self.sockets += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._relay, args=ends, daemon=True).start()

    def _relay(self, source, destination):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                destination.sendall(data)
        self._hang_up(source, destination)

    @staticmethod
    def _hang_up(*sockets):
        for each in sockets:
            with suppress(OSError), each:
                each.shutdown(socket.SHUT_RDWR)


@contextmanager
def serving(command, port_option, cwd=ROOT, env=None, port=None):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = port or probe.getsockname()[1]
    environment = os.environ | (env or {})
    process = subprocess.Popen([*command, port_option, str(port)], cwd=cwd, env=environment, stdout=subprocess.DEVNULL)
    try:
        for _ in range(6000):
            with socket.socket() as probe:
                if process.poll() is not None or probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.01)
        assert process.poll() is None, "the server did not start"
        yield Server(f"http://127.0.0.1:{port}", process)
    finally:
        process.terminate()
        process.wait()


def streamlit(script=ROOT / "app.py", *options, python=sys.executable, **more):
    command = [python, "-m", "streamlit", "run", str(script), "--server.address=127.0.0.1", "--server.headless=true"]
    return serving([*command, *COMMUNITY_CLOUD, *options], "--server.port", **more)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        yield browser
        browser.close()


class Visitor:
    """One browser context on the page. It notes script errors, tracebacks and every request to another host."""

    def __init__(self, browser, url, query="", ready=".dv-graph[data-shows]", **options):
        self.url, self.ready, self.faults = url, ready, []
        defaults = {"viewport": {"width": 1440, "height": 900}, "reduced_motion": "reduce"}
        self.context = browser.new_context(**defaults | options)
        self.context.set_default_timeout(PATIENCE)
        self.context.add_init_script(f"{{{TRACEBACK_ALARM}}}")
        self._open_tab(query)

    def another_tab(self, query=""):
        other = copy.copy(self)
        other._open_tab(query)
        return other

    def _open_tab(self, query):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(error.stack or str(error)))
        self.page.on("request", self._check_host)
        self.open(query)

    def _check_host(self, request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:")):
            self.faults.append(f"request to {request.url}")

    def open(self, query=""):
        self.page.goto(f"{self.url}/?{query}" if query else self.url)
        self.page.locator(self.ready).wait_for()
        self.settle()

    def settle(self):
        """Wait until the page has had no rerun for a moment, which outlasts the widgets' own delays."""
        self.page.evaluate(
            """() => new Promise((resolve) => {
                let calm = 0;
                const timer = setInterval(() => {
                    const state = document.querySelector("[data-test-script-state]").dataset.testScriptState;
                    calm = state === "notRunning" ? calm + 1 : 0;
                    if (calm > 12) resolve(clearInterval(timer));
                }, 20);
            })"""
        )

    def text(self, wanted):
        return self.page.get_by_text(wanted).filter(visible=True).first

    def sees(self, wanted):
        expect(self.text(wanted)).to_be_visible()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).filter(visible=True).first

    def press(self, name):
        self.button(name).click()
        self.settle()

    def option(self, name):
        self.page.get_by_role("radio", name=name, exact=True).click()
        self.settle()

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        self.page.locator(f".st-key-panel-{name.lower()}").wait_for()
        self.settle()

    def box(self, label):
        return self.page.get_by_role("combobox", name=label, exact=True)

    def choose(self, label, option):
        self.box(label).click()
        self.box(label).fill(option)
        self.page.get_by_role("option", name=option).first.click()
        self.settle()

    def slide(self, key):
        self.page.get_by_role("slider", name="Hops").press(key)
        self.settle()

    def upload(self, *paths):
        self.page.locator("input[type=file]").set_input_files(paths)
        self.page.wait_for_timeout(300)
        expect(self.page.get_by_test_id("stFileChip")).to_have_count(0)
        self.settle()

    def download(self, name):
        with self.page.expect_download() as pending:
            self.page.get_by_role("button", name=re.compile(f"(^| ){name}$")).filter(visible=True).last.click()
        return Path(pending.value.path()).read_bytes()

    def train(self):
        self.tab("Train")
        self.press("Train")
        self.button("Skip to the end").click()
        self.sees("Confusion matrix")
        self.settle()

    def spot(self, right, down):
        """A point of the plot, by shares of its size."""
        box = self.page.locator(".dv-stage").bounding_box()
        return box["x"] + right * box["width"], box["y"] + down * box["height"]

    def node(self, node_id):
        left, top = self.spot(0, 0)
        x, y = self.page.locator(".dv-graph").evaluate("(plot, id) => plot.locate(id)", node_id)
        return left + x, top + y

    def edge(self, source, target):
        return tuple((a + b) / 2 for a, b in zip(self.node(source), self.node(target), strict=True))

    def drag(self, start, *points):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        for point in points:
            self.page.mouse.move(*point, steps=3)
        self.page.mouse.up()

    def click_cell(self, chart, row, column):
        area = self.page.locator(f".st-key-{chart} .nsewdrag")
        values = self.heatmap(chart)
        box = area.bounding_box()
        x, y = box["width"] * (column + 0.5) / len(values[0]), box["height"] * (row + 0.5) / len(values)
        self.page.mouse.move(box["x"] + x, box["y"] + y, steps=2)
        self.page.wait_for_timeout(120)  # Plotly finds the cell on a throttled hover
        self.page.mouse.click(box["x"] + x, box["y"] + y)
        self.settle()

    def type_in_last_column(self, row, text):
        table = self.page.get_by_test_id("stDataFrame")
        table.click(position={"x": table.bounding_box()["width"] - 60, "y": 35 * row + 52})
        self.settle()
        self.page.keyboard.press("Enter")
        self.page.locator(".gdg-input").fill(text)
        self.page.keyboard.press("Enter", delay=100)
        self.settle()

    def heatmap(self, chart):
        return self.page.locator(f".st-key-{chart} .js-plotly-plot").evaluate("(plot) => plot.data[0].z")

    def colours(self):
        return self.page.locator(".dv-nodes").evaluate("(canvas) => canvas.toDataURL()")
