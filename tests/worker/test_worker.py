import itertools
import re
import subprocess
import sys
import time

import numpy as np
import psutil
import pytest

import dcnn_viz as dv
from dcnn_viz.core.limits import MEGABYTE
from dcnn_viz.core.settings import Settings
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.compare.comparison import comparing
from dcnn_viz.learning.train.pipeline import training
from dcnn_viz.worker import client, jobs
from dcnn_viz.worker.budget import BUDGET, Need
from dcnn_viz.worker.client import STOPPED, Worker
from dcnn_viz.worker.memory import resident_bytes
from tests.learning.graphs import labelled, planted
from tests.worker.waiting import PATIENCE, eventually

GRAPH = planted(60)
NEED = Need(20 * MEGABYTE, "Training")


def endless(note):
    """A job that leaves a note when it is stopped."""
    try:
        for count in itertools.count():
            print("a library's chatter")
            time.sleep(0.01)
            yield count
    finally:
        note.touch()


def greedy():
    held = []
    for _ in range(30):
        held.append(np.ones(10 * MEGABYTE, np.uint8))
        time.sleep(0.02)
        yield
    yield from itertools.repeat(None, 10**6)


def finished(job):
    assert job.wait(PATIENCE)
    return job


@pytest.fixture(scope="module")
def worker():
    worker = Worker()
    worker.warm()
    assert eventually(lambda: worker.ready)
    yield worker
    worker.stop()


def test_it_trains_as_the_api_does_and_returns_the_callers_graph(worker):
    for graph in (GRAPH, planted(600), GRAPH):
        job = finished(worker.start(NEED, training, graph, Settings(epochs=5)))
        assert job.result.graph is graph
        assert [each.number for each in job.updates if hasattr(each, "number")] == [0, 1, 2, 3, 4, 5]
        np.testing.assert_allclose(job.result.Wd, dv.train(graph, epochs=5).Wd, atol=1e-4)


def test_errors_arrive_as_plain_messages(worker):
    assert "second class" in finished(worker.start(NEED, training, labelled([], ["a"]), Settings())).error
    assert finished(worker.start(NEED, training, GRAPH, None)).error.startswith("The work failed")


def test_a_long_job_does_not_starve_a_short_one(worker):
    long = worker.start(NEED, comparing, GRAPH, Settings(), 100)
    assert long.wait(PATIENCE, until=len)
    assert finished(worker.start(NEED, training, GRAPH, Settings(epochs=5))).result
    assert not long.done
    long.cancel()
    assert (long.done, long.result) == (True, None)


def test_cancelling_a_job_stops_its_work(worker, tmp_path):
    job = worker.start(NEED, endless, tmp_path / "stopped")
    assert job.wait(PATIENCE, until=lambda updates: len(updates) >= 2)
    job.cancel()
    assert eventually((tmp_path / "stopped").exists)


def test_memory_stays_flat_over_runs_of_many_shapes(worker):
    def used_after(sizes):
        for size in sizes:
            assert finished(worker.start(NEED, training, planted(3 * size), Settings(hops=size % 5, epochs=2))).result
        return psutil.Process(worker.pid).memory_info().rss

    before = used_after(range(60, 70))
    assert used_after(range(20, 60)) - before < 20 * MEGABYTE


def test_a_killed_worker_fails_its_jobs_and_the_next_one_works(worker, tmp_path):
    job = worker.start(NEED, endless, tmp_path / "stopped")
    assert job.wait(PATIENCE, until=len)
    psutil.Process(worker.pid).kill()
    assert finished(job).error == STOPPED
    assert finished(worker.start(NEED, training, GRAPH, Settings(epochs=1))).result


def test_it_ends_when_its_parent_is_killed():
    code = "from dcnn_viz.worker.client import WORKER; WORKER.warm().wait(); print(WORKER.pid, flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()

    def has_ended():
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert eventually(has_ended)


def test_a_job_that_outgrows_the_host_is_stopped(worker, monkeypatch):
    assert worker.warm().wait(PATIENCE)
    monkeypatch.setenv("DCNN_VIZ_MEMORY_MB", str(resident_bytes() // MEGABYTE + 150))
    assert finished(worker.start(NEED, greedy)).error == STOPPED


def test_without_memory_for_tensorflow_it_says_so_and_starts_nothing(monkeypatch):
    monkeypatch.setenv("DCNN_VIZ_MEMORY_MB", "500")
    worker = Worker()
    assert finished(worker.start(NEED, training, GRAPH, Settings())).error.startswith("Starting TensorFlow needs")
    assert worker.pid is None


def test_without_tensorflow_it_says_so_and_starts_nothing(monkeypatch):
    monkeypatch.setattr(client, "find_spec", lambda name: None)
    worker = Worker()
    assert "TensorFlow, which is not installed" in worker.obstacle()
    assert finished(worker.start(NEED, training, GRAPH, Settings())).error == worker.obstacle()
    assert worker.pid is None


def test_too_many_hops_for_the_memory_are_refused_with_the_most_that_would_fit(monkeypatch):
    monkeypatch.setattr(BUDGET, "room", lambda: 700 * MEGABYTE)
    cora = dv.sample("cora")

    def obstacle(hops):
        return jobs.TRAINING.obstacle(Task(cora, Settings(hops=hops)))

    most = int(re.search(r"would fit: hops up to (\d+)", obstacle(20))[1])
    assert obstacle(most) is None
    assert obstacle(most + 1)
