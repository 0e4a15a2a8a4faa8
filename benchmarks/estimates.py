"""The estimates that the budget goes by, beside the peaks that training and comparing really reach.

python -m benchmarks.estimates [train|compare] [SHAPE…]. A peak is the rise in the resident size of server and worker.
"""

import sys
from typing import Any

import dcnn_viz as dv
from benchmarks.graphs import generated
from benchmarks.memory import sampling
from dcnn_viz.core.limits import MEGABYTE
from dcnn_viz.core.settings import Settings
from dcnn_viz.core.tasks import Task
from dcnn_viz.worker import jobs
from dcnn_viz.worker.memory import release_freed, resident_bytes

JOBS: dict[str, tuple[jobs.TaskJob[Any, Any], tuple[int, ...]]] = {
    "train": (jobs.TRAINING, ()),
    "compare": (jobs.COMPARISON, (1,)),
}
# A sample's name or the keywords of a generated graph, and the settings.
SHAPES: dict[str, tuple[str | dict[str, Any], dict[str, Any]]] = {
    "cora": ("cora", {}),
    "cora-6-hops": ("cora", {"hops": 6}),
    "cora-ml": ("cora-ml", {}),
    "50,000-nodes": ({"nodes": 50_000}, {}),
    "no-structure": ({"nodes": 50_000}, {"structure": ()}),
    "8-hops": ({"nodes": 50_000, "features": 0}, {"hops": 8}),
    "directed": ({"nodes": 50_000, "directed": True}, {}),
    "featureless": ({"nodes": 100_000, "features": 0}, {}),
    "few-edges": ({"nodes": 200_000, "edges": 300_000}, {}),
    "many-edges": ({"nodes": 20_000, "edges": 1_200_000}, {}),
    "100-classes": ({"nodes": 30_000, "classes": 100}, {}),
    "300-features": ({"nodes": 30_000, "edges": 120_000, "features": 300}, {}),
    "2,000-words": ({"nodes": 20_000, "features": 0, "words": 2000}, {}),
    "words-that-fill-in": ({"nodes": 5_000, "edges": 500_000, "features": 0, "words": 2000}, {}),
    "edge-task": ({"nodes": 25_000, "features": 0, "task": "edge"}, {}),
    "narrow-edge-task": ({"nodes": 50_000, "task": "edge"}, {"structure": ()}),
    "graph-task": ({"nodes": 200_000, "edges": 400_000, "task": "graph"}, {}),
    "250,000-nodes": ({"nodes": 250_000}, {}),
}


def measure(job_name: str, shape: str) -> str:
    (job, more), (source, keywords) = JOBS[job_name], SHAPES[shape]
    graph, settings = dv.sample(source) if isinstance(source, str) else generated(**source), Settings(**keywords)
    estimate = job.need(Task(graph, settings)).size / MEGABYTE
    job.start(dv.sample("karate"), Settings(), *more).outcome()  # the worker lets go of the last graph
    release_freed()
    with sampling(lambda: resident_bytes() / MEGABYTE) as samples:
        job.start(graph, settings, *more).outcome()
    peak = max(samples) - samples[0]
    return f"| {job_name} | {shape} | {estimate:,.0f} | {peak:,.0f} | {estimate / peak:.2f} |"


def main(wanted: list[str]) -> None:
    print("| Job | Shape | Estimate, MB | Peak, MB | Ratio |\n|---|---|--:|--:|--:|")
    for job_name in [name for name in JOBS if name in wanted] or JOBS:
        for shape in [name for name in SHAPES if name in wanted] or SHAPES:
            print(measure(job_name, shape), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
