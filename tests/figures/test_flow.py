import numpy as np
import pytest

import dcnn_viz as dv
from dcnn_viz.core.operators import OPERATORS
from dcnn_viz.figures.flow import Ways
from tests.graphs import random_graph


def spreading(normalization, is_feature, directed=True, **settings):
    """P, the rows of K or P·X, and each hop's streams as a dense matrix from the formula."""
    diffusion = dv.Diffusion(random_graph(1, 30, 70, directed=directed), 4, normalization, **settings)
    P = diffusion.P.toarray()
    values = diffusion.feature("x") if is_feature else diffusion.kernel(diffusion.task.row_ids[P.sum(axis=1).argmax()])
    return diffusion.P, values, values[:-1, :, None] * (P.T if is_feature else P)


@pytest.mark.parametrize("is_feature", [False, True])
@pytest.mark.parametrize("normalization", OPERATORS)
@pytest.mark.parametrize("settings", [{}, {"directed": False}, {"task": "edge"}], ids=str)
def test_the_streams_of_a_hop_add_up_to_the_next_row(normalization, is_feature, settings):
    P, values, dense = spreading(normalization, is_feature, **settings)
    ways = Ways.of(P, np.arange(P.shape[0]), is_feature)
    for hop in range(4):
        streams = ways.streams(values[hop], most=10_000)
        np.testing.assert_allclose(streams.amounts, dense[hop, streams.sources, streams.targets])
        arrived = np.bincount(streams.targets, streams.amounts, P.shape[0])
        np.testing.assert_allclose(arrived, values[hop + 1], atol=1e-12)
        assert streams.share == pytest.approx(1)


def test_half_of_a_lazy_walker_stays():
    diffusion = dv.Diffusion(dv.sample("karate"), 1, "lazy-walk")
    streams = Ways.of(diffusion.P, np.arange(34), False).streams(diffusion.kernel("0")[0])
    assert streams.amounts[streams.sources == streams.targets].tolist() == [0.5]
    assert "as thick as" in streams.describe()


@pytest.mark.parametrize("is_feature", [False, True])
@pytest.mark.parametrize("items", [np.arange(30), np.arange(3, 27)], ids=["all drawn", "part drawn"])
def test_of_many_streams_the_largest_drawn_ones_are_kept_with_their_true_share(is_feature, items):
    P, values, dense = spreading("symmetric", is_feature, directed=False)
    streams = Ways.of(P, items, is_feature).streams(values[3], most=7)
    largest = np.sort(abs(dense[3][items][:, items]).ravel())[-7:]
    np.testing.assert_allclose(np.sort(abs(streams.amounts)), largest)
    np.testing.assert_allclose(streams.amounts, dense[3, items[streams.sources], items[streams.targets]])
    assert streams.share == pytest.approx(largest.sum() / abs(dense[3]).sum())
    assert streams.describe().startswith("the 7 largest streams carry")
