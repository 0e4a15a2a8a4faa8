"""What a release has stored must open in every later one. Never write the files of a format's folder again."""

from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np
import pandas as pd
import pytest

import dcnn_viz as dv
from dcnn_viz.core.editing import set_directed
from dcnn_viz.learning.results.what_if import what_if
from dcnn_viz.reading.sources import Source
from dcnn_viz.saving.links import open_query
from dcnn_viz.saving.workspace import read_workspace

FORMAT_1, FORMAT_2 = (Path(__file__).with_name(f"format-{number}") for number in (1, 2))


@pytest.mark.parametrize(
    "path", [*FORMAT_1.glob("*.dcnn"), *FORMAT_2.glob("*.dcnn")], ids=lambda path: "/".join(path.parts[-2:])
)
def test_a_workspace_opens_with_its_predictions(path):
    run = dv.open_workspace(path).run
    expected = pd.read_csv(path.with_suffix(".csv"), dtype={"id": "str"}, index_col="id")
    assert run.predictions.index.tolist() == expected.index.tolist()
    assert run.predictions["predicted"].tolist() == expected["predicted"].tolist()
    assert run.predictions["split"].tolist() == expected["split"].tolist()
    np.testing.assert_allclose(run.predictions["confidence"], expected["confidence"], atol=1e-5)
    assert run.history[-1].predicted is not None


def test_a_workspace_opens_with_its_edit_and_view():
    saved = dv.open_workspace(FORMAT_1 / "workspace.dcnn")
    assert (len(saved.graph.nodes), len(saved.run.graph.nodes), saved.graph.positions.shape) == (35, 34, (35, 2))
    assert (saved.settings.hops, saved.settings.seed, saved.view.tab, saved.view.node) == (3, 7, "explain", "=new")
    assert len(what_if(saved.run, saved.graph).probabilities) == 35


@pytest.mark.parametrize("folder", [FORMAT_1, FORMAT_2], ids=["1", "2"])
def test_a_link_opens(folder):
    workspace, sample, problems = open_query(dict(parse_qsl((folder / "link.txt").read_text().strip())))
    saved = dv.open_workspace(folder / "workspace.dcnn")
    assert (sample, problems) == (None, ())
    assert (workspace.settings, workspace.view) == (saved.settings, saved.view)
    assert workspace.graph.fingerprint == saved.graph.fingerprint
    np.testing.assert_allclose(workspace.graph.positions, saved.graph.positions, atol=1e-3)


def test_pairs_listed_both_ways_keep_their_weights():
    """Some of this graph's pairs were listed both ways with equal weights, some with unequal ones, and some once."""
    saved = dv.open_workspace(FORMAT_1 / "both-ways.dcnn")
    linked = open_query(dict(parse_qsl((FORMAT_1 / "both-ways-link.txt").read_text().strip()))).workspace
    saved_again = read_workspace(Source("again.dcnn", saved.to_bytes()))
    for graph in (saved.graph, saved.run.graph, linked.graph, saved_again.graph):
        np.testing.assert_array_equal(graph.adjacency.toarray(), np.loadtxt(FORMAT_1 / "both-ways-adjacency.txt"))


@pytest.mark.parametrize(("name", "rows"), [("workspace", [*range(34), -1]), ("both-ways", list(range(60)))])
def test_an_edited_graph_knows_its_trained_nodes(name, rows):
    saved = dv.open_workspace(FORMAT_1 / f"{name}.dcnn")
    assert saved.graph.node_ids != saved.run.graph.node_ids
    assert saved.graph.nodes.rows_in(saved.run.graph.nodes).tolist() == rows


def test_format_2_keeps_identities_sparse_columns_mirrored_rows_and_choices():
    saved = dv.open_workspace(FORMAT_2 / "workspace.dcnn")
    graph, run = saved.graph, saved.run
    assert (graph.node_ids[1], run.graph.node_ids[1]) == ("one", "n1")
    assert graph.nodes.rows_in(run.graph.nodes).tolist() == [*range(45), -1]
    assert graph.nodes.sparse.values.shape == (46, 8)
    np.testing.assert_allclose(set_directed(graph, False).adjacency.toarray(), np.loadtxt(FORMAT_2 / "adjacency.txt"))
    assert (run.threshold, run.chosen_settings.direction, run.is_tied) == (0.3, "against", True)
