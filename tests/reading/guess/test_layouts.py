"""Tables whose rows are not simply one edge or one node each, and which table is which."""

import io
import json
import re

import pytest

import dcnn_viz as dv
from tests.reading.helpers import answered, asked, imported, labels, notes, read, ring, weights, zipped

STAR = {"a-b": 1, "a-c": 1, "a-d": 1, "b-c": 1, "c-d": 1, "c-e": 1}


@pytest.mark.parametrize(
    "text",
    [
        "a,b,c,d\nb,c\nc,d,e\n",
        "b c\na b c d\nc d e\ne\n",
        "b\tc\t\t\na\tb\tc\td\nc\td\te\t\n",
        "node,neighbours\na,b,c,d\nb,c\nc,d,e\n",
        "source,target\na,b,c,d\nb,c\nc,d,e\n",
        "name,friend 1,friend 2,friend 3\na,b,c,d\nb,c,,\nc,d,e,\n",
    ],
)
def test_an_adjacency_list_is_never_read_as_an_edge_list(text):
    with pytest.raises(dv.GraphError, match="adjacency list"):
        read(text)
    assert weights(read(text, adjacency_list=True)) == STAR


@pytest.mark.parametrize(
    "text",
    [
        "a: b c d\nb: c\nc: d e\n",
        "a:b,c,d\nb:c\nc:d,e\n",
        "a: ['b', 'c', 'd']\nb: ['c']\nc: [d; e]\ne: []\n",
        "a: b, c, d\nb: c\nc: d, e\ne:\n",
    ],
)
def test_a_colon_shows_an_adjacency_list(text):
    assert weights(read(text)) == STAR


@pytest.mark.parametrize(
    "text", ["0 1 2\n1 2\n2 3 0\n3 1\n", "0 1 2 3\n1 2 3 4\n2 3 4 5\n3 4 5 0\n4 5 0 1\n5 0 1 2\n6 1 2 3\n7 0 1 2\n"]
)
def test_an_adjacency_list_of_numbers_is_asked_about(text):
    assert answered(asked(text), 0, text, directed=True).edge_count == len(text.split()) - text.count("\n")


@pytest.mark.parametrize(
    "text",
    [
        "1 2 1\n2 3 2\n3 4 1\n4 1 2\n",
        "a,b,x\nb,c,y\nc,d,x\nd,a,y\n",
        "a,b,2\nb,c\nc,d,5\nd,a,1\n",
        "a r b\nb r c\nc s d\nd s a\n",
    ],
)
def test_an_edge_list_with_a_third_column_is_no_adjacency_list(text):
    assert read(text).edge_count == 4


@pytest.mark.parametrize("row", ["b,c,1,5", "Lee, Ann,c,2", "b,c,x,2"])
def test_a_long_row_whose_cells_may_have_slipped_is_refused(row):
    assert "line 3 has more cells" in asked(f"source,target,weight\na,b,1\n{row}\nc,a,2\n").text


def test_counts_above_the_edges():
    graph = read("5 4\n1 2 0.5\n2 3 1\n3 4 1\n4 5 2\n")
    assert graph.edge_count == 4
    assert '("5 4") as counts' in notes(graph)
    text = "5,4\n1,2\n2,3\n3,4\n4,5\n"
    assert [len(answered(asked(text), at, text).edges) for at in (0, 1)] == [4, 5]


def test_a_matrix_with_one_name_spelled_two_ways():
    graph = read(",St. Ives,b,c\nSaint Ives,0,1,2\nb,1,0,0\nc,2,0,0\n")
    assert weights(graph) == {"Saint Ives-b": 1, "Saint Ives-c": 2}
    assert '"St. Ives" and row "Saint Ives"' in notes(graph)


@pytest.mark.parametrize("header", ["node_id,feature_id,value\n", "id,attribute,value\n", ""])
def test_a_row_for_each_node_and_feature_is_refused(header):
    rows = "".join(f"{node},{10 + (node + step) % 7},1\n" for node in range(6) for step in range(3))
    with pytest.raises(dv.GraphError, match="a row for each node and feature"):
        dv.read_graph(io.StringIO(ring(range(6))), nodes=io.StringIO(header + rows))


def test_the_file_given_as_nodes_is_the_node_table():
    table = "source,target\n1,1\n2,2\n3,1\n4,2\n"
    graph = dv.read_graph(io.StringIO("1 2\n2 3\n3 4\n"), nodes=io.StringIO(table))
    assert (graph.edge_count, graph.labels) == (3, list("1212"))
    with pytest.raises(dv.GraphError, match="Swap them"):
        dv.read_graph(io.StringIO("id,class\na,x\nb,y\n"), nodes=io.StringIO(ring("ab")))


def test_two_files_that_could_both_be_the_edges_are_asked_about():
    question = asked("1 2\n1 3\n2 3\n3 4\n", "1 1\n1 2\n2 1\n3 2\n4 2\n")
    assert [answer.label for answer in question.answers] == ["b.csv", "a.csv"]


def test_edges_classes_and_feature_numbers_as_three_files():
    features = json.dumps({str(node): [7 + node, 300, *range(400, 400 + 60 * node)] for node in range(4)})
    classes = "id,mature,new_id\n9001,True,2\n9002,False,0\n9003,True,1\n9004,False,3\n"
    graph = read(features, classes, ring(range(4), "from,to"), name="x.json", label="mature")
    assert labels(graph) == {"0": "False", "1": "True", "2": "True", "3": "False"}
    assert graph.nodes.sparse.values.shape == (4, 185)
    assert graph.nodes.column("x 8").to_dict() == {"0": 0, "1": 1, "2": 0, "3": 0}
    assert "adjacency list" in asked(features, name="x.json").text


def test_a_later_table_replaces_a_column_of_the_same_name():
    old, new = "id,class,age\na,x,1\nb,x,2\nc,y,4\n", "id,Class\na,p\nb,q\nc,q\n"
    graph = read(ring("abc"), old, new)
    assert (graph.labels, graph.nodes.features) == (list("pqq"), ("age",))


def test_node_tables_about_different_nodes_are_one_table():
    result = imported(ring("abcd"), "id,class,age\na,x,1\nb,y,2\n", "id,class,age\nc,x,5\nd,y,3\n")
    assert (result.graph.labels, result.graph.nodes.frame["age"].tolist()) == (list("xyxy"), [1, 2, 5, 3])


def test_a_list_of_friends_on_each_row():
    text = 'id,friends\n1,"2,3"\n2,"1,3"\n3,"1,2,4"\n4,3\n'
    assert answered(asked(text), 0, text).edge_count == 4


def test_a_remark_on_the_first_row_does_not_make_it_a_title():
    assert read("a,b,1,checked\nb,c,2\nc,d,1\n").edge_count == 3


def test_an_archived_node_table_whose_ids_do_not_match_gives_the_mismatch():
    other = "id,class\nw,p\nx,q\n"
    assert "None of the 3 ids" in asked(zipped({"edges.csv": ring("abc"), "nodes.csv": other})).text
    assert 'Left out "codes.csv"' in notes(read(zipped({"edges.csv": ring("abc"), "codes.csv": other})))


@pytest.mark.parametrize(
    "text", ["a b c d\nb e\n", "a,b,c\nd,e\n", "a;b;c;d\nb;e;f;g\n", "1 2 3 4\n2 3 4 5\n", "1,2,3\n4,5\n"]
)
def test_an_adjacency_list_of_two_rows(text):
    assert answered(asked(text), 0, text).edge_count == len(re.findall("[ ,;]", text))


def test_two_short_rows_of_node_numbers_have_three_readings():
    text = "0 1 2 3\n1 2 3 4\n"
    assert [answered(asked(text), at, text).edge_count for at in range(3)] == [6, 4, 2]
    assert read("0 1 2 1082040961\n1 2 3 1082040999\n").edge_count == read("a,b,2,x\nb,c,3,y\n").edge_count == 2


def test_a_ring_of_two_neighbours_each_is_no_list_of_weights():
    text = "0 1 3\n1 0 2\n2 1 3\n3 0 2\n"
    assert weights(answered(asked(text), 0, text)) == {"0-1": 1, "1-2": 1, "2-3": 1, "0-3": 1}


def test_a_survey_names_friends_in_some_of_its_columns():
    text = "Name,Grade,Best friend,Also likes\na,7,b,c\nb,7,c,\nc,8,d,a\nd,8,e,\n"
    assert weights(answered(asked(text), 0, text)).keys() == {"a-b", "a-c", "b-c", "c-d", "d-e"}


def test_counts_in_the_other_order_are_asked_about():
    text = "6 4\n1 2\n2 3\n3 4\n4 1\n1 3\n2 4\n"
    assert len(answered(asked(text), 0, text).nodes) == 4
