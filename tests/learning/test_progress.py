import io
import os
import subprocess
import sys
import threading
from types import SimpleNamespace

import pytest

from dcnn_viz.learning import progress
from dcnn_viz.learning.progress import Progress, finish, watched, within


class Screen(io.StringIO):
    def __init__(self, is_terminal):
        super().__init__()
        self.isatty, self.written = lambda: is_terminal, threading.Condition()

    def write(self, text):
        with self.written:
            self.written.notify_all()
            return super().write(text)

    def shows(self, text):
        with self.written:
            return self.written.wait_for(lambda: text in self.getvalue(), timeout=30)


def screen_for(monkeypatch, is_terminal, stream="stderr"):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(sys, stream, Screen(is_terminal))
    return getattr(sys, stream)


def two_steps():
    yield Progress(0, 2, "first")
    yield Progress(1, 2, "second")
    return "result"


@pytest.mark.parametrize("place", ["terminal", "notebook"])
def test_a_watcher_sees_steps_and_epochs(monkeypatch, place):
    screen = screen_for(monkeypatch, place == "terminal", "stderr" if place == "terminal" else "stdout")
    if place == "notebook":
        monkeypatch.setitem(sys.modules, "ipykernel", SimpleNamespace())

    def job():
        yield Progress(1, 4, "the CRF")
        assert screen.shows("Comparing: the CRF  25%")
        yield SimpleNamespace(number=7)
        assert screen.shows("Comparing: epoch 7")
        return "result"

    assert watched(job(), "Comparing") == "result"
    assert screen.getvalue().endswith(" \r")  # the bar is wiped


def test_a_pipe_gets_nothing(monkeypatch):
    screen = screen_for(monkeypatch, is_terminal=False)
    assert watched(two_steps(), "Comparing") == "result"
    assert screen.getvalue() == ""


def test_tensorflow_loads_without_a_word():
    unset = {name: value for name, value in os.environ.items() if not name.startswith("TF_")}
    command = [sys.executable, "-c", "import dcnn_viz as dv; dv.train(dv.sample('karate'), epochs=1)"]
    assert subprocess.check_output(command, stderr=subprocess.STDOUT, env=unset) == b""


def test_a_job_within_a_job_gives_a_chance_to_cancel_at_each_update():
    updates, step = [], Progress(3, 9, "outer")
    assert finish(within(two_steps(), step), updates.append) == "result"
    assert updates == [step] * 3
