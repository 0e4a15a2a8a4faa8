"""The shipped samples and templates."""

import subprocess
import sys

import pytest
from scipy.sparse.csgraph import connected_components

from dcnn_viz.core.diffusion import Diffusion
from dcnn_viz.core.errors import GraphError
from dcnn_viz.reading.samples import SAMPLES, TEMPLATES, sample
from tests.reading.helpers import read

# Nodes, edges, node classes and feature columns.
SIZES = {
    "worked-example": (5, 5, 2, 2),
    "karate": (34, 78, 2, 0),
    "cora-ml": (2995, 8158, 7, 2879),
    "cora": (2708, 5278, 7, 1433),
    "path": (12, 11, 0, 1),
    "grid": (49, 84, 0, 1),
    "barbell": (16, 57, 2, 1),
    "bipartite": (16, 24, 2, 1),
    "communities": (120, 490, 4, 0),
    "opposites": (150, 740, 2, 3),
    "relations": (60, 200, 0, 1),
    "mutag": (3371, 3721, 0, 1),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_is_whole(name):
    graph = sample(name)
    assert (len(graph.nodes), graph.edge_count, len(graph.nodes.classes), len(graph.nodes.features)) == SIZES[name]
    assert (graph.directed, graph.edges.weight) == (False, None)
    assert connected_components(graph.adjacency)[0] == {"cora": 78, "cora-ml": 61, "mutag": 188}.get(name, 1)


def test_the_samples_of_the_other_tasks():
    relations, mutag = sample("relations"), sample("mutag")
    assert (relations.edges.classes, relations.edges.features) == (("colleagues", "friends", "rivals"), ("hours",))
    assert mutag.members.frame["class"].value_counts().to_dict() == {"mutagenic": 125, "not mutagenic": 63}
    assert mutag.edges.classes == ("aromatic", "double", "single", "triple")


def test_the_paper_that_cora_ml_opens_on_hears_a_word_that_it_does_not_use():
    opening, graph = SAMPLES["cora-ml"], sample("cora-ml")
    row = graph.row_of(opening.node)
    assert Diffusion(graph, 1).feature(opening.feature)[:, row] == pytest.approx([0, 5 / 6])
    assert graph.labels[row] == "genetic"


def test_a_name_is_never_a_path():
    with pytest.raises(GraphError, match="no sample"):
        sample("../sample_graphs/karate")


def test_the_templates_open():
    graph = read(*TEMPLATES.values())
    assert (graph.nodes.label, graph.nodes.features, graph.edges.weight) == ("class", ("age", "team"), "weight")


def test_the_opening_sample_loads_no_parser_that_it_does_not_need():
    code = "import sys, dcnn_viz; dcnn_viz.sample('worked-example'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"networkx", "python_calamine", "defusedxml", "streamlit", "tensorflow"} & set(modules)
