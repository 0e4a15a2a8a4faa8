from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

import dcnn_viz as dv
from dcnn_viz.figures.basics import as_share
from dcnn_viz.figures.colours import scale_for
from dcnn_viz.figures.diffusion import feature_scale
from dcnn_viz.figures.names import literal, short_names
from dcnn_viz.figures.paints import as_frame


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Rule_Learning", "Rule_Learning"),
        ("Probabilistic_Methods", "Probabilistic…"),
        ("Theory of machine learning", "Theory of…"),
        ("community structure axis 12", "community…12"),
        ("abcdefghijklmnopqrstuvwxyz", "abcdefghijkl…xyz"),
    ],
)
def test_a_long_name_is_cut_between_words(name, shown):
    assert literal([name], 16) == [shown]


def test_long_names_that_start_alike_keep_what_tells_them_apart():
    works = [f"Number of peer-reviewed {what} in the last five years" for what in ("papers", "talks")]
    people = [f"Dr. Maria-Magdalena van der Westhuizen {number}" for number in (7, 17)]
    assert short_names([*works, "age", *people], 26) == [
        "Number…papers in the…years",
        "Number…talks in the…years",
        "age",
        "Dr. Maria-Magdalena van…7",
        "Dr. Maria-Magdalena van…17",
    ]


def test_coras_classes_are_named_in_full():
    run = dv.train(dv.sample("cora"), epochs=1)
    layout = dv.plot.confusion(run).layout
    assert layout.xaxis.ticktext == layout.yaxis.ticktext == tuple(run.classes)


def test_a_share_is_never_rounded_to_all_or_nothing():
    assert list(map(as_share, (0.0004, 0.004, 0.42, 0.996))) == ["under 0.1%", "0.4%", "42%", "over 99%"]


def test_levels_run_evenly_between_the_stops_of_a_scale():
    scale = scale_for(np.array([0, 36.0]), stretch=2)
    assert scale.levels(np.array([-1, 0, 9, 36, 99])).tolist() == [1, 1, 128, 255, 255]


def test_one_hub_does_not_leave_the_other_nodes_blank():
    star = nx.star_graph(400)
    nx.set_node_attributes(star, {node: 1 + node % 3 for node in star}, "x")
    PX = dv.Diffusion(dv.from_networkx(star), 2, "degree-plus-one").feature("x")
    assert PX.max() > 100 * np.median(PX)
    assert np.median(feature_scale(PX).levels(PX)) > 255 / 4


def test_the_plot_as_a_figure_gives_ids_beside_names():
    G = nx.Graph([("n1", "n2")])
    nx.set_node_attributes(G, {"n1": "Ada", "n2": "<Bo>"}, "name")
    graph = dv.from_networkx(G)
    graph = replace(graph, nodes=replace(graph.nodes, name="name", features=()))
    assert dv.plot.graph(graph).data[1].hovertext == ("Ada<br>id: n1", "&lt;Bo&gt;<br>id: n2")


def test_the_plot_keeps_to_the_runs_threshold():
    run = dv.train(dv.sample("karate")).with_threshold(1.0)
    predicted, confidence = as_frame(run)
    assert run.probabilities.argmax(axis=1).any()
    assert not predicted.any()
    np.testing.assert_allclose(confidence[0], 255 * run.probabilities[:, 0], atol=0.51)
