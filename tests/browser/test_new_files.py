"""Apply to new files, for all three tasks."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import dcnn_viz as dv
from dcnn_viz.learning.findings.ranking import ranked_table
from dcnn_viz.paths import APP_ROOT
from dcnn_viz.saving.view import View
from dcnn_viz.saving.workspace import Workspace


def month(folder, seed, first=0, count=120):
    """The files of a graph in which `spend` and the neighbours both tell the class."""
    random, folder = np.random.default_rng(seed), folder / str(seed)
    ids, classes = np.arange(first, first + count), np.arange(count) % 2
    nodes = {"id": ids, "spend": classes + random.normal(size=count), "class": np.array(["stays", "leaves"])[classes]}
    nodes["region"] = random.choice(["north", "south", f"new{seed}"], count)
    sources = random.integers(count, size=3 * count)
    edges = {
        "source": ids[sources],
        "target": ids[(sources + 2 * random.integers(1, count // 2, len(sources))) % count],
    }
    folder.mkdir()
    pd.DataFrame(nodes).to_csv(folder / "nodes.csv", index=False)
    pd.DataFrame(edges).to_csv(folder / "edges.csv", index=False)
    return folder / "edges.csv", folder / "nodes.csv"


@pytest.fixture
def trained(visit, tmp_path):
    def open_run(graph, **settings):
        run, path = dv.train(graph, **settings), tmp_path / "run.dcnn"
        path.write_bytes(Workspace(graph, run.settings, View(tab="train"), run).to_bytes())
        visitor = visit()
        visitor.upload(path)
        visitor.sees("Test accuracy")
        return visitor, run

    return open_run


def apply(visitor, files, way="Another graph"):
    visitor.page.get_by_role("button", name="Apply to new files").click()
    visitor.option(way)
    visitor.page.get_by_test_id("stPopoverBody").locator("input[type=file]").set_input_files(files)


def downloaded(visitor):
    return [
        row["dcnn_predicted"] for row in csv.DictReader(io.StringIO(visitor.download("Download").decode("utf-8-sig")))
    ]


def test_another_graph_is_scored_and_a_tied_run_retrains_to_travel(trained, tmp_path):
    visitor, run = trained(dv.read_graph(*month(tmp_path, 0)), structure=("known-labels",))
    files = month(tmp_path, 1)
    apply(visitor, files)
    visitor.sees("This run uses known labels")
    visitor.press("Retrain so that it can travel")
    visitor.sees("of 120 labelled nodes right")
    visitor.sees('"region" holds "new1"')
    travelling = dv.train(run.graph, structure=())
    assert downloaded(visitor) == travelling.predict(dv.read_graph(*files)).predicted.tolist()
    visitor.press("Close")
    expect(visitor.page.get_by_text("Applied to")).to_have_count(0)


def test_a_missing_column_is_named_and_another_is_not_taken_for_the_class(trained, tmp_path):
    visitor, _ = trained(dv.read_graph(*month(tmp_path, 0)), structure=())
    edges, nodes = month(tmp_path, 1, first=500)
    table = pd.read_csv(nodes)
    table.drop(columns="spend").to_csv(nodes, index=False)
    for way in ("Another graph", "More of this one"):
        apply(visitor, [edges, nodes], way)
        expect(visitor.page.get_by_role("alert").filter(has_text='"spend"').first).to_be_visible()
        visitor.settle()
    visitor.sees("120 nodes")
    table.drop(columns="class").to_csv(nodes, index=False)
    apply(visitor, [edges, nodes])
    visitor.sees("so there is no score")


@pytest.mark.parametrize("step", [1, -1])
def test_files_dropped_one_by_one_join_and_their_predictions_have_reasons(trained, tmp_path, step):
    visitor, run = trained(dv.read_graph(*month(tmp_path, 0)), structure=())
    files = month(tmp_path, 1, first=500)
    for file in files[::step]:
        apply(visitor, [file])
        expect(visitor.page.locator(".st-key-applied")).to_be_visible()
        visitor.settle()
    expected = ranked_table(run.apply(dv.read_graph(*files)).moved, by=run.rare_class, length=5)
    expect(visitor.page.locator(".st-key-applied td:last-child")).to_have_text(expected.reasons.tolist())
    assert b"dcnn_reasons" in visitor.download("Download")


def test_new_rows_join_the_graph_and_are_scored_by_themselves(trained, tmp_path):
    visitor, _ = trained(dv.read_graph(*month(tmp_path, 0)), structure=("known-labels",))
    edges, nodes = month(tmp_path, 1, first=120, count=10)
    edges.write_text(
        "source,target\n" + "".join(f"{120 + new},{new + step}\n" for new in range(10) for step in (0, 20, 40))
    )
    apply(visitor, [edges, nodes], "More of this one")
    visitor.sees("of 10 labelled nodes right")
    visitor.sees("130 nodes")
    assert len(downloaded(visitor)) == 130
    visitor.press("Undo")
    visitor.sees("120 nodes")
    expect(visitor.page.get_by_text("Applied to")).to_have_count(0)


@pytest.mark.parametrize(("sample", "task"), [("relations", "edge"), ("mutag", "graph")])
def test_edges_and_graphs_are_predicted_and_what_was_learnt_is_not_scored(trained, sample, task):
    visitor, run = trained(dv.sample(sample), task=task, structure=("degree",))
    apply(visitor, sorted((APP_ROOT / "sample_graphs" / sample).glob("*.csv")))
    tested = (run.split == "test").sum()
    visitor.sees(f"of {tested} labelled {task}s right")
    visitor.sees(f"leaves out {len(run.split) - tested} labels")
    assert downloaded(visitor) == run.predictions.predicted.tolist()
