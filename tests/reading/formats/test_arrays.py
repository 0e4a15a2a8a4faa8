"""Arrays in memory and in .npz files, laid out as they are published."""

import io
import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import dcnn_viz as dv
from tests.reading.helpers import notes, read, weights

EDGES = np.array([[0, 1], [1, 2], [2, 3]])
A = sparse.csr_array((np.ones(3), tuple(EDGES.T)), (5, 5))
X = np.arange(10.0).reshape(5, 2)
Y = np.array([0, 1, -1, 1, 0])
PATH = {"0-1": 1, "1-2": 1, "2-3": 1}
PARTS = ["train", "train", None, "validation", "test"]


def npz(**arrays):
    np.savez_compressed(file := io.BytesIO(), **arrays)
    return file.getvalue()


def pieces(prefix, matrix):
    return {prefix + piece: getattr(matrix, piece) for piece in ("data", "indices", "indptr", "shape")}


def parts(graph, column):
    return [each if isinstance(each, str) else None for each in graph.nodes.frame[column]]


@pytest.mark.parametrize(
    "edges", [EDGES, EDGES.T, EDGES.tolist(), np.r_[EDGES, EDGES[:, ::-1]].T, A, sparse.coo_matrix(A + A.T)]
)
def test_from_arrays(edges):
    graph = dv.from_arrays(edges, X, Y)
    assert (graph.node_ids, weights(graph), graph.labels) == (list("01234"), PATH, ["0", "1", None, "1", "0"])
    np.testing.assert_array_equal(graph.nodes.encoded.values, X)


def test_direction_and_a_feature_that_equals_the_class_are_as_given():
    graph = dv.from_arrays(EDGES, X=np.array([0, 1, 0, 1]), y=[0, 1, 0, 1], directed=True)
    assert (weights(graph), graph.nodes.features) == ({"0>1": 1, "1>2": 1, "2>3": 1}, ("x0",))


@pytest.mark.parametrize(
    "split",
    [
        PARTS,
        np.array(["train", "train", "", "val", "test"]),
        {"train": [0, 1], "val": [3], "test": [4]},
        {f"{part}_mask": np.array(PARTS) == part for part in ("train", "validation", "test")},
        ([0, 1], [3], [4]),
    ],
)
def test_a_split_in_any_form(split):
    graph = dv.from_arrays(EDGES, y=Y, split=split)
    assert parts(graph, graph.nodes.split) == PARTS


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((EDGES, X[:3]), "names node 3"),
        ((EDGES, X, Y[:4]), "4 rows for 5 nodes"),
        ((EDGES - 1,), "node numbers from 0"),
        ((EDGES / 2,), "node numbers from 0"),
        (([[0, 1], [2]],), "equal length"),
        (([["a", "b"]],), "must be numbers"),
        ((EDGES, None, Y, {"train": [0, 1], "test": [1]}), "overlap"),
        ((EDGES, None, Y, {"train": [9]}), "node numbers"),
        ((EDGES, None, Y, {"tarin": [0]}), "tarin"),
        ((EDGES, None, Y, ["train"]), "split"),
    ],
)
def test_arrays_that_do_not_fit(arguments, message):
    with pytest.raises(dv.GraphError, match=message):
        dv.from_arrays(*arguments)


@pytest.mark.parametrize("between", ["_matrix.", "_"])
def test_sparse_pieces_with_names(between):
    words = sparse.random_array((5, 300), density=0.02, rng=0, format="csr")
    names = {"node_names": [f"p{at}\n" for at in range(5)], "class_names": ["AI", "DB"]}
    titles = ["class", "graph", *(f"w{at}" for at in range(298))]
    graph = read(
        npz(**pieces("adj" + between, A), **pieces("attr" + between, words), labels=Y, attr_names=titles, **names)
    )
    assert (weights(graph), graph.labels) == ({"p0>p1": 1, "p1>p2": 1, "p2>p3": 1}, ["AI", "DB", None, "DB", "AI"])
    assert (graph.nodes.features, graph.nodes.frame.shape) == (tuple(titles), (5, 1))
    assert not (graph.nodes.encoded.values != words).nnz


def test_the_seed_picks_one_of_several_splits():
    masks = {
        f"{part}_masks": np.array([PARTS, PARTS[::-1]]) == name
        for part, name in [("train", "train"), ("val", "validation"), ("test", "test")]
    }
    graph = read(npz(edges=EDGES, node_features=X, node_labels=Y, **masks))
    assert [parts(graph, graph.nodes.split_for(seed)) for seed in range(3)] == [PARTS, PARTS[::-1], PARTS]
    assert graph.nodes.features == ("x0", "x1")


def test_a_pickled_member_is_never_loaded(monkeypatch):
    data = npz(edge_index=EDGES.T, metadata=np.array({"a": 1}, dtype=object))
    monkeypatch.setattr(pickle, "load", pytest.fail)
    graph = read(data)
    assert (weights(graph), 'Skipped "metadata"' in notes(graph)) == (PATH, True)
    with pytest.raises(dv.GraphError, match=r"no array of edges.*pickled"):
        read(npz(edges=np.array([{}], dtype=object)))


@pytest.mark.parametrize("storage", ["csr", "csc", "coo"])
def test_a_matrix_saved_by_scipy(storage):
    sparse.save_npz(file := io.BytesIO(), (2 * A).asformat(storage))
    assert weights(read(file.getvalue())) == {"0>1": 2, "1>2": 2, "2>3": 2}


def test_single_arrays_as_edges_and_classes():
    files = [io.BytesIO(), io.BytesIO()]
    for file, array in zip(files, (EDGES.T, Y[:4]), strict=True):
        np.save(file, array)
        file.seek(0)
    graph = dv.read_graph(*files)
    assert (weights(graph), graph.labels) == (PATH, ["0", "1", None, "1"])


def test_a_data_frame_names_its_features():
    graph = dv.from_arrays(EDGES, pd.DataFrame(X, columns=["age", "class"]), Y)
    assert (graph.nodes.features, graph.labels[:2]) == (("age", "class"), ["0", "1"])
