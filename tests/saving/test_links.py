import random
from dataclasses import replace

import numpy as np
import pytest

import dcnn_viz as dv
from dcnn_viz.core.settings import Settings
from dcnn_viz.drawing.picture import picture_of
from dcnn_viz.saving.links import OPENING_SAMPLE, open_query, sample_workspace, share_query, view_query
from dcnn_viz.saving.view import Cell, View
from dcnn_viz.saving.workspace import Workspace
from tests.graphs import AWKWARD_NAMES, assert_same_graph, random_graph

EVERY_SETTING = Settings(7, "symmetric", "edge", "sum", True, (), "both", "paper", 5, 0.003, 12, 0.2)
OWN = Workspace(
    random_graph(0, ids=AWKWARD_NAMES),
    EVERY_SETTING,
    View("train", "matrices", "P^h", "label", node="$x$", feature="x"),
)


def test_a_sample_link_restores_the_view():
    workspace = replace(sample_workspace("worked-example"), settings=Settings(hops=3), view=View("train", node="4"))
    query = view_query(workspace, "worked-example")
    assert query == {
        "sample": "worked-example",
        "hops": "3",
        "normalization": "random-walk",
        "tab": "train",
        "node": "4",
    }
    opened = open_query(query)
    assert (opened.workspace.settings, opened.workspace.view, opened.problems) == (
        workspace.settings,
        workspace.view,
        (),
    )


def test_a_link_says_what_differs_from_its_own_samples_opening():
    opening = sample_workspace("cora-ml")
    by_reach = replace(opening, view=replace(opening.view, colour="reach"))
    assert "colour" not in view_query(opening, "cora-ml")
    assert open_query(view_query(by_reach, "cora-ml")).workspace.view == by_reach.view


def test_names_stay_out_of_the_url_until_shared():
    assert not {"sample", "graph", "node", "feature"} & view_query(OWN, None).keys()


def test_a_shared_graph_comes_back_whole():
    pinned = picture_of(OWN.graph).pinned()
    graph = replace(pinned, positions=np.round(pinned.positions, 3))
    opened = open_query(share_query(replace(OWN, graph=graph), None))
    assert_same_graph(opened.workspace.graph, graph)
    assert (opened.workspace.settings, opened.workspace.view, opened.sample) == (OWN.settings, OWN.view, None)


@pytest.mark.parametrize("graph", [random_graph(0, 500, 2000), dv.sample("cora")])
def test_a_large_graph_does_not_fit(graph):
    assert share_query(Workspace(graph), None) is None


@pytest.mark.parametrize(
    "query",
    [
        {"sample": "../README.md"},
        {"hops": "999"},
        {"hops": "two"},
        {"learning_rate": "nan"},
        {"seed": "9" * 400},
        {"task": "graph"},
        {"tab": "<script>"},
        {"structure": "degree,other"},
        {"graph": "abc"},
        {"v": "3"},
        {"node": "99"},
        {"feature": "x9"},
        {"cell": "Q", "i": "1"},
        {"cell": "K", "hop": "-1", "i": "1", "j": "1"},
        {"cell": "K", "hop": "1", "i": "1", "j": "99"},
    ],
)
def test_a_bad_value_is_named_and_the_page_still_opens(query):
    opened = open_query(query)
    assert opened.sample == OPENING_SAMPLE
    assert opened.workspace.settings == sample_workspace(OPENING_SAMPLE).settings
    assert opened.workspace.view == sample_workspace(OPENING_SAMPLE).view
    assert len(opened.problems) == 1


@pytest.mark.parametrize("cell", [Cell("K", 2, "$x$", 'a,"b"'), Cell("PX", 0, "007"), Cell("matrix", 0, "NA", "007")])
def test_the_open_cell_is_in_the_link(cell):
    workspace = replace(OWN, view=View(cell=cell))
    opened = open_query(share_query(workspace, None))
    assert (opened.workspace.view.cell, opened.problems) == (cell, ())
    assert not {"cell", "i", "j"} & view_query(workspace, None).keys()


def test_our_own_link_leaves_out_names_that_are_gone():
    workspace = replace(sample_workspace("karate"), view=View(node="1 – 2", feature="gone", cell=Cell("PX", 1, "gone")))
    assert view_query(workspace, "karate") == {"sample": "karate"}


def test_a_cut_or_mistyped_link_is_never_misread():
    packed, chance = share_query(OWN, None)["graph"], random.Random(0)
    for _ in range(40):
        place = chance.randrange(len(packed) - 2)
        for broken in (packed[:place], packed[:place] + "AB"[packed[place] == "A"] + packed[place + 1 :]):
            opened = open_query({"graph": broken})
            assert opened.problems or opened.workspace.graph.fingerprint == OWN.graph.fingerprint
