import dcnn_viz as dv
from dcnn_viz.core.settings import Settings
from dcnn_viz.core.tasks import Task
from dcnn_viz.worker.budget import memory_obstacle


def test_too_many_hops_for_the_memory_are_refused_with_what_would_fit(monkeypatch):
    monkeypatch.setenv("DCNN_VIZ_MEMORY_MB", "1000")
    cora = dv.sample("cora")
    assert "hops up to 5" in memory_obstacle(Task(cora, Settings(hops=20)))
    assert memory_obstacle(Task(cora, Settings(hops=5))) is None
    assert memory_obstacle(Task(cora, Settings(hops=6)))
