import tracemalloc

import pytest

from benchmarks.graphs import generated
from dcnn_viz.core.settings import Settings
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.train.descent import warm_up
from dcnn_viz.learning.train.pipeline import training
from dcnn_viz.learning.train.size import training_bytes


@pytest.mark.parametrize(
    ("shape", "settings"),
    [
        ({"nodes": 10_000}, {}),
        ({"nodes": 10_000, "features": 0}, {"hops": 8}),
        ({"nodes": 4_000, "features": 0, "task": "edge"}, {}),
    ],
)
def test_the_estimate_is_above_what_the_arrays_take_and_not_far_above(shape, settings):
    """TensorFlow's own memory is not traced. benchmarks/estimates.py measures the whole process."""
    task = Task(generated(**shape), Settings(epochs=1, **settings))
    warm_up()
    tracemalloc.start()
    try:
        list(training(task.graph, task.settings))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < training_bytes(task, task.settings.hops) < 2 * peak
