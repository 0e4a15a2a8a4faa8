"""Graph formats, workbooks, Parquet and archives."""

import io
import json
import tarfile

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import dcnn_viz as dv
from tests.reading.examples import EDGES_CSV, GEXF, NODES_CSV, WITH_CLASSES, WITHOUT_CLASSES, parquet
from tests.reading.helpers import labels, read, weights, workbook

CLASSES = {"a": "x", "b": "x", "c": "y", "d": "y"}


@pytest.mark.parametrize("name", WITH_CLASSES | WITHOUT_CLASSES)
def test_every_format_gives_the_same_graph(name):
    graph = read((WITH_CLASSES | WITHOUT_CLASSES)[name], name=name)
    assert weights(graph) == {"a-b": 2, "b-c": 1}
    assert labels(graph) == (CLASSES if name in WITH_CLASSES else dict.fromkeys("abc"))


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
@pytest.mark.parametrize("write", [nx.write_graphml, nx.write_gexf, nx.write_gml, nx.write_pajek])
def test_what_networkx_writes_comes_back(kind, write):
    G = nx.relabel_nodes(kind(nx.gnm_random_graph(12, 30, seed=1, directed=True)), lambda node: f"né {node}")
    nx.set_edge_attributes(G, {edge: 1 + at / 4 for at, edge in enumerate(G.edges)}, "weight")
    file = io.BytesIO()
    write(G, file)
    graph = read(file.getvalue(), name="no ending")
    assert (graph.node_ids, graph.directed) == (list(G), G.is_directed())
    np.testing.assert_array_equal(graph.adjacency.toarray(), nx.to_numpy_array(G))


def test_a_graph_file_takes_a_node_table_too():
    graph = read(GEXF, "id,age\nd,4\nc,3\nb,2\na,1\n", name="g.gexf")
    assert (labels(graph), graph.nodes.features) == (CLASSES, ("age",))
    assert list(graph.nodes.display_names) == ["d", "c", "Bob", "Ann"]


def test_mixed_directions():
    expected = {"1>2": 1, "2>3": 1, "3>2": 1}
    assert weights(read("*Vertices 3\n*Arcslist\n1 2\n*Edges\n2 3\n")) == expected
    edges = '<edge source="1" target="2"/><edge source="2" target="3" directed="false"/>'
    assert weights(read(f'<graphml><graph edgedefault="directed">{edges}</graph></graphml>')) == expected


def test_pajek_matrices_and_repeated_names():
    graph = read('*Vertices 2\n1 "Ann"\n2 "Ann"\n*Matrix\n0 0.5\n0.0 0\n')
    assert weights(graph) == {"1>2": 0.5}


def test_sif():
    graph = read("gene a\tpp\tb\tc\nb\tpd\tc\nlone\n", name="g.sif")
    assert graph.node_ids == ["gene a", "b", "c", "lone"]
    assert graph.edges.frame[graph.edges.label].tolist() == ["pp", "pp", "pd"]


def test_adjacency_lists():
    expected = {"a-b": 1, "a-c": 1}
    assert weights(read("# by NetworkX\na b c\nb\n", name="g.adjlist")) == expected
    assert weights(read('{"a": ["b", "c"], "b": []}')) == expected
    assert weights(read(json.dumps(nx.adjacency_data(nx.Graph(["ab", "ac"]))))) == expected


def test_konect_says_its_direction_and_its_two_kinds_of_node():
    assert weights(read("% asym positive\n% 2 2 2\n1 2\t3 1247658439\n2 1\t1 1247658440\n")) == {"1>2": 3, "2>1": 1}
    assert weights(read("% bip unweighted\n1 1\n2 1\n")).keys() == {"left 1-right 1", "left 2-right 1"}


def test_json_links_prefer_ids_to_positions():
    nodes = [{"id": 2}, {"id": 0}, {"id": 1}]
    assert weights(read(json.dumps({"nodes": nodes, "links": [{"source": 0, "target": 1}]}))) == {"0-1": 1}
    nodes = [{"id": "a"}, {"id": "b"}]
    assert weights(read(json.dumps({"nodes": nodes, "edges": [{"from": 0, "to": 1}]}))) == {"a-b": 1}


def test_numbers_in_a_workbook_are_ids_without_a_point():
    assert weights(read(workbook(S=[["from", "to"], [1, 2], [2, "007"]]))) == {"1-2": 1, "007-2": 1}


def test_parquet_keeps_its_types_and_its_index():
    columns = {"x": [[1, 2], [3, 4], [5, 6]], "flag": [True, False, True], "class": [1.0, None, 2.0]}
    graph = read(EDGES_CSV, parquet(pd.DataFrame(columns, index=list("abc"))))
    assert graph.labels == ["1", None, "2"]
    assert graph.nodes.frame[list(graph.nodes.features)].to_numpy().tolist() == [[1, 2, 1], [3, 4, 0], [5, 6, 1]]


def test_a_tar_archive():
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w:bz2") as archive:
        for name, text in {"g/edges": EDGES_CSV, "g/nodes": NODES_CSV}.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    assert labels(read(file.getvalue(), name="g.tar.bz2")) == CLASSES


def test_paths_and_open_files(tmp_path):
    (tmp_path / "friends.csv").write_text(EDGES_CSV)
    graph = dv.read_graph(tmp_path / "friends.csv", nodes=io.BytesIO(NODES_CSV.encode()), weight=False)
    assert (graph.title, labels(graph), weights(graph)) == ("friends", CLASSES, {"a-b": 1, "b-c": 1})
    with pytest.raises(dv.GraphError, match="cannot be opened"):
        dv.read_graph(tmp_path / "absent.csv")


def test_from_networkx_and_back():
    G = nx.karate_club_graph()
    nx.set_node_attributes(G, {node: np.array([node, 0.5]) for node in G}, "x")
    graph = dv.from_networkx(G, label="club")
    np.testing.assert_array_equal(graph.adjacency.toarray(), nx.to_numpy_array(G))
    assert graph.labels == [club for _, club in G.nodes(data="club")]
    assert graph.nodes.frame["x 0"].tolist() == list(G)
    assert weights(dv.from_networkx(graph.to_networkx())) == weights(graph)
