import networkx as nx
import numpy as np
import pytest

import dcnn_viz as dv
from dcnn_viz.drawing.rings import rings
from dcnn_viz.figures.colours import class_colours
from dcnn_viz.figures.network import network_picture
from tests.learning.graphs import CASES


@pytest.mark.parametrize("case", CASES)
def test_the_picture_holds_the_networks_own_numbers(case):
    graph, settings = CASES[case]
    run = dv.train(graph, epochs=3, **settings)
    why = run.explain(run.task.example_ids[2])
    picture = network_picture(run, why, [run.weights._replace(Wd=0 * run.Wd), run.weights], class_colours(run.classes))
    blank, frame = picture["frames"]
    cells = tuple(
        np.transpose(
            [(hop["hop"], run.feature_names.index(name)) for hop in picture["hops"] for name in picture["features"]]
        )
    )
    Z = np.tanh(run.Wc * run.examples()[2])
    np.testing.assert_allclose(frame["Z"], Z[cells], atol=1e-4)
    np.testing.assert_allclose(np.array(frame["shares"])[:-1, 0], (Z * run.Wd[..., run.predicted[2]])[cells], atol=1e-4)
    np.testing.assert_allclose(np.sum(frame["shares"], axis=0), frame["scores"], atol=1e-3)
    assert frame["probabilities"][0] == pytest.approx(run.confidence[2], abs=1e-4)
    assert picture["features"][0] == why.by_feature.abs().idxmax()
    assert not np.any(blank["shares"][:-1])


@pytest.mark.parametrize("seed", range(5))
def test_rings_put_each_node_at_its_distance_and_apart_from_the_others(seed):
    G = nx.barabasi_albert_graph(300, 2, seed=seed)
    diffusion, centre = dv.Diffusion(dv.from_networkx(G), hops=3), 7 * seed
    rows, places, links = rings(diffusion.kernel(str(centre)), diffusion.P, (10, 20, 20))
    distances = nx.shortest_path_length(G, centre)
    np.testing.assert_allclose(3 * np.hypot(*places.T), [distances[row] for row in rows], atol=1e-9)
    assert len(links) == len(rows) - 1 and all(G.has_edge(*pair) for pair in rows[links])
    gaps = np.linalg.norm(places[:, None] - places, axis=2) + np.eye(len(rows))
    assert gaps.min() > 0.19
