"""Direction as a comment or a column states it, and pairs that are listed both ways."""

import pytest

from tests.reading.helpers import imported, read, weights


@pytest.mark.parametrize(
    ("comment", "directed"),
    [
        ("# Directed graph (each unordered pair of nodes is saved once): x.txt", True),
        ("% directed", True),
        ("# directed: true", True),
        ("# is_directed = 1", True),
        ("# A directed, weighted network", True),
        ("# The graph is directed.", True),
        ("# Edges are directed from citing to cited", True),
        ("# is_directed True", True),
        ("# Directed? No", False),
        ("# Undirected graph: x.txt", False),
        ("# directed=False", False),
        ("# This is not a directed graph", False),
        ("# Films directed by women", False),
        ("# Redirected links", False),
    ],
)
def test_a_comment_states_the_direction(comment, directed):
    assert read(f"{comment}\n1 2\n2 3\n").directed is directed
    assert read(f"{comment}\n1 2\n2 3\n", directed=not directed).directed is not directed


@pytest.mark.parametrize(
    ("one_way", "two_way"),
    [
        ("Orienté", "Non orienté"),
        ("Dirigida", "No dirigida"),
        ("GERICHTET", "Ungerichtet"),
        ("有向", "无向"),
        ("Ориентированное", "Неориентированное"),
    ],
)
def test_a_type_column_in_another_language(one_way, two_way):
    graph = read(f"Source,Target,Type\na,b,{one_way}\nb,c,{two_way}\n")
    assert (weights(graph), list(graph.edges.frame)) == ({"a>b": 1, "b>c": 1, "c>b": 1}, [])


def test_other_types_are_classes():
    graph = read("Source,Target,Type\na,b,direct\nb,c,indirect\nc,d,direct\n")
    assert (graph.directed, graph.edges.classes) == (False, ("direct", "indirect"))


def test_pairs_listed_both_ways_follow_one_rule():
    text = "source,target,weight\na,b,5\nb,a,5\nb,c,2\nc,b,{}\n"
    assert weights(read(text.format(2))) == {"a-b": 5, "b-c": 2}
    assert weights(read(text.format(3))) == {"a-b": 10, "b-c": 5}
    assert weights(read(text.format(2), mirrored=False)) == {"a-b": 10, "b-c": 4}
    assert read(text.format(2), directed=True).edges.mirrored


def test_repeated_rows_can_be_counted_as_weights():
    text = "from,to\na,b\na,b\nb,c\nc,b\nc,d\n"
    result = imported(text)
    assert weights(result.graph) == {"a-b": 1, "b-c": 1, "c-d": 1}
    assert "count_repeats=True" in " ".join(result.graph.notes)
    assert "=" not in " ".join(result.notes)
    assert weights(read(text, count_repeats=True)) == {"a-b": 2, "b-c": 2, "c-d": 1}
    assert weights(read("a b\nb a\nb c\nc b\n", count_repeats=True)) == {"a-b": 1, "b-c": 1}


def test_a_type_in_an_unknown_language_is_asked_about():
    (question,) = imported("Source,Target,Type\na,b,Irányított\nb,c,Irányított\n").questions
    assert [answer.choices["directed"] for answer in question.answers] == [False, True]


def test_a_comment_below_the_header_states_it_too():
    assert read("from,to\n# directed\na,b\nb,c\n").directed
