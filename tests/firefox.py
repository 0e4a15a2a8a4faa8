"""Drives Firefox over WebDriver BiDi, which it speaks by itself, so no driver has to be installed."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.driver import PATIENCE, until

FIREFOX = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
KEYS = {"Enter": "\ue007", "ArrowRight": "\ue014", "ArrowDown": "\ue015"}
# With no names resolved, the browser talks to the app alone.
PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0, "network.captive-portal-service.enabled": False}


@contextmanager
def firefox(profile):
    """`profile` is an empty folder."""
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [FIREFOX, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=os.environ | {"HOME": str(profile)}, **quiet) as process:
        try:
            note = profile / "WebDriverBiDiServer.json"
            address = json.loads(until(lambda: note.exists() and note.read_text(), "Firefox to start"))
            with connect(f"ws://127.0.0.1:{address['ws_port']}/session", max_size=None, proxy=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()


class Tab:
    """One tab, worked with real mouse and key events. It notes script errors."""

    def __init__(self, socket):
        self.socket, self.numbers, self.faults = socket, count(), []
        self.call("session.new", capabilities={})
        self.context = self.call("browsingContext.create", type="tab")["context"]
        self.call("session.subscribe", events=["log.entryAdded"], contexts=[self.context])
        self.call("browsingContext.setViewport", context=self.context, viewport={"width": 1366, "height": 768})

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": (number := next(self.numbers)), "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(PATIENCE / 1000))).get("id") != number:
            if message["params"].get("type") == "javascript" and message["params"]["level"] == "error":
                self.faults.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        self.call("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def value(self, expression):
        code = f"JSON.stringify(({expression}) ?? null)"
        answer = self.call("script.evaluate", expression=code, target={"context": self.context}, awaitPromise=False)
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def wait_for(self, expression):
        return until(lambda: self.value(expression), expression)

    def sees(self, text):
        self.wait_for(f"document.body.innerText.includes({json.dumps(text)})")

    def find(self, selector, text=""):
        """An expression for the first visible match, whose text is `text` if that is given."""
        matches = f"[...document.querySelectorAll({json.dumps(selector)})]"
        has_text = f" && each.innerText.trim() === {json.dumps(text)}" if text else ""
        return f"{matches}.find((each) => each.checkVisibility(){has_text})"

    def spot(self, selector, text="", right=0.5, down=0.5):
        """A point of an element, once it has stopped moving."""
        boxes = [None]

        def steady_box():
            boxes.append(self.value(f"{self.find(selector, text)}?.getBoundingClientRect()"))
            return boxes[-1] == boxes[-2] and boxes[-1]

        box = until(steady_box, f"{selector} {text}")
        return box["x"] + right * box["width"], box["y"] + down * box["height"]

    def node(self, node_id):
        left, top = self.spot(".dv-stage", right=0, down=0)
        x, y = self.value(f"document.querySelector('.dv-graph').locate({json.dumps(node_id)})")
        return left + x, top + y

    def drag(self, start, *points):
        """With one point alone, this is a click."""
        first, *moves = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in (start, *points))
        self._act("pointer", [first, {"type": "pointerDown", "button": 0}, *moves, {"type": "pointerUp", "button": 0}])

    def click(self, selector, text="", **place):
        self.drag(self.spot(selector, text, **place))

    def type(self, *keys):
        self._act("key", [{"type": kind, "value": KEYS.get(key, key)} for key in keys for kind in ("keyDown", "keyUp")])

    def upload(self, *paths):
        locator = {"type": "css", "value": "[data-testid=stSidebar] input[type=file]"}
        box = self.call("browsingContext.locateNodes", context=self.context, locator=locator)["nodes"][0]
        self.call("input.setFiles", context=self.context, element=box, files=list(map(str, paths)))

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.call("input.performActions", context=self.context, actions=[source])
