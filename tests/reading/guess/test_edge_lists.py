"""Edge lists as tools and people write them."""

import json

import numpy as np
import pandas as pd
import pytest

from dcnn_viz.core.errors import GraphError
from tests.reading.helpers import answered, asked, imported, notes, read, weights

PAIRS = [(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (1, 4), (2, 3), (4, 5)]


def rows(pattern):
    return "".join(pattern.format(*pair) + "\n" for pair in PAIRS)


OTHER_LAYOUTS = {
    "counts first": "6 9\n" + rows("{} {}"),
    "numpy.savetxt": rows("{:.18e} {:.18e}"),
    "edge_index": "\n".join(" ".join(map(str, ends)) for ends in zip(*PAIRS, strict=True)),
    "python": str(PAIRS),
    "adjacency list": "0: 1 2 3 4\n1: 2 3 4\n2: 3\n3:\n4: 5\n",
    "cytoscape": "interaction,name\n" + rows("pp,{} (pp) {}"),
    "apoc": "_id,_labels,_start,_end,_type\n" + "".join(f"{n},:P,,,\n" for n in range(6)) + rows(",,{},{},KNOWS"),
    "lists in brackets": rows("[{}, {}]"),
    "sets": rows("{{{},{}}}"),
    "printed array": str(np.array(PAIRS)),
    "repr of an array": repr(np.array(PAIRS)),
    "printed tensor": f"tensor({np.transpose(PAIRS).tolist()})",
    "edge_index in JSON": json.dumps({"edges": np.transpose(PAIRS).tolist()}),
    "edges across": pd.DataFrame(PAIRS, columns=["source", "target"]).T.to_csv(),
    "comments after rows": rows("{} {} # checked twice"),
    "semicolons in a cell": rows("{},{},x;y"),
}


@pytest.mark.parametrize("layout", OTHER_LAYOUTS)
def test_other_layouts_of_an_edge_list(layout):
    graph = read(OTHER_LAYOUTS[layout])
    assert (len(graph.nodes), weights(graph)) == (6, {f"{u}-{v}": 1 for u, v in PAIRS})


def test_the_header_guess_can_be_changed():
    result = imported("Ann,Bob\nBob,Cy\n", header=True)
    assert (result.graph.node_ids, result.previews[0].roles) == (["Bob", "Cy"], {"Ann": "source", "Bob": "target"})
    assert read("from,to\na,b\n", header=False).edge_count == 2


def test_ids_stay_text():
    ids = ["007", "7", "NA", "nan", "1e5", "100000", "12345678901234567890", "http://x.org/a#b", "<b>x</b>", "=1+1"]
    ids += ["#tag", "%", "null", "1.0", "1"]
    rows = "".join(f"{each},hub\n" for each in ids)
    assert set(read("source,target\n" + rows).node_ids) == {*ids, "hub"}


def test_whole_number_ids_that_went_through_floats_still_join():
    assert weights(read("source,target\n1,2.0\n2,3.0\n3,\n")) == {"1-2": 1, "2-3": 1}


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("~id,~from,~to,~label\ne1,a,b,knows\ne2,b,c,knows", ("~from", "~to")),
        ("id,Spieler,Gegner\n1,a,b\n2,b,c", ("Spieler", "Gegner")),
        ("a likes b\nb hates c\nc likes a", ("column 1", "column 3")),
        ("source_name,target_name,source_id,target_id\na,b,1,2", ("source_id", "target_id")),
        ("start,end,from,to\n2001,2002,a,b", ("from", "to")),
        ("140 1 2 x x\n160 2 3 x y\n160 3 1 y x\n180 1 3 x y", ("column 2", "column 3")),
        ("employee_id,role,manager_id\n1,boss,\n2,clerk,1\n3,clerk,1", ("employee_id", "manager_id")),
        ("s,t,weight\na,b,2\nb,c,3", ("s", "t")),
        ("s,t,0\nann,bo,2\nbo,cy,1\ncy,di,1\ndi,ann,1", ("s", "t")),
        ("ann works_at acme\nbo works_at acme\ncy works_at ibm", ("column 1", "column 3")),
        ("0,1,2\n1,2,3\n2,3,1\n3,1,4\n4,4,2\n5,3,4\n6,4,5", ("column 2", "column 3")),
        ("head,relation,tail\na,likes,b", ("head", "tail")),
        ("date,actor,film\n2001-01-01,Ann,Up\n2002-01-01,Bob,Up\n2002-01-01,Ann,It", ("actor", "film")),
    ],
)
def test_the_ends_need_not_come_first(text, ends):
    roles = imported(text).previews[0].roles
    assert [roles[end] for end in ends] == ["source", "target"]


def test_choosing_the_other_end_as_source_swaps_them():
    assert weights(read("from,to\na,b\n", source="TO", directed=True)) == {"b>a": 1}


def test_a_row_without_a_target_keeps_its_node_and_is_reported():
    graph = read("source,target\na,b\nc\nd,\n")
    assert (graph.node_ids, graph.edge_count) == (["a", "b", "c", "d"], 1)
    assert "2 rows without a source or a target (first: a.csv, line 3)" in notes(graph)


def test_repeated_rows_add_their_weights():
    graph = read("source,target,weight\na,b,2\nb,a,2\nb,c,1\nb,c,3\nc,d,1\nd,c,5\n")
    assert weights(graph) == {"a-b": 4, "b-c": 4, "c-d": 6}
    assert len(graph.edges) == 6
    assert "Merged 6 rows into 3 edges" in notes(graph)
    assert weights(read("a b\na b\nb a\n")) == {"a-b": 1}


def test_a_type_column_sets_the_direction():
    text = "Source,Target,Type\na,b,Directed\nb,c,{}\n"
    assert weights(read(text.format("directed"))) == {"a>b": 1, "b>c": 1}
    assert weights(read(text.format("Undirected"))) == {"a>b": 1, "b>c": 1, "c>b": 1}
    graph = read(text.format("Directed"), directed=False)
    assert (weights(graph), graph.edges.label, graph.edges.features) == ({"a-b": 1, "b-c": 1}, None, ())


@pytest.mark.parametrize(
    ("text", "weight"),
    [
        ("from,to,count\na,b,3\nb,c,2", "count"),
        ("from,to,value,Weight:double\na,b,3,1\nb,c,2,4", "Weight:double"),
        ("protein1 protein2 combined_score\na b 490\nb c 198", "combined_score"),
        ("1 2 0,5\n2 3 1,25", "column 3"),
        ("from,to,year\na,b,3\nb,c,2", None),
        ("from,to,distance\na,b,3\nb,c,2", None),
        ("from,to,edge_id\na,b,3\nb,c,2", None),
        ("from,to,rating\na,b,3\nb,c,-2", None),
        ("a,b,1999\nb,c,2004", None),
        ("a,b,1407470400\nb,c,1376539200", None),
        ("a,b,1\nb,c,-1", None),
        (",from,to\n5,a,b\n9,b,c", None),
    ],
)
def test_the_weight_guess(text, weight):
    assert read(text).edges.weight == weight


@pytest.mark.parametrize(("cell", "fault"), [("-1", "negative"), ("inf", "infinite"), ("lots", "not a number")])
def test_a_bad_weight_names_its_line_and_offers_a_way_on(cell, fault):
    text = f'# note\nsource,target,weight,note\n\na,b,1,"a\nremark"\nc,d,{cell}\n'
    with pytest.raises(GraphError, match=f"a.csv, line 6: .*{fault}") as caught:
        read(text)
    assert set(weights(read(text, **caught.value.question.answers[0].choices)).values()) == {1}


def test_a_comma_that_could_mean_two_things_is_asked_about():
    text = "source;target;weight\na;b;1,200\nb;c;3\n"
    with pytest.raises(GraphError, match=r"line 2.*decimals or thousands") as caught:
        read(text)
    assert weights(read(text, **caught.value.question.answers[0].choices))["a-b"] == 1.2
    assert weights(read(text, decimal="."))["a-b"] == 1200


def test_an_edge_class_and_its_features():
    rows = ["friend,1,close,3.5", "friend,1,far,2", "foe,2,old,4", "foe,2,old,1", "friend,1,close,9", "friend,1,far,1"]
    text = "from,to,type,code,subtype,hours\n" + "".join(f"a,n{at},{row}\n" for at, row in enumerate(rows))
    edges = read(text).edges
    assert (edges.label, edges.classes, edges.features) == ("type", ("foe", "friend"), ("hours",))


def test_the_edge_class_never_enters_the_weights():
    text = "from,to,sign,rating\na,b,up,3\nb,c,down,-2\nc,d,up,8\nd,a,down,-5\n"
    assert read(text).edges.features == ()
    graph = read("from,to,class,weight\na,b,x,1\nb,c,y,2\nc,d,x,1\nd,a,y,2\n")
    assert (graph.edges.label, graph.edges.weight, graph.edges.features) == ("class", None, ())


def test_another_encoding_can_be_named():
    assert read("source,target\nМосква,Тверь\n".encode("cp1251"), encoding="cp1251").node_ids == ["Москва", "Тверь"]


@pytest.mark.parametrize("separator", ";\t")
def test_a_point_may_mark_thousands_unless_commas_divide_the_cells(separator):
    text = "Von;Nach;Gewicht\na;b;1.200\nb;c;950\n".replace(";", separator)
    assert [weights(answered(asked(text), at, text))["a-b"] for at in (0, 1)] == [1.2, 1200]
    assert weights(read(text.replace(separator, ",")))["a-b"] == weights(read(text.replace("950", "9.5")))["a-b"] == 1.2


@pytest.mark.parametrize("days", [(45100, 45123), (36526.25, 44927.5)])
def test_dates_as_a_spreadsheet_counts_them_are_no_weight_unless_a_header_says_so(days):
    text = "a,b,{}\nb,c,{}\n".format(*days)
    result = imported(text)
    assert result.graph.edges.weight is None
    assert "may be dates" in result.questions[0].text
    assert weights(answered(result.questions[0], 1, text))["a-b"] == days[0]
    assert [read(f"from,to,{name}\n{text}").edges.weight for name in ("amount", "Datum")] == ["amount", None]
    assert read(text + "c,d,900\n").edges.weight == "column 3"


def test_both_ends_in_one_column_are_not_joined_to_their_weights():
    assert "none for the other end" in asked("edge,weight\na-b,1\nb-c,2\n").text


def test_brackets_that_a_comma_has_split_are_refused():
    with pytest.raises(GraphError, match="brackets do not close"):
        read("G.add_edge(1, 2)\nG.add_edge(2, 3)\n")
    assert read("from,to\nAnn (a),:)\nBo [b],Ann (a)\n").edge_count == 2
