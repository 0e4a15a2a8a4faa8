import csv
import gzip
import io
import runpy
import zipfile
from dataclasses import replace
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import dcnn_viz as dv
from dcnn_viz.core import editing
from dcnn_viz.core.settings import Settings
from dcnn_viz.drawing.picture import picture_of
from dcnn_viz.figures.colours import class_colours
from dcnn_viz.figures.graph import graph_figure
from dcnn_viz.figures.paints import label_paint
from dcnn_viz.learning.progress import finish
from dcnn_viz.learning.train.pipeline import training
from dcnn_viz.reading.importer import import_files
from dcnn_viz.reading.sources import Source
from dcnn_viz.saving import script, tables
from dcnn_viz.saving.graph_tables import exported_settings, exported_tables, graph_zip
from dcnn_viz.saving.graphml import graphml
from dcnn_viz.saving.web_page import web_page
from tests.graphs import AWKWARD_NAMES, random_graph, with_words

IDS = [*AWKWARD_NAMES, "+1", "-2", "@a", *(f"n{row}" for row in range(36))]


def own_graph(directed=False):
    """Its roles are not those that a reader would guess."""
    graph = random_graph(0, edges=150, directed=directed, ids=IDS)
    return replace(graph, nodes=replace(graph.nodes, features=("x", "kind")))


def painted_run():
    run = dv.train(own_graph(), epochs=5)
    return dv.train(editing.set_label(run.graph, "node", range(8), "a"), epochs=5, split=run.split)


RUNS = {
    "own": lambda: dv.train(own_graph(), epochs=5),
    "directed": lambda: dv.train(own_graph(directed=True), epochs=5, hops=3, seed=4),
    "painted": painted_run,
    "featureless": lambda: dv.train(dv.sample("karate"), epochs=5),
    "edges": lambda: dv.train(dv.sample("relations"), task="edge", epochs=5),
    "graphs": lambda: dv.train(dv.sample("mutag"), epochs=5, pooling="sum"),
}


def assert_trains_alike(files, run):
    again = dv.train(import_files(files).graph, **vars(run.settings))
    assert again.graph.node_ids == run.graph.node_ids
    np.testing.assert_allclose(again.probabilities, run.probabilities, atol=1e-5)
    np.testing.assert_array_equal(again.parts, run.parts)


@pytest.mark.parametrize("case", RUNS)
def test_export_upload_and_train_gives_the_same_run(case):
    run = RUNS[case]()
    files = [Source("graph.zip", graph_zip(run.graph, run, Settings()))]
    assert exported_settings(files) == run.settings
    assert_trains_alike(files, run)


@pytest.mark.parametrize("case", ["own", "directed", "painted", "featureless"])
def test_graphml_reopens_here_and_in_networkx(case):
    run = RUNS[case]()
    data = graphml(run.graph, run)
    G = nx.read_graphml(io.BytesIO(data))
    assert list(G) == run.graph.node_ids
    assert (G.number_of_edges(), G.is_directed()) == (len(run.graph.edges), run.graph.directed)
    assert [G.nodes[node]["dcnn_predicted"] for node in G] == run.predictions["predicted"].tolist()
    assert_trains_alike([Source("graph.graphml", data)], run)


@pytest.mark.parametrize("case", ["edges", "graphs"])
def test_graphml_keeps_the_other_tasks(case):
    run = RUNS[case]()
    assert_trains_alike([Source("graph.graphml", graphml(run.graph, run))], run)


@pytest.mark.parametrize("mirrored", [False, True, np.arange(300) % 150 < 60])
def test_pairs_listed_both_ways_come_back_with_their_weights(mirrored):
    graph = own_graph()
    twice = graph.edges.only(np.tile(np.arange(150), 2))
    ends = np.vstack([graph.edges.ends, graph.edges.ends[:, ::-1]])
    graph = replace(graph, edges=replace(twice, ends=ends, mirrored=mirrored, identities=np.arange(300)))
    again = dv.read_graph(io.BytesIO(graph_zip(graph, None, Settings())))
    np.testing.assert_allclose(again.adjacency.toarray(), graph.adjacency.toarray())


def test_graphml_leaves_out_zeros_and_is_compressed_when_large(monkeypatch):
    graph = with_words(own_graph(), 500)
    data = graphml(graph, None)
    assert data.count(b"<data") < graph.nodes.sparse.values.nnz + 1000
    again = dv.read_graph(io.BytesIO(data), features=graph.nodes.features)
    np.testing.assert_allclose(dv.Diffusion(again).features(), dv.Diffusion(graph).features())
    monkeypatch.setattr("dcnn_viz.saving.graphml.PLAIN_UP_TO", 0)
    monkeypatch.setattr("dcnn_viz.saving.graph_tables.BLOCK_ROWS", 7)
    monkeypatch.setattr("dcnn_viz.saving.graphml.TEXT_CELLS", 50)
    assert gzip.decompress(graphml(graph, None)) == data


def test_words_that_look_like_roles_come_back_as_features():
    graph = with_words(own_graph(), 5)
    names = ("class", "id", "split", "color", "test")
    nodes = replace(graph.nodes, sparse=graph.nodes.sparse._replace(names=names), features=names)
    graph = replace(graph, nodes=nodes)
    for data in (graph_zip(graph, None, Settings()), graphml(graph, None)):
        again = dv.read_graph(io.BytesIO(data))
        assert again.labels == graph.labels
        assert tuple(name.removesuffix(" (feature)") for name in again.nodes.features) == names


def test_columns_keep_their_names_unless_a_reader_would_mistake_them():
    assert exported_tables(dv.sample("karate"), None)["nodes"].rows(slice(1)).columns.tolist() == ["id", "club"]
    assert "dcnn_unused_flag" in exported_tables(own_graph(), None)["nodes"].rows(slice(1))


def test_no_exported_cell_runs_as_a_formula():
    run = RUNS["own"]()
    rows = list(csv.DictReader(io.StringIO(tables.predictions_csv(run).decode("utf-8-sig"))))
    assert not [row["id"] for row in rows if row["id"][0] in "=+-@"]
    assert [float(row["dcnn_p_b"]) for row in rows] == pytest.approx(run.probabilities[:, 1])


def run_by_script(run, sample, folder):
    data = script.script(run, sample)
    if script.script_is_alone(run, sample):
        (folder / "reproduce.py").write_bytes(data)
    else:
        zipfile.ZipFile(io.BytesIO(data)).extractall(folder)
    return runpy.run_path(str(folder / "reproduce.py"))["run"]


@pytest.mark.parametrize(
    ("case", "sample"), [("directed", None), ("painted", None), ("edges", "relations"), ("featureless", "karate")]
)
def test_the_script_gives_the_pages_predictions(case, sample, tmp_path):
    asked = RUNS[case]()
    run = finish(training(asked.graph, asked.settings, asked.carried_split(asked.graph, asked.settings)))
    assert f"structure={run.task.structure!r}" in script.script_text(run, sample)
    pd.testing.assert_frame_equal(run_by_script(run, sample, tmp_path).predictions, run.predictions)


def test_the_script_of_a_migrated_run_loads_it(tmp_path):
    run = dv.open_workspace(Path(__file__).with_name("format-1") / "workspace.dcnn").run
    assert "dv.train" not in script.script_text(run, "karate")
    pd.testing.assert_frame_equal(run_by_script(run, "karate", tmp_path).predictions, run.predictions)


def test_the_web_page_is_self_contained_and_names_stay_text():
    task = dv.Diffusion(own_graph(directed=True)).task
    picture = picture_of(task.graph)
    figure = graph_figure(task, picture, label_paint(task, picture.items, class_colours(task.table.classes)))
    assert "&lt;b&gt;x&lt;/b&gt;" in [name for trace in figure["data"] for name in trace.get("text", ())]
    page = web_page(figure).decode()
    assert "<script src=" not in page
    assert "plotly.js v" in page


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("rows", ["b,a,0.30000000000000004\n", "b,a,0.3\nb,c,2\nc,b,0\n"])
def test_weights_that_the_reader_takes_as_equal_come_back(rows, mirrored):
    graph = dv.read_graph(io.StringIO("source,target,weight\na,b,0.3\n" + rows), mirrored=mirrored)
    again = dv.read_graph(io.BytesIO(graph_zip(graph, None, Settings())))
    np.testing.assert_allclose(again.adjacency.toarray(), graph.adjacency.toarray())
