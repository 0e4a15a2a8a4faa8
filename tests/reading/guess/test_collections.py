"""Many graphs in one upload."""

import io

import pytest

import dcnn_viz as dv
from tests.reading.examples import ATOMS, BONDS, EDGES_CSV, MOLECULES, TU_FILES
from tests.reading.helpers import read, weights, zipped


def class_of_each_node(graph):
    return graph.members.frame[graph.members.label].iloc[graph.membership].tolist()


def test_a_tu_zip():
    graph = dv.read_collection(io.BytesIO(zipped(TU_FILES)))
    assert (graph.title, len(graph.edges), weights(graph)) == ("T", 3, {"1-2": 1, "3-4": 1, "4-5": 1})
    assert class_of_each_node(graph) == ["1", "1", "-1", "-1", "-1"]
    assert graph.edges.frame[graph.edges.label].tolist() == ["0", "1", "0"]
    assert (graph.nodes.label, graph.nodes.features) == (None, ("node type", "attribute 0", "attribute 1"))
    assert len(read(zipped(TU_FILES), features=("node type",)).nodes.encoded.names) == 2


def test_a_tu_folder(tmp_path):
    for name, text in TU_FILES.items():
        (tmp_path / name.rpartition("/")[2]).write_text(text)
    assert len(dv.read_collection(tmp_path).members) == 2


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ({"T//T_node_labels.txt": "0\n"}, "T_node_labels.txt has 1 line, but needs 5"),
        ({"T//T_A.txt": "1, 2\n2, 9\n"}, "T_A.txt, line 2"),
        ({"T//T_A.txt": "1, 2\n2, 1\n3, 4\n4, 3\n4, 5\n5, 1\n"}, "line 6: this edge joins two different graphs"),
    ],
)
def test_a_damaged_tu_zip(damage, message):
    with pytest.raises(dv.GraphError, match=message):
        read(zipped(TU_FILES | damage))


@pytest.mark.parametrize("files", [(BONDS, ATOMS, MOLECULES), (MOLECULES, ATOMS, BONDS), (BONDS, MOLECULES)])
def test_node_ids_may_start_again_in_each_graph(files):
    graph = read(*files)
    assert weights(graph).keys() == {"g1/0-g1/1", "g2/0-g2/1", "g2/1-g2/2"}
    assert class_of_each_node(graph) == ["toxic"] * 2 + ["safe"] * 3
    assert (graph.nodes.label, graph.nodes.features) == (None, ("type",) if ATOMS in files else ())
    assert list(graph.edges.frame) == []


def test_the_class_of_a_graph_may_be_repeated_on_its_rows():
    graph = read("graph,from,to,label\n1,a,b,yes\n1,b,c,yes\n2,a,b,no\n")
    assert (class_of_each_node(graph), graph.edges.label, graph.edges.features) == (["yes"] * 3 + ["no"] * 2, None, ())
    graph = read("from,to\na,b\nc,d\n", "id,graph_id,class\na,1,yes\nb,1,yes\nc,2,no\nd,2,no\n")
    assert (class_of_each_node(graph), graph.nodes.label, graph.node_ids) == (
        ["yes", "yes", "no", "no"],
        None,
        [*"abcd"],
    )


def test_the_graph_id_can_be_chosen_or_switched_off():
    assert len(read(BONDS.replace("graph_id", "mol"), graph_id="mol").members) == 2
    assert read(BONDS, graph_id=False).node_ids == ["0", "1", "2"]


def test_one_graph_is_no_collection():
    with pytest.raises(dv.GraphError, match="not a collection"):
        dv.read_collection(io.BytesIO(EDGES_CSV.encode()))
