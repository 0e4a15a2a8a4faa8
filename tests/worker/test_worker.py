import itertools
import subprocess
import sys
import threading
import time

import numpy as np
import psutil
import pytest

import dcnn_viz as dv
from dcnn_viz.core.limits import MEGABYTE
from dcnn_viz.core.settings import Settings
from dcnn_viz.worker import budget as memory
from dcnn_viz.worker.client import STOPPED, Worker
from dcnn_viz.worker.jobs import comparing, training
from tests.learning.graphs import labelled, planted

PATIENCE = 120  # seconds after which a test gives up; none is meant to come near it
GRAPH = planted(60)


def endless(note):
    """A job that leaves a note when it is stopped."""
    try:
        for count in itertools.count():
            print("a library's chatter")
            time.sleep(0.01)
            yield count
    finally:
        note.touch()


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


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
        job = finished(worker.submit(training, graph, Settings(epochs=5)))
        assert job.result.graph is graph
        assert [epoch.number for epoch in job.updates] == [0, 1, 2, 3, 4, 5]
        np.testing.assert_array_equal(job.result.Wd, dv.train(graph, epochs=5).Wd)


def test_errors_arrive_as_plain_messages(worker):
    assert "second class" in finished(worker.submit(training, labelled([], ["a"]), Settings())).error
    assert finished(worker.submit(training, GRAPH, None)).error.startswith("The work failed")


def test_a_long_job_does_not_starve_a_short_one(worker):
    long = worker.submit(comparing, GRAPH, Settings(), 100)
    assert long.wait(PATIENCE, updates=1)
    assert finished(worker.submit(training, GRAPH, Settings(epochs=5))).result
    assert not long.done
    long.cancel()
    assert (long.done, long.result) == (True, None)


@pytest.mark.parametrize("let_go", [lambda jobs: jobs[0].cancel(), list.clear])
def test_cancelling_or_dropping_a_job_stops_its_work(worker, let_go, tmp_path):
    jobs = [worker.submit(endless, tmp_path / "stopped")]
    assert jobs[0].wait(PATIENCE, updates=2)
    let_go(jobs)
    assert eventually((tmp_path / "stopped").exists)


def test_memory_stays_flat_over_runs_of_many_shapes(worker):
    def used_after(sizes):
        for size in sizes:
            assert finished(worker.submit(training, planted(3 * size), Settings(hops=size % 5, epochs=2))).result
        return psutil.Process(worker.pid).memory_info().rss

    before = used_after(range(60, 70))
    assert used_after(range(20, 60)) - before < 20 * MEGABYTE


def test_a_killed_worker_fails_its_jobs_and_the_next_one_works(worker, tmp_path):
    job = worker.submit(endless, tmp_path / "stopped")
    assert job.wait(PATIENCE, updates=1)
    psutil.Process(worker.pid).kill()
    assert finished(job).error == STOPPED
    assert finished(worker.submit(training, GRAPH, Settings(epochs=1))).result


def test_it_ends_when_its_parent_is_killed():
    code = "from dcnn_viz.worker.client import WORKER; WORKER.warm(); print(WORKER.pid, flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()

    def has_ended():
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert eventually(has_ended)


def test_without_memory_for_tensorflow_it_says_so_and_starts_nothing(monkeypatch):
    monkeypatch.setenv("DCNN_VIZ_MEMORY_MB", "500")
    worker = Worker()
    assert "this host has 500 MB" in worker.submit(training, GRAPH, Settings()).error
    assert worker.pid is None


def test_a_containers_limit_counts(monkeypatch, tmp_path):
    monkeypatch.delenv("DCNN_VIZ_MEMORY_MB", raising=False)
    limit, statistics = tmp_path / "memory.max", tmp_path / "memory.stat"
    monkeypatch.setattr(memory, "CGROUP_FILES", [(limit, statistics, "anon")])
    statistics.write_text("anon 300\nfile 500\n")
    limit.write_text("1000\n")
    assert memory.host_memory() == (1000, 700)
    limit.write_text("max\n")
    assert memory.host_memory().total == psutil.virtual_memory().total


def test_fits_that_do_not_fit_together_take_turns_in_order():
    turns, order, threads = memory.Turns(capacity=10), [], []

    def fit(size):
        with turns.holding(size):
            order.append(size)

    with turns.holding(6):
        fit(4)
        for size in (20, 1):  # the 1 would fit now, but must not overtake
            threads.append(threading.Thread(target=fit, args=(size,)))
            threads[-1].start()
            assert eventually(lambda: len(turns._waiting) == len(threads))
    for thread in threads:
        thread.join()
    assert order == [4, 20, 1]
