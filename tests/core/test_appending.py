from dataclasses import replace

import numpy as np
import pytest

import dcnn_viz as dv
from dcnn_viz.core import editing
from dcnn_viz.core.appending import appended
from tests.graphs import random_graph, with_words


@pytest.mark.parametrize("directed", [False, True])
def test_appending_the_whole_to_a_part_gives_the_whole(directed):
    whole = with_words(random_graph(0, 30, 80, directed))
    part = editing.set_label(editing.remove_nodes(whole, whole.node_ids[20:]), "node", [0], None)
    grown = appended(part, whole)
    assert (grown.node_ids, grown.labels) == (whole.node_ids, whole.labels)
    np.testing.assert_allclose(dv.Diffusion(grown).features(), dv.Diffusion(whole).features())
    assert grown.nodes.rows_in(part.nodes).tolist() == [*range(20), *[-1] * 10]


def test_a_missing_feature_is_named():
    more = editing.remove_feature(random_graph(1, 12), "flag")
    with pytest.raises(dv.GraphError, match='lack "flag"'):
        appended(random_graph(0), more)


def test_bare_rows_get_gaps():
    more = random_graph(1, 12)
    more = replace(more, nodes=replace(more.nodes, frame=more.nodes.frame[[]], label=None, features=()))
    grown = appended(with_words(random_graph(0)), more)
    assert grown.labels[9:] == [None] * 3
    assert np.isfinite(dv.Diffusion(grown).features()).all()


def test_graphs_join_a_collection_as_new_members():
    mutag = dv.sample("mutag")
    twice = appended(mutag, mutag)
    assert (len(twice.members), twice.edge_count) == (2 * 188, 2 * mutag.edge_count)
    assert twice.membership[-1] == 2 * 188 - 1
