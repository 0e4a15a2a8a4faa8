"""What each format's specification says, where a simpler reading would go wrong."""

import decimal
import io
import json
import uuid

import numpy as np
import openpyxl
import pandas as pd
import pytest

from dcnn_viz.core.errors import GraphError
from tests.reading.examples import parquet
from tests.reading.helpers import asked, labels, notes, read, ring, weights, workbook, zipped


@pytest.mark.parametrize("name", ["id", None])
@pytest.mark.parametrize("ids", [range(1, 13), range(12, 0, -1), range(10, 130, 10)])
def test_a_parquet_index_that_is_only_in_the_metadata(name, ids):
    nodes = pd.DataFrame(
        {"class": [f"c{each % 7}" for each in ids], "age": range(12)}, pd.RangeIndex.from_range(ids, name)
    )
    graph = read(ring(list(ids)[:-1]), parquet(nodes))
    assert (labels(graph), graph.nodes.features) == ({str(each): f"c{each % 7}" for each in ids}, ("age",))


@pytest.mark.parametrize(
    "ids", [[decimal.Decimal(10**20 + at) for at in range(3)], [uuid.UUID(int=at) for at in range(3)]]
)
def test_parquet_ids_that_are_decimals_or_uuids(ids):
    graph = read(ring(ids), parquet(pd.DataFrame({"id": ids, "class": list("xyx")})))
    assert labels(graph) == dict(zip(map(str, ids), "xyx", strict=True))


def test_a_nested_graphml_graph_has_its_own_direction():
    inner = '<graph edgedefault="directed"><node id="b"/><node id="c"/><edge source="b" target="c"/></graph>'
    outer = f'<node id="a">{inner}</node><edge source="a" target="b"/>'
    text = f'<graphml><graph edgedefault="undirected">{outer}</graph></graphml>'
    assert weights(read(text)) == {"a>b": 1, "b>a": 1, "b>c": 1}


def test_gexf_values_over_time():
    values = '<attvalue for="0" value="new" start="10"/><attvalue for="0" value="old" start="9" end="10"/>'
    graph = read(
        '<gexf><graph mode="dynamic"><attributes class="node"><attribute id="0" title="class"/></attributes>'
        f'<nodes><node id="a"><attvalues>{values}</attvalues></node></nodes></graph></gexf>'
    )
    assert graph.labels == ["new"]
    assert '"class" over time' in notes(graph)


PLACES = {"a": (0, 0), "b": (20, 0), "c": (20, 20)}
LINKS = [{"source": "a", "target": "b"}, {"source": "b", "target": "c"}]
XML_EDGES = '<edge source="a" target="b"/><edge source="b" target="c"/>'


def each_place(pattern, down=False):
    return "".join(
        pattern.format(id=id, at=at, x=x, y=-y if down else y) for at, (id, (x, y)) in enumerate(PLACES.items(), 1)
    )


@pytest.mark.parametrize(
    "text",
    [
        "<gexf><graph><nodes>"
        + each_place('<node id="{id}"><position x="{x}" y="{y}"/></node>')
        + f"</nodes><edges>{XML_EDGES}</edges></graph></gexf>",
        "<graphml><graph>"
        + each_place('<node id="{id}"><data key="x">{x}</data><data key="y">{y}</data></node>')
        + f"{XML_EDGES}</graph></graphml>",
        "graph [ "
        + each_place("node [ id {at} graphics [ x {x} y {y} ] ] ", down=True)
        + "edge [ source 1 target 2 ] ]",
        "*Vertices 3\n" + each_place('{at} "{id}" {x} {y} 0.5\n', down=True) + "*Edges\n1 2\n2 3\n",
        json.dumps(
            {
                "elements": {
                    "nodes": [{"data": {"id": id}, "position": {"x": x, "y": -y}} for id, (x, y) in PLACES.items()],
                    "edges": LINKS,
                }
            }
        ),
    ],
)
def test_positions_are_used_and_are_no_features(text):
    graph = read(text)
    np.testing.assert_allclose(graph.positions - graph.positions[0], [[0, 0], [1, 0], [1, 1]], atol=1e-12)
    assert graph.nodes.features == ()


PAJEK = '*Network g\n*Vertices 3\n1 "a"\n2 "b"\n3 "c"\n*Arcs :1 "likes"\n1 2\n2 3\n*Arcs :2 "knows"\n1 3\n1: 3 1\n'


def test_pajek_relations_partitions_and_vectors():
    graph = read(PAJEK + "*Partition side.clu\n*Vertices 3\n1\n2\n2\n*Vector age\n*Vertices 3\n0.5\n7\n9\n")
    assert graph.edges.frame[graph.edges.label].tolist() == ["likes", "likes", "knows", "likes"]
    assert (graph.labels, graph.nodes.frame["age vector"].tolist()) == (list("122"), [0.5, 7, 9])
    assert labels(read(PAJEK, "*Vertices 3\n2\n1\n2\n")) == {"a": "2", "b": "1", "c": "2"}


def test_a_skew_symmetric_matrix_has_negative_entries():
    text = "%%MatrixMarket matrix coordinate real skew-symmetric\n3 3 2\n2 1 4\n3 2 1\n"
    assert "negative" in asked(text).text
    assert weights(read(text, weight=False)) == {"1>2": 1, "2>1": 1, "2>3": 1, "3>2": 1}


def test_an_edge_list_may_be_called_mtx():
    assert weights(read("1 2 5\n2 3 1\n", name="g.mtx")) == {"1-2": 5, "2-3": 1}


def test_gdf_defaults_and_names_with_spaces():
    graph = read(
        "nodedef>name VARCHAR(32),'tree class' VARCHAR default 'oak',tree age INT default 7\na,elm,3\nb,,\nc,,4\n"
        "edgedef>node1,node2,weight DOUBLE default 2.5,directed BOOLEAN default true\na,b\nb,c,1,false\n"
    )
    assert (graph.labels, graph.nodes.frame["tree age"].tolist()) == (["elm", "oak", "oak"], [3, 7, 4])
    assert weights(graph) == {"a>b": 2.5, "b>c": 1, "c>b": 1}


@pytest.mark.parametrize(
    ("document", "expected"),
    [
        ({"graph": {"nodes": {"a": {}, "b": {}}, "edges": LINKS}}, "a>b b>c"),
        ({"graphs": [{"nodes": {"a": {}}, "edges": [LINKS[0], LINKS[1] | {"directed": False}]}]}, "a>b b>c c>b"),
        ({"graph": {"directed": False, "nodes": {"a": {}}, "edges": LINKS}}, "a-b b-c"),
        ({"nodes": [{"key": "a"}], "edges": LINKS}, "a>b b>c"),
        ({"nodes": [{"key": "a"}], "edges": [LINKS[0], LINKS[1] | {"undirected": True}]}, "a>b b>c c>b"),
        ({"nodes": [{"id": "a"}], "edges": LINKS}, "a-b b-c"),
        ({"a": {"b": {}}, "b": {"a": {}, "c": {}}}, "a-b b-c"),
        ({"a": {"b": 2}, "b": {"c": 1}}, "a-b b-c"),
        ({"source": ["a", "b"], "target": ["b", "c"]}, "a-b b-c"),
        ({"source": {"0": "a", "1": "b", "2": "c"}, "target": {"0": "b", "1": "c", "2": "d"}}, "a-b b-c c-d"),
    ],
)
def test_the_edges_and_the_direction_of_each_kind_of_json(document, expected):
    assert sorted(weights(read(json.dumps(document)))) == expected.split()


@pytest.mark.parametrize(
    "document",
    [
        {"a": "x", "b": "y", "c": "x"},
        {"a": {"class": "x"}, "b": {"class": "y"}, "c": {"class": "x"}},
        {"class": {"a": "x", "b": "y", "c": "x"}},
    ],
)
def test_json_with_a_class_for_each_id(document):
    assert labels(read(ring("abc"), json.dumps(document))) == {"a": "x", "b": "y", "c": "x"}


def test_json_with_a_one_for_each_class():
    graph = read(json.dumps({"a": [0, 1], "b": [1, 0], "c": [1, 1]}), ring("abc"), name="class_map.json")
    assert graph.labels == ["1", "0", None]
    assert "several classes" in notes(graph)


def test_a_hidden_sheet_is_left_out():
    book = openpyxl.load_workbook(
        io.BytesIO(workbook(Old=[["from", "to"], *[["x", "y"]] * 5], New=[["from", "to"], ["a", "b"]]))
    )
    book["Old"].sheet_state = "hidden"
    book.save(file := io.BytesIO())
    graph = read(file.getvalue())
    assert (graph.node_ids, 'hidden in a.csv: "Old"' in notes(graph)) == (["a", "b"], True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.7\n\xe2\xe3\xcf\xd3\x81\x00\x01", "a PDF"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "a picture"),
        ('<?xml version="1.0"?>\n<svg/>', "a picture"),
        (b"\x80\x04\x95", "a pickle"),
        (zipped({"word/document.xml": "<w/>"}), "a text document"),
        ("Not Found\n", "error message"),
        ("429: Too Many Requests\nFor more on scraping, see our terms.\n", "error message"),
        ("Please sign in", "error message"),
        ("Sorry, you can't view this file now.", "error message"),
        ("error code: 1020", "error message"),
        ('{"message":"Not Found","status":"404"}', "error message"),
        ("<html>\n<head><title>403</title></head>", "a web page"),
        ("source,target\na,#REF!\nb,#REF!\n", "#REF!"),
        ("1 2\n2 {}\n3 {}\n2 1\n3 {}\n3 0\n", "multiline adjacency list"),
        (zipped({"raw/edge.csv": "0,1\n", "raw/num-node-list.csv": "2\n"}), "Open Graph Benchmark"),
    ],
)
def test_what_is_no_graph_is_refused_for_what_it_is(content, cause):
    with pytest.raises(GraphError, match=cause):
        read(content)


@pytest.mark.parametrize(
    "text",
    ["404 500\n", "http://a.org http://b.org\n", "error,warning\n", "from,to\nok,not found\n", "error log\nlog disk\n"],
)
def test_small_graphs_with_words_of_errors_open(text):
    assert read(text).edge_count


def test_graphml_columns_come_in_the_order_of_their_keys():
    keys = "".join(f'<key id="{key}" for="node"><default>0</default></key>' for key in "pqr")
    nodes = '<node id="a"><data key="r">1</data></node><node id="b"><data key="p">1</data></node>'
    assert read(f"<graphml>{keys}<graph>{nodes}</graph></graphml>").nodes.features == tuple("pqr")
