import re

import networkx as nx
import pytest

import dcnn_viz as dv
from dcnn_viz.core.settings import Settings
from dcnn_viz.saving.view import View
from dcnn_viz.saving.workspace import Workspace
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.state.snapshot import Origin, Snapshot
from dcnn_viz.ui.tabs.diffuse import ahead
from dcnn_viz.ui.tabs.diffuse.lead import gathering, hearing

EXAMPLE, ONE_WAY = dv.sample("worked-example"), dv.from_networkx(nx.DiGraph([("a", "b")]))


def scene_of(graph, node, normalization="random-walk", feature=None):
    workspace = Workspace(graph, Settings(normalization=normalization), View(node=node, feature=feature))
    return Scene(Session(Snapshot(Origin(graph, None), workspace)))


def plain(sentence):
    return re.sub("</?b>", "", sentence)


@pytest.mark.parametrize(
    ("graph", "node", "normalization", "hop", "words"),
    [
        (EXAMPLE, "1", "random-walk", 0, "node 1 hears only from itself"),
        (EXAMPLE, "1", "random-walk", 1, "hears equally from 3 nodes, each with 33% of all it hears."),
        (EXAMPLE, "1", "random-walk", 2, "hears from 4 nodes, and most from itself, with 61% of all it hears."),
        (EXAMPLE, "1", "degree-plus-one", 1, "hears from 3 nodes, and most from node 4, with a weight of 0.5."),
        (EXAMPLE, "4", "random-walk", 1, "After 1 hop along the edges, node 4 hears only from node 1."),
        (dv.sample("grid"), "d4", "random-walk", 3, "and 3 others, each with"),
        (ONE_WAY, "a", "degree-plus-one", 2, "hears nothing"),
    ],
)
def test_the_lead_says_what_the_row_of_K_holds(graph, node, normalization, hop, words):
    assert words in plain(hearing(scene_of(graph, node, normalization))[hop])


def test_the_lead_says_what_a_feature_turns_into():
    sentences = gathering(scene_of(EXAMPLE, "1", "degree-plus-one", "x0"))
    assert len(sentences) == 21
    assert plain(sentences[1]) == "After 1 hop, node 1 has gathered x0 from 3 nodes, which turns its own 0 into 6.417."


def test_a_very_large_graph_is_worked_out_a_few_hops_ahead_on_one_scale(monkeypatch):
    monkeypatch.setattr(ahead, "WHOLE_RANGE_UP_TO", 0)
    session, kernels = scene_of(dv.sample("karate"), "0").session, []
    for hops in range(21):
        session.set(hops=hops)
        kernels.append(ahead.kernel_ahead(Scene(session)))
        assert min(hops + 1, 20) < len(kernels[-1].values) <= hops + 5
    assert len(set(kernels)) == 5
    assert all(each.scale == kernels[0].scale for each in kernels)
