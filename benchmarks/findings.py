"""What is read off a finished run, beside the time that diffusing its features takes."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import dcnn_viz as dv
from benchmarks.graphs import write_graph
from benchmarks.timing import Row, best_of, print_rows
from dcnn_viz.learning.findings.ranking import ranked_table
from dcnn_viz.learning.results.run import Run
from dcnn_viz.saving.tables import predictions_csv

NODES = 100_000


def rows_for(name: str, run: Run) -> list[Row]:
    jobs = {
        "the ranked list's first 100 rows, with reasons": lambda: ranked_table(run, by=run.classes[0], length=100),
        "`run.importance`": lambda: replace(run).importance,
        "every prediction as CSV, with reasons": lambda: predictions_csv(run),
    }
    diffusing = best_of(run.examples)
    return [Row(f"{name}: {job}", best_of(work), "`run.examples()`", diffusing, "none") for job, work in jobs.items()]


def measure() -> list[Row]:
    with TemporaryDirectory() as folder:
        large = dv.read_graph(*write_graph(Path(folder), "classes", NODES))
    return [*rows_for("Cora-ML", dv.train(dv.sample("cora-ml"))), *rows_for(f"{NODES:,} nodes", dv.train(large))]


if __name__ == "__main__":
    print_rows(measure())
