"""The import as the page uses it: parsed once, then read again as roles and answers change."""

import io

import pytest

import dcnn_viz as dv
from dcnn_viz.reading import importer
from dcnn_viz.reading.dropping import after_drop, replacing
from dcnn_viz.reading.importer import import_files, interpret, parse
from dcnn_viz.reading.outcomes import outcomes
from dcnn_viz.reading.preview import with_role
from dcnn_viz.reading.questions import OpenQuestion
from dcnn_viz.reading.sources import with_choices
from tests.reading.examples import WITH_CLASSES
from tests.reading.helpers import labels, source, weights

EDGES = source("e.csv", "from,to,weight,hours,via\na,b,1,5,c\nb,c,2,6,d\nc,d,3,8,a\n")
NODES = source("n.csv", "id,name,club,age,town\na,Ann,x,1,p\nb,Bo,x,2,q\nc,Cy,y,3,p\nd,Di,y,5,q\n")


def test_the_previews_give_each_column_its_role():
    edges, nodes = import_files([NODES, EDGES]).previews
    assert (edges.origin, edges.kind, edges.cells("to", 2)) == (1, "edges", ["b", "c"])
    assert list(edges.roles.values()) == ["source", "target", "weight", "feature", "unused"]
    assert list(nodes.roles.values()) == ["id", "name", "class", "feature", "feature"]
    assert edges.switches == {"header": True, "directed": False}


@pytest.mark.parametrize(
    "sources", [[EDGES, NODES], [source("g.xlsx", WITH_CLASSES["g.xlsx"])], [source("g", WITH_CLASSES["g.gexf"])]]
)
def test_every_offered_role_is_taken_or_refused_without_another_parse(sources, monkeypatch):
    first = import_files(sources)
    monkeypatch.setattr(importer, "unpack", pytest.fail)
    taken = 0
    for at, preview in enumerate(first.previews):
        for column in preview.roles:
            for role in set(preview.offered(column)) - {"graph"}:
                try:
                    again = interpret(parse(with_role(sources, preview, column, role), first.parsed))
                except dv.GraphError:
                    assert role in ("id", "split", "weight", "source", "target") or preview.roles[column] == "id"
                    continue
                assert again.previews[at].roles[column] == role
                taken += role != preview.roles[column]
    assert taken >= 8


def test_a_choice_that_no_longer_applies_is_reported():
    sources = [EDGES.choosing(weight="hours"), NODES.choosing(label="town", features=("age", "club"))]
    parsed = replacing(parse(sources), 1, source("new.csv", "id,group,age\na,x,1\nb,y,2\nc,y,2\nd,x,7\n"))
    with pytest.raises(dv.GraphError, match='no column "town"'):
        interpret(parsed)
    result = interpret(parsed, forgiving=True)
    assert (result.graph.edges.weight, result.graph.nodes.label, result.graph.nodes.features) == (
        "hours",
        "group",
        ("age",),
    )
    assert len(result.lapsed) == 2
    assert result.parsed.sources[1].choices.made == {"features": ("age",)}


def test_choices_outlive_further_files_and_new_versions():
    parsed = after_drop(parse([EDGES.choosing(weight="hours", directed=True)]), [NODES])
    parsed = after_drop(parsed, [source("e (1).csv", EDGES.data + b"d,a,4,9,b\n")])
    graph = interpret(parsed).graph
    assert (weights(graph), labels(graph)["d"]) == ({"a>b": 5, "b>c": 6, "c>d": 8, "d>a": 9}, "y")
    assert interpret(after_drop(parsed, [source("other.csv", "p q\n")])).graph.directed is False


def test_a_node_table_whose_ids_no_longer_match_gives_the_mismatch():
    with pytest.raises(OpenQuestion, match="None of the 4 ids"):
        interpret(after_drop(parse([EDGES, NODES]), [source("n.csv", "id,club\nw,x\nx,x\ny,y\nz,y\n")]))


def test_an_encoding_belongs_to_one_file():
    sources = [source("e.csv", "from,to\nя,b\n".encode("cp1251")), source("n.csv", "id,class\nя,ж\nb,ю\n")]
    assert labels(import_files(with_choices(sources, 0, {"encoding": "cp1251"})).graph) == {"я": "ж", "b": "ю"}


def test_each_answer_says_what_it_would_give():
    parsed = parse([source("r.csv", "userId,movieId\n1,1\n1,2\n2,3\n3,2\n3,4\n")])
    with pytest.raises(OpenQuestion, match=r"two_kinds=True .* or two_kinds=False") as caught:
        interpret(parsed)
    assert [each.partition(",")[0] for each in outcomes(parsed, caught.value.question)] == ["7 nodes", "4 nodes"]


@pytest.mark.parametrize(
    "text",
    [
        "graph [ " + "edge [ source 1 target 2 ] " * 6000 + "]",
        '{"links": [' + ", ".join(['{"source": 1, "target": 2, "note": "' + "x" * 200 + '"}'] * 6000) + "]}",
        "<graphml><graph>" + '<edge source="1" target="2"/>' * 6000 + "</graph></graphml>",
    ],
    ids=["gml", "json", "graphml"],
)
def test_a_slow_parse_reports_its_progress_and_can_be_stopped(text):
    class Stop(BaseException):
        pass

    def stop(share):
        assert 0 < share < 1
        raise Stop

    with pytest.raises(Stop):
        parse([source("g", text)], progress=stop)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"lable": "x"}, "Did you mean label="),
        ({"directed": "no"}, "True or False"),
        ({"weight": True}, "a name"),
        ({"ranges": 1}, "from 2 up"),
        ({"decimal": ";"}, "decimal="),
        ({"encoding": "nonsense"}, "nonsense"),
        ({"label": "club"}, "without a node table"),
    ],
)
def test_a_mistyped_keyword_is_a_graph_error(keywords, message):
    with pytest.raises(dv.GraphError, match=message):
        dv.read_graph(io.BytesIO(EDGES.data), **keywords)


def test_classes_of_equal_number_are_told_apart_by_their_sizes():
    result = import_files([EDGES, source("n.csv", "id,town,diet\na,p,x\nb,p,x\nc,q,x\nd,q,y\n")])
    assert outcomes(result.parsed, result.questions[0]) == ("2 in the largest class", "3 in the largest class")
