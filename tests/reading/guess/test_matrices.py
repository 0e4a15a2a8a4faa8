"""Adjacency matrices, as tables and in Matrix Market form."""

import io

import numpy as np
import pytest
from scipy import io as scipy_io
from scipy import sparse

from dcnn_viz.core.errors import GraphError
from tests.reading.helpers import answered, asked, imported, labels, read, weights, workbook


@pytest.mark.parametrize(
    "text",
    [
        ",a,b,c\na,0,2,0\nb,2,0,1\nc,0,1,0\n",
        "name;c;a;b\na;0;0;2\nb;1;2;0\nc;0;0;1\n",
        '"a" "b" "c"\n"a" 0 2 0\n"b" 2 0 1\n"c" 0 1 0\n',
        "a,b,c\n0,2,0\n2,0,1\n0,1,0\n",
        "a 0 2 0\nb 2 0 1\nc 0 1 0\n",
        ",a,b,c\na,-,2,\nb,2,-,1\nc,,1,-\n",
        "c,b,a,\n0,2,0,a\n1,0,2,b\n0,1,0,c\n",
        ",a,b,c,Total,note\na,0,2,0,2,ok\nb,2,0,1,3,ok\nc,0,1,0,1,new\nTotal,2,3,1,6,\n",
        ",a,b,c\na,,,\nb,2,,\nc,0,1,\n",
    ],
)
def test_a_symmetric_matrix_with_names(text):
    assert weights(read(text)) == {"a-b": 2, "b-c": 1}


@pytest.mark.parametrize(
    "text",
    [
        "0 1 0\n0 0 1\n0 0 0\n",
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,0,0,0\n",
        "0,1,2\n0,1,0\n0,0,1\n0,0,0\n",
        '"","X0","X1","X2"\n"0",0,1,0\n"1",0,0,1\n"2",0,0,0\n',
    ],
)
def test_an_asymmetric_matrix_is_directed(text):
    graph = read(text)
    assert (weights(graph), graph.edges.weight) == ({"0>1": 1, "1>2": 1}, None)


@pytest.mark.parametrize("text", [",a,b\na,x,x\nb,x,\n", ",a,b\na,FALSE,TRUE\nb,TRUE,FALSE\n"])
def test_marks_in_place_of_ones(text):
    assert weights(read(text)) == {"a-b": 1}


def test_a_matrix_saved_by_numpy():
    A = np.random.default_rng(0).random((30, 30)) * (np.random.default_rng(1).random((30, 30)) < 0.2)
    file = io.BytesIO()
    np.savetxt(file, A)
    np.testing.assert_array_equal(read(file.getvalue()).adjacency.toarray(), A)


def test_switching_a_symmetric_matrix_to_directed_keeps_both_ways():
    assert weights(read(",a,b\na,0,2\nb,2,0\n", directed=True)) == {"a>b": 2, "b>a": 2}


def test_a_square_edge_list_is_no_matrix_unless_asked():
    text = "1 2 5\n2 3 7\n3 1 4\n"
    assert weights(read(text)) == {"1-2": 5, "2-3": 7, "1-3": 4}
    assert imported(text).previews[0].switches["matrix"] is False
    assert read(text, matrix=True).edge_count == 9


def test_a_matrix_of_two_kinds_of_node():
    assert weights(read(",E1,E2,E3\nAnn,1,0,1\nBob,0,1,1\n")).keys() == {"Ann-E1", "Ann-E3", "Bob-E2", "Bob-E3"}


def test_a_matrix_without_names_takes_a_node_table_in_order():
    graph = read("0 1 0\n1 0 1\n0 1 0\n", "id,class\n1,x\n2,y\n3,x\n")
    assert graph.labels == ["x", "y", "x"]


def test_a_negative_entry_names_its_line():
    with pytest.raises(GraphError, match=r"line 3.*negative"):
        read(",a,b,c\na,0,1,0\nb,1,0,-1\nc,0,-1,0\n")


@pytest.mark.parametrize("symmetric", [False, True])
@pytest.mark.parametrize("storage", [np.asarray, sparse.coo_array])
def test_matrix_market_as_scipy_writes_it(symmetric, storage):
    A = np.random.default_rng(0).integers(0, 3, (7, 7)) / 2
    A = A + A.T if symmetric else A
    file = io.BytesIO()
    scipy_io.mmwrite(file, storage(A))
    graph = read(file.getvalue())
    np.testing.assert_array_equal(graph.adjacency.toarray(), A)
    assert graph.directed is not symmetric


def test_matrix_market_from_network_repository():
    graph = read("%MatrixMarket matrix coordinate pattern symmetric \n4 4 2\n2 1\n3 2\n", "x\ny\ny\nx\n")
    assert weights(graph) == {"1-2": 1, "2-3": 1}
    assert labels(graph) == {"1": "x", "2": "y", "3": "y", "4": "x"}


def test_a_rectangular_matrix_keeps_rows_and_columns_apart():
    graph = read("%%MatrixMarket matrix coordinate pattern general\n1 2 2\n1 1\n1 2\n")
    assert weights(graph).keys() == {"column 1-row 1", "column 2-row 1"}


HALVES = {
    "names on both sides": ",a,b,c,d\na,0\nb,1,0\nc,0,2,0\nd,3,0,1,0\n",
    "names at the side": "a,0\nb,1,0\nc,0,2,0\nd,3,0,1,0\n",
    "no diagonal": "4\na\nb 1\nc 0 2\nd 3 0 1\n",
    "names on top": "a b c d\n0\n1 0\n0 2 0\n3 0 1 0\n",
    "padded": "a;0;;;\nb;1,0;0;;\nc;0;2,0;0;\nd;3,0;0;1,0;0\n",
    "upper": ",a,b,c,d\na,0,1,0,3\nb,0,2,0\nc,0,1\nd,0\n",
    "upper without diagonal": "a\t1\t0\t3\nb\t2\t0\nc\t1\nd\n",
    "a workbook": workbook(S=[["a", 0], ["b", 1, 0], ["c", 0, 2, 0], ["d", 3, 0, 1, 0]]),
}


@pytest.mark.parametrize("form", HALVES)
def test_half_of_a_matrix_in_ragged_rows(form):
    assert weights(read(HALVES[form])) == {"a-b": 1, "a-d": 3, "b-c": 2, "c-d": 1}


@pytest.mark.parametrize("is_lower", [True, False])
def test_a_large_half_without_names(is_lower):
    A = np.triu(np.random.default_rng(0).integers(0, 3, (150, 150)), 1)
    rows = ((A + A.T)[at, : at + 1] if is_lower else A[at, at:] for at in range(150))
    graph = read("".join(" ".join(map(str, row)) + "\n" for row in rows))
    np.testing.assert_array_equal(graph.adjacency.toarray(), A + A.T)


def test_a_half_that_may_lack_its_diagonal_is_refused():
    with pytest.raises(GraphError, match="half of a matrix"):
        read("1\n0 1\n1 0 2\n")


def test_the_adjacency_list_of_a_clique_is_no_half():
    assert read("0 1 2 3\n1 2 3\n2 3\n3\n").edge_count == 6


@pytest.mark.parametrize(
    "text",
    [
        ",event0,event1\nann,1,1\nbo,1,0\ncy,1,0\n",
        "person,x,y,z\nann,1,1,0\nbo,0,2,0\ncy,0,0,1\n",
        "1 1 0\n0 1 0\n0 0 1\n0 0 0\n",
    ],
)
def test_counts_with_many_zeros_are_not_taken_for_ends(text):
    assert answered(asked(text), 0, text).edge_count == 4


def test_a_numbered_column_without_a_row_keeps_its_edges():
    assert "3>9" in weights(read("source,1,2,3,9\n1,0,1,0,0\n2,0,0,1,0\n3,1,0,0,1\n"))


def test_rows_and_columns_that_each_count_from_one_are_asked_about():
    text = "user,1,2,3,4\n1,1,0,1,0\n2,0,1,0,1\n3,1,1,0,0\n"
    assert [len(answered(asked(text), at, text).nodes) for at in (0, 1)] == [7, 4]


def test_a_name_that_is_wrapped_in_its_cells():
    assert read(workbook(S=[[None, "Ann\nLee", "b"], ["Ann\nLee", 0, 1], ["b", 1, 0]])).node_ids == ["Ann Lee", "b"]
