"""Joining a node table, and the roles of its columns."""

import numpy as np
import pandas as pd
import pytest

from dcnn_viz.core.errors import GraphError
from dcnn_viz.reading.tables.spreadsheet_text import protect
from tests.reading.helpers import imported, labels, notes, read

EDGES = "source,target\na,b\nb,c\nc,d\n"
NUMBERED = "0 1\n1 2\n2 3\n0 2\n"
CLASSES = {"a": "x", "b": "x", "c": "y", "d": "y"}


def table(**columns):
    return pd.DataFrame({"id": list("abcd"), **columns}).to_csv(index=False)


@pytest.mark.parametrize(
    "nodes",
    [
        "id,class\na,x\nb,x\nc,y\nd,y\n",
        "a\tx\nb\tx\nc\ty\nd\ty\n",
        "Group;Node\nx;a\nx;b\ny;c\ny;d\n",
        "Spieler,Verein\na,x\nb,x\nc,y\nd,y\n",
        '"club"\n"a","x"\n"b","x"\n"c","y"\n"d","y"\n',
        '"","name","party"\n"1","a","x"\n"2","b","x"\n"3","c","y"\n"4","d","y"\n',
        "personId:ID(Person),:LABEL\na,x\nb,x\nc,y\nd,y\n",
        "~id,~label\na,x\nb,x\nc,y\nd,y\n",
        "Id,Label,timeset,modularity_class\na,Ann,,x\nb,Bob,,x\nc,Cy,,y\nd,Di,,y\n",
        "# index, name, gt\n0,a,x\n1,b,x\n2,c,y\n3,d,y\n",
        "id,name,type\n1,a,x\n2,b,x\n3,c,y\n4,d,y\n",
        "a 0 1 1 x\nb 1 1 0 x\nc 0 0 1 y\nd 1 0 0 y\n",
        "id,target\na,x\nb,x\nc,y\nd,y\n",
        "id,from,to,party\na,2001,2003,x\nb,2003,2004,x\nc,2001,2004,y\nd,2002,2003,y\n",
        "id,start,end,team\na,2001,2003,x\nb,2003,2004,x\nc,2001,2004,y\nd,2002,2003,y\n",
    ],
)
def test_node_tables_join_in_either_order(nodes):
    assert labels(read(EDGES, nodes)) == labels(read(nodes, EDGES)) == CLASSES


@pytest.mark.parametrize("nodes", ["x\nx\ny\ny\n", "label\nx\nx\ny\ny\n", "age,class\n3,x\n1,x\n9,y\n2,y\n"])
def test_rows_without_ids_are_matched_by_position(nodes):
    assert labels(read(nodes, NUMBERED)) == {"0": "x", "1": "x", "2": "y", "3": "y"}


def test_numbered_classes_are_not_taken_for_ids():
    expected = {"0": "1", "1": "0", "2": "2", "3": "1"}
    assert labels(read(NUMBERED, "1\n0\n2\n1\n")) == labels(read("0 1\n1 0\n2 2\n3 1\n", NUMBERED)) == expected


def test_a_star_and_its_labels_are_told_apart_without_headers():
    graph = read("0 0\n1 1\n2 1\n3 0\n4 0\n5 0\n6 1\n", "".join(f"{leaf} 0\n" for leaf in range(1, 7)))
    assert (graph.edge_count, graph.labels) == (6, list("0110001"))


def test_too_few_rows_to_match_by_position():
    with pytest.raises(GraphError, match="3 rows for 4 nodes"):
        read(NUMBERED, "class\nx\nx\ny\n")


def test_order_follows_the_table_and_then_the_edges():
    graph = read("from,to\nq,b\np,a\n", "id,age\nlone,1\na,2\nb,3\n")
    assert graph.node_ids == ["lone", "a", "b", "q", "p"]
    assert "no row for 2 nodes" in notes(graph)


def test_a_chosen_id_that_does_not_match_offers_the_one_that_does():
    with pytest.raises(GraphError, match="None of the 4 ids") as caught:
        read(EDGES, "id,name\n1,a\n2,b\n3,c\n4,d\n", node_id="id")
    assert caught.value.question.answers[0].choices == {"node_id": "name"}


def test_tables_that_share_no_ids_are_refused_with_examples():
    nodes = "id,class\nA,x\nB,y\n"
    with pytest.raises(GraphError, match='edges have "a", "b" and it has "A", "B"') as caught:
        read(EDGES, nodes)
    assert len(read(EDGES, nodes, **caught.value.question.answers[0].choices).nodes) == 6


def test_rows_with_one_id_keep_only_what_they_agree_on():
    graph = read(EDGES, "id,class,age\na,x,1\na,y,1\nb,x,\nb,x,5\nc,y,2\nd,y,3\n")
    assert graph.labels == [None, "x", "y", "y"]
    assert graph.nodes.frame["age"].tolist() == [1, 5, 2, 3]


def test_features_and_labels_may_come_in_separate_files():
    graph = read("id,class\nd,y\nc,y\nb,x\na,x\n", EDGES, table(age=[1, 2, 3, 4]))
    assert labels(graph) == CLASSES
    assert graph.nodes.frame["age"].to_dict() == {"a": 1, "b": 2, "c": 3, "d": 4}


def test_a_lone_node_table_opens_and_asks_for_its_edges():
    graph = read("id,target\n0,1\n1,0\n2,1\n3,1\n4,0\n5,0\n6,1\n7,0\n")
    assert (len(graph.nodes), graph.edge_count, graph.nodes.label) == (8, 0, "target")
    assert "Add its edge list" in notes(graph)
    assert read("x\nx\ny\ny\n").labels == list("xxyy")


def test_names_ids_and_recodings_are_no_features():
    columns = {"Label": ["Ann", "Bob", "Cy", "Di"], "group": list("xxyy"), "code": [1, 1, 2, 2], "tax_id": [9, 4, 7, 5]}
    result = imported(EDGES, table(**columns, age=[3, 3, 3, 8], town=list("pqpq"), color=list("rrrg")))
    nodes = result.graph.nodes
    assert (nodes.name, nodes.label, nodes.features) == ("Label", "group", ("age", "town"))
    assert all(f'"{name}"' in notes(result.graph) for name in ("code", "tax_id", "color"))
    assert result.previews[1].roles["code"] == "unused"
    assert read(EDGES, table(**columns), features=("code",)).nodes.features == ("code",)


def test_labels_are_text_with_gaps():
    assert read(EDGES, table(label=[1.0, None, 2.0, 1.0])).labels == ["1", None, "2", "1"]
    assert read(EDGES, table(type=["cat", "NA", "Cat", "cat"])).labels == ["cat", None, "cat", "cat"]
    assert read(EDGES, table(type=["EU", "NA", "EU", "NA"])).labels == ["EU", "NA", "EU", "NA"]
    assert read(EDGES, table(type=list("xxyy")), label=False).labels == [None] * 4


def test_gaps_slips_and_truth_values_in_features():
    nodes = table(income=["1.5", "n/a", "#DIV/0!", "$4"], age=["3", "4", "old", "6"], ok=[True, False] * 2)
    graph = read(EDGES, nodes, label=False)
    expected = [[1.5, 3, 1], [np.nan, 4, 0], [np.nan, np.nan, 1], [4, 6, 0]]
    np.testing.assert_array_equal(graph.nodes.frame[list(graph.nodes.features)], expected)
    assert '"old"' in notes(graph)
    assert 'Gaps in "income", "age"' in notes(graph)


@pytest.mark.parametrize("pattern", ["{},{},{}", "[{}, {}, {}]", "{};{};{}", "[{} {}\n {}]"])
def test_features_packed_into_one_cell(pattern):
    X = [[0, 1, 0.5], [1, 1, 2], [0, 0, 3], [1, 0, 4]]
    graph = read(EDGES, table(feature=[pattern.format(*row) for row in X]))
    assert graph.nodes.features == ("feature 0", "feature 1", "feature 2")
    np.testing.assert_array_equal(graph.nodes.frame, X)


def test_lists_of_different_lengths_are_sets():
    graph = read(EDGES, table(words=["[3, 7]", "[7]", "[3, 7, 9]", "[]"]))
    np.testing.assert_array_equal(graph.nodes.frame, [[1, 1, 0], [0, 1, 0], [1, 1, 1], [0, 0, 0]])


@pytest.mark.parametrize(
    "columns",
    [
        {"Split": ["Train", "val", "TEST", "train"]},
        {"train_mask": [1, 0, 0, 1], "val_mask": [0, 1, 0, 0], "test_mask": [False, False, True, False]},
    ],
)
def test_a_split_is_honoured(columns):
    nodes = read(EDGES, table(**columns)).nodes
    assert nodes.frame[nodes.split].tolist() == ["train", "validation", "test", "train"]
    assert (nodes.label, nodes.features) == (None, ())


def test_an_export_comes_back_unchanged_and_without_its_results():
    ids = pd.Series(["=1+1", "-x", "'@y", "'plain"])
    edges = pd.DataFrame({"source": protect(ids), "target": "'=1+1"})
    nodes = pd.DataFrame({"id": protect(ids), "class": list("wxyz"), "'+f": [-1, 2, 3, 4], "dcnn_label": list("ppqq")})
    graph = read(edges.to_csv(index=False), nodes.to_csv(index=False))
    assert protect(ids).tolist() == ["'=1+1", "'-x", "''@y", "'plain"]
    assert graph.node_ids == ids.tolist()
    assert (graph.nodes.label, graph.nodes.features) == ("class", ("+f",))
    assert list(graph.nodes.frame) == ["class", "+f"]


@pytest.mark.parametrize("numbers", [range(6), range(1, 7), range(1, 3)])
def test_numbered_measurements_are_no_ends(numbers):
    graph = read(table(**{f"gene_{at}": [0.5, 1.5, at, 2.25] for at in numbers}))
    assert (graph.node_ids, len(graph.nodes.features)) == (list("abcd"), len(numbers))
