import io
import json
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dcnn_viz as dv
from dcnn_viz.core import editing
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.settings import Settings
from dcnn_viz.drawing.picture import picture_of
from dcnn_viz.learning.results.what_if import what_if
from dcnn_viz.reading.sources import Source
from dcnn_viz.saving.view import View
from dcnn_viz.saving.workspace import Workspace, is_workspace, read_workspace
from tests.graphs import AWKWARD_NAMES, assert_same_graph, random_graph, with_words


def reopened(workspace):
    return read_workspace(Source("saved.dcnn", workspace.to_bytes()))


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.lists(st.text(min_size=1, max_size=8), min_size=1, max_size=12, unique=True),
    st.integers(0, 20),
    st.booleans(),
    st.booleans(),
    st.integers(0, 20),
)
def test_save_then_open_is_the_identity(ids, edges, directed, weighted, hops):
    graph = picture_of(random_graph(hops, edges=edges, directed=directed, weighted=weighted, ids=ids)).pinned()
    graph = with_words(graph) if hops % 2 else graph
    graph = editing.set_cells(editing.set_label(graph, "node", [0], None), "node", [0], "x", None)
    workspace = Workspace(graph, Settings(hops=hops, structure=("degree",)), View(tab="edit", node=ids[0]))
    opened = reopened(workspace)
    assert_same_graph(opened.graph, graph)
    assert opened.graph.fingerprint == graph.fingerprint
    assert opened.graph.edges.rows_in(graph.edges).tolist() == list(range(edges))
    assert (opened.settings, opened.view, opened.run) == (workspace.settings, workspace.view, None)


def test_an_empty_graph_reopens():
    assert reopened(Workspace(Graph.empty())).graph.node_ids == []


@pytest.mark.parametrize(
    ("name", "task"), [("karate", None), ("relations", "edge"), ("mutag", None), ("mutag", "edge")]
)
def test_a_run_reopens_with_its_predictions(name, task):
    run = dv.train(dv.sample(name), task=task, epochs=5)
    opened = reopened(Workspace(run.graph, run.settings, run=run))
    assert_same_graph(opened.graph, run.graph)
    pd.testing.assert_frame_equal(opened.run.predictions, run.predictions)


def test_a_what_if_reopens():
    run = dv.train(dv.sample("karate"), epochs=5)
    edited = editing.remove_nodes(run.graph, ["0"])
    opened = reopened(Workspace(edited, run=run))
    assert_same_graph(opened.run.graph, run.graph)
    np.testing.assert_allclose(what_if(opened.run, opened.graph).probabilities, what_if(run, edited).probabilities)


def rewritten(change):
    source = zipfile.ZipFile(io.BytesIO(Workspace(random_graph(0, ids=AWKWARD_NAMES)).to_bytes()))
    files = {name: source.read(name) for name in source.namelist()}
    change(files)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return Source("saved.dcnn", buffer.getvalue())


def npy(array):
    buffer = io.BytesIO()
    np.save(buffer, array)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "change",
    [
        lambda files: files.pop("nodes.json"),
        lambda files: files.update({"edges/ends.npy": npy(np.full((14, 2), 99))}),
        lambda files: files.update({"edges/float64.npy": npy(np.full((14, 2), -1.0))}),
        lambda files: files.update({"edges/ends.npy": npy(np.array([{}], object))}),
        lambda files: files.update({"graph.json": b"[" * 100_000}),
    ],
)
def test_a_damaged_file_is_refused(change):
    with pytest.raises(dv.GraphError, match=r"saved\.dcnn is damaged"):
        read_workspace(rewritten(change))


def test_a_later_format_asks_for_an_update():
    with pytest.raises(dv.GraphError, match="format 3"):
        read_workspace(rewritten(lambda files: files.update({"workspace.json": json.dumps({"format": 3})})))


@pytest.mark.parametrize("path", ["no such file.dcnn", ".", None])
def test_what_is_no_file_is_refused(path):
    with pytest.raises(dv.GraphError, match="Give the path"):
        dv.open_workspace(path)


def test_a_renamed_workspace_is_recognised():
    data = Workspace(replace(random_graph(0), title="t")).to_bytes()
    assert is_workspace(Source("download.zip", data))
    assert not is_workspace(Source("edges.csv", b"a,b\n" * 20))
