import networkx as nx
import numpy as np
import pandas as pd
import pytest

import dcnn_viz as dv

PATH = [[0, 1], [1, 2], [2, 3], [3, 4]]
TABLE = pd.DataFrame({"x": [1.5, 2, 3, 4, 5], "y": list("aabbb"), "split": ["train"] * 3 + ["test"] * 2})


@pytest.mark.parametrize("keyword", ["X", "y", "split"])
def test_a_shuffled_index_is_not_read_by_position_in_silence(keyword):
    column = TABLE[keyword.lower()]
    with pytest.raises(dv.GraphError, match=rf"{keyword}\.sort_index\(\)"):
        dv.from_arrays(PATH, **{keyword: column[::-1]})


def test_an_index_of_names_goes_by_position_only_if_all_agree():
    named = TABLE.set_axis(list("vzxyw"))
    assert list(dv.from_arrays(PATH, named[["x"]], named.y).labels) == list("aabbb")
    with pytest.raises(dv.GraphError, match="another order"):
        dv.from_arrays(PATH, named[["x"]], named.y.sort_index())


@pytest.mark.parametrize(
    "split",
    [
        pd.DataFrame({"train": [1, 1, 0, 0, 0], "test": [0, 0, 0, 1, 1]}).astype(bool),
        pd.Series(["train", "train", pd.NA, "test", "test"], dtype="string"),
    ],
)
def test_a_split_may_be_a_table_of_masks_or_have_gaps(split):
    nodes = dv.from_arrays(PATH, y=TABLE.y, split=split).nodes
    assert nodes.frame[nodes.split].fillna("").tolist() == ["train", "train", "", "test", "test"]


def test_flags_and_whole_numbers_with_gaps_are_features():
    X = TABLE[["x"]].assign(flag=TABLE.y == "a", count=pd.array([1, None, 3, 4, 4]))
    values = dv.Diffusion(dv.from_arrays(PATH, X), 0)
    np.testing.assert_array_equal([values.feature("flag")[0], values.feature("count")[0]], [X.flag, [1, 3, 3, 4, 4]])


@pytest.mark.parametrize(
    "edges", [pd.DataFrame({"source": [0, 2], "target": [1, 3]}), [(0, 1), (2, 3)], np.array([[0, 2], [1, 3]])]
)
def test_two_edges_keep_their_ends(edges):
    assert dv.from_arrays(edges).edges.ends.tolist() == [[0, 1], [2, 3]]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: dv.from_arrays([(0, 1, 5), (1, 2, 7), (2, 3, 9)]), "SciPy matrix"),
        (lambda: dv.from_arrays(PATH, weights=[1, 2, 3, 4]), "SciPy matrix"),
        (lambda: dv.from_arrays(PATH, y={0: "a", 1: "b"}), "not a dict"),
        (lambda: dv.from_arrays(PATH, split=0.8), "not a float"),
        (lambda: dv.from_arrays(PATH, y=TABLE.y, split=TABLE.split[2:]), "mask of 5 values"),
        (lambda: dv.from_arrays(PATH, TABLE), '"y" of X is not numeric'),
        (lambda: dv.from_networkx(TABLE), "not a pandas.DataFrame"),
        (lambda: dv.Diffusion(nx.path_graph(3), 2), "not a networkx.Graph"),
        (lambda: dv.plot.curves(dv.sample("karate")), "takes a Run, not a Graph"),
        (lambda: dv.sample(["karate"]), "no sample"),
    ],
)
def test_a_slip_is_named(call, words):
    with pytest.raises(dv.GraphError, match=words):
        call()
