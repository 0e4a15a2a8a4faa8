"""The roles of columns: doubt opens the safest reading, and names the others."""

import numpy as np
import pytest

from dcnn_viz.core.errors import GraphError
from dcnn_viz.reading.questions import OpenQuestion
from tests.reading.helpers import imported, notes, read, weights, with_nodes

AGES = [31, 17, 25, 9, 28, 14, 33, 21, 11, 8, 26, 12]


@pytest.mark.parametrize(
    "text",
    [
        "from,to,count\na,b,3\nb,c,0\nc,a,1\n",
        "a b 3\nb c 0\nc a 2\n",
        "from,to,discount\na,b,3\nb,c,2\nc,a,1\n",
        "from,to,textmining_cooccurrence\na,b,3\nb,c,2\nc,a,1\n",
        "from,to,p_value\na,b,0.3\nb,c,0.2\nc,a,0.1\n",
        "source,target,source_weight\na,b,3\nb,c,2\nc,a,1\n",
        "buyer,seller,n_seller_reviews\na,b,3\nb,c,2\nc,a,1\n",
        "from,to,follower_count\na,b,7\na,c,7\nb,c,3\nb,d,3\nc,d,5\n",
    ],
)
def test_a_doubtful_column_is_no_weight(text):
    graph = read(text)
    assert (graph.edges.weight, graph.edge_count) == (None, len(graph.edges))


@pytest.mark.parametrize(
    "name", ["count", "n_messages", "Edge Weight", "combined_score", "co_occurrence", "total_amount"]
)
def test_an_amount_is_the_weight(name):
    assert weights(read(f"from,to,{name}\na,b,3\na,c,2\nb,c,1\n")) == {"a-b": 3, "a-c": 2, "b-c": 1}


def test_a_weight_that_would_remove_edges_is_offered():
    (question,) = imported("from,to,count\na,b,3\nb,c,0\n").questions
    assert ("remove 1 edge" in question.text, question.answers[1].choices) == (True, {"weight": "count"})


def test_the_likeliest_class_is_taken_and_the_others_are_named():
    result = with_nodes(source=[f"list {at % 15}" for at in range(90)], value=[at // 45 for at in range(90)])
    assert result.graph.nodes.label == "value"
    assert "label='source'" in notes(result.graph)
    assert with_nodes(label=list("xxyy"), team=list("pqpq")).questions == ()


@pytest.mark.parametrize("word", ["unknown", "Unlabeled", "UNLABELLED", "?", "-", "not available", "n/a"])
def test_words_for_no_label(word):
    assert with_nodes(label=["x", word, "y", "x"]).graph.labels == ["x", None, "y", "x"]


def test_such_words_can_be_classes():
    assert with_nodes({"no_label": ()}, label=["x", "unknown", "y", "x"]).graph.labels[1] == "unknown"
    assert with_nodes(label=["known", "unknown"] * 2).graph.nodes.classes == ("known", "unknown")
    assert with_nodes(label=["+", "-", "0", "+"]).graph.labels[1] == "-"


@pytest.mark.parametrize("cells", [[0, -1, 1, 0], [0.0, -1.0, 1.0, 0.0]])
def test_minus_one_beside_other_numbers_is_asked_about(cells):
    result = with_nodes(label=cells)
    assert result.graph.labels == ["0", "-1", "1", "0"]
    assert with_nodes(result.questions[0].answers[1].choices, label=cells).graph.labels == ["0", None, "1", "0"]
    assert with_nodes({"no_label": -1}, label=cells).graph.labels[1] is None


def test_plus_and_minus_one_are_two_classes():
    result = with_nodes(label=["+1", "-1", "-1", "+1"])
    assert (len(result.graph.nodes.classes), None in result.graph.labels, result.questions) == (2, False, ())


@pytest.mark.parametrize("cell", ["x|y", "x; y", "['x', 'y']"])
def test_several_classes_in_a_cell_are_named_as_such(cell):
    assert "several classes" in notes(with_nodes(label=["x", "y", cell, "x", "y"]).graph)


@pytest.mark.parametrize(
    ("ranges", "sizes"),
    [
        (2, {"8 to under 21": 6, "21 to 33": 6}),
        (3, {"8 to under 14": 4, "14 to under 26": 4, "26 to 33": 4}),
        ([18], {"8 to under 18": 6, "18 to 33": 6}),
    ],
)
def test_amounts_are_cut_into_ranges(ranges, sizes):
    nodes = with_nodes({"label": "age", "ranges": ranges}, age=AGES).graph.nodes
    assert (nodes.frame["age"].value_counts().to_dict(), nodes.features) == (sizes, ())


def test_amounts_chosen_as_the_class_get_the_offer():
    (question,) = with_nodes({"label": "age"}, age=AGES).questions
    assert [answer.choices["ranges"] for answer in question.answers] == [False, 2, 3, 4]
    with pytest.raises(OpenQuestion, match="ranges=2"):
        with_nodes({"label": "views"}, views=np.arange(300) ** 2)
    with pytest.raises(GraphError, match="from 8 to 33"):
        with_nodes({"label": "age", "ranges": [99]}, age=AGES)
    assert with_nodes({"label": "n", "ranges": 2}, n=[0] * 9 + [3, 5, 8]).graph.labels[8:10] == [
        "0 to under 3",
        "3 to 8",
    ]
    assert with_nodes({"label": "code"}, code=[1, 2, 3] * 4).questions == ()


@pytest.mark.parametrize(
    "drawing",
    [
        {"X": AGES, "Y": AGES[::-1], "Size": AGES, "Color": ["#f00", "#0f0"] * 6},
        {"x": AGES, "y": AGES[::-1], "vx": AGES, "vy": AGES, "index": range(12)},
        {"pos_x": AGES, "pos_y": AGES[::-1], "SUID": range(62, 74)},
    ],
)
def test_layout_style_and_row_keys_are_no_features(drawing):
    graph = with_nodes(**drawing, height=AGES).graph
    assert (graph.nodes.features, graph.nodes.label) == (("height",), None)
    lengths = np.linalg.norm(np.diff(graph.positions[graph.edges.ends], axis=1), axis=2)
    assert np.median(lengths) == pytest.approx(1)
    assert np.corrcoef(graph.positions[:, 0], AGES)[0, 1] == pytest.approx(1)


def test_measurements_with_the_names_of_styles_stay_features():
    assert with_nodes(width=AGES, height=AGES, size=AGES).graph.nodes.features == ("width", "height", "size")
    assert with_nodes(x=AGES, y=AGES[::-1]).graph.nodes.features == ("x", "y")
    assert with_nodes(x=AGES, y=[0, 1] * 6).graph.nodes.label == "y"


def test_flags_are_a_split_but_one_test_result_is_a_feature():
    nodes = with_nodes(is_val=[0, 1, 0, 0], is_test=[0, 0, 1, 0]).graph.nodes
    assert (nodes.frame[nodes.split].tolist(), nodes.features) == (["train", "validation", "test", "train"], ())
    assert with_nodes(test=[0, 1, 1, 0]).graph.nodes.features == ("test",)


def test_a_feature_that_was_exported_as_one_stays_one():
    words = {"graph (feature)": [0, 1, 1, 0], "type (feature)": [1, 1, 0, 0], "color (feature)": list("rrgg")}
    graph = with_nodes(**words).graph
    assert (graph.nodes.features, graph.nodes.label, graph.members) == (("graph", "type", "color"), None, None)


@pytest.mark.parametrize("slip", ["SALES", "sales.", "ｓａｌｅｓ"])
def test_a_slip_in_a_category_makes_no_new_feature(slip):
    graph = with_nodes({"label": False}, team=["sales", "design", slip, "design", "sales"]).graph
    assert graph.nodes.encoded.names == ("team = design", "team = sales")
    assert f'"{slip}"' in notes(graph)


@pytest.mark.parametrize(("every", "is_feature"), [(11, False), (3, True)])
def test_a_corrected_copy_of_the_class_is_no_feature(every, is_feature):
    rows = [f"n{i},{('No', 'Yes')[i % 2]},{('no', 'yes')[(i + (i % every == 0)) % 2]}\n" for i in range(60)]
    graph = read("source,target\nn0,n1\n", "id,class,checked\n" + "".join(rows))
    assert ("checked" in graph.nodes.features) == is_feature
    assert any("nearly a copy" in note for note in graph.notes) != is_feature
