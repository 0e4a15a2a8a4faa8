import threading

import psutil
import pytest

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MEGABYTE
from dcnn_viz.worker import memory, running
from dcnn_viz.worker.budget import SPARE_BYTES, Budget, Need
from dcnn_viz.worker.running import CANCELLED, Job
from tests.worker.waiting import eventually


@pytest.fixture
def host(monkeypatch):
    """Starts jobs that hold so many MB until they are let go, on a host with 1,000 MB to give."""
    free, gates = [1000], []
    monkeypatch.setattr(running, "BUDGET", Budget(lambda: free[0] * MEGABYTE + SPARE_BYTES))

    def start(megabytes, is_long=True):
        gates.append(gate := threading.Event())

        def work(job):
            with job.turn(Need(megabytes * MEGABYTE, "Sorting", "Sort less."), is_long):
                job.report("started")
                return gate.wait()

        job = Job(work)
        job.let_go = gate.set
        assert eventually(lambda: job.updates or job.place or job.done)
        return job

    start.free = free
    yield start
    for gate in gates:
        gate.set()


def test_jobs_run_side_by_side_while_they_fit_and_then_wait_in_order(host):
    first, second, large, small = host(600), host(300), host(900), host(50)
    assert first.updates and second.updates
    assert (large.place, small.place) == (1, 2)  # the small one would fit, and must not overtake
    first.let_go()
    second.let_go()
    assert eventually(lambda: large.updates and small.updates)
    assert (large.place, small.place) == (0, 0)


def test_a_brief_action_goes_ahead_of_waiting_jobs(host):
    _, waiting, brief = host(600), host(600), host(300, is_long=False)
    assert brief.updates and waiting.place == 1


def test_plenty_of_memory_does_not_start_a_whole_class_at_once(host):
    host.free[0] = 20_000
    assert [job.place for job in [host(150) for _ in range(5)]] == [0, 0, 0, 1, 2]


def test_what_can_never_fit_is_refused_at_once_with_a_remedy(host):
    host(600)
    refused = host(1200)
    assert refused.error.startswith("Sorting needs about 1,200 MB of memory, and this host has 1,000 MB to give. Sort")
    with pytest.raises(GraphError, match="Sort less"):
        refused.outcome()


def test_a_waiting_job_is_refused_if_the_memory_never_comes_back(host):
    first, second = host(600), host(600)
    host.free[0] = 500
    first.let_go()
    assert eventually(lambda: second.done) and "has 500 MB" in second.error


def test_cancelling_leaves_the_queue_but_running_work_keeps_its_memory_until_it_ends(host):
    first, second, third = host(600), host(600), host(600)
    second.cancel()
    first.cancel()
    assert eventually(lambda: third.place == 1)
    assert first.error == CANCELLED and not third.updates
    first.let_go()
    assert eventually(lambda: third.updates) and not second.updates


def test_a_containers_limit_counts(monkeypatch, tmp_path):
    monkeypatch.delenv("DCNN_VIZ_MEMORY_MB", raising=False)
    limit, statistics = tmp_path / "memory.max", tmp_path / "memory.stat"
    monkeypatch.setattr(memory, "CGROUP_FILES", [(limit, statistics, "anon")])
    statistics.write_text("anon 300\nfile 500\n")
    limit.write_text("1000\n")
    assert memory.free_bytes() == 700
    limit.write_text("max\n")
    assert 700 < memory.free_bytes() < psutil.virtual_memory().total


def test_a_stated_limit_counts_what_the_app_holds(monkeypatch):
    monkeypatch.setenv("DCNN_VIZ_MEMORY_MB", "100")
    monkeypatch.setattr(memory, "resident_bytes", lambda: 30 * MEGABYTE)
    assert memory.free_bytes() == 70 * MEGABYTE
