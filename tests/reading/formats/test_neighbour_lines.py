"""Lines with an arrow or a colon, beside tables that only have those in their cells."""

import pytest

from tests.reading.helpers import read, weights


@pytest.mark.parametrize(
    "text",
    [
        "a -> b, c\nb -> c\nc -> d\n",
        "a->b,c\nb->c\nc->d\nd->\n",
        "# calls\na → b c\nb → c\nc → d\n",
        "a => [b; c]\nb => [c]\nc => [d]\nd => []\n",
        '"a" -> "b";\n"a" -> "c";\n"b" -> "c" -> "d";\n',
        "Calls, March\na -> b, c\nb -> c\nc -> d\nd\n",
        "node -> neighbours\na -> b, c\nb -> c\nc -> d\n",
        "b <- a\nc <- a, b\nd <- c\n",
    ],
)
def test_arrows_to_several_nodes(text):
    graph = read(text)
    assert (len(graph.nodes), weights(graph)) == (4, {"a>b": 1, "a>c": 1, "b>c": 1, "c>d": 1})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a -> b, 2\nb -> c, 3\n", {"a>b": 2, "b>c": 3}),
        ("a -> b 2\nb -> c 3\n", {"a>b": 2, "b>c": 3}),
        ("1 -> 2: 0.5\n2 -> 3: 4\n", {"1>2": 0.5, "2>3": 4}),
        ("1 -> 2, 3\n2 -> 3, 4\n", {"1>2": 1, "1>3": 1, "2>3": 1, "2>4": 1}),
        ("a -> b c\nc -> a b\n", {"a>b": 1, "a>c": 1, "c>a": 1, "c>b": 1}),
        ("a -> b likes\nb -> c knows\n", {"a>b": 1, "b>c": 1}),
        ("Room 1 -> Room 2\nRoom 2 -> Room 3\n", {"Room 1>Room 2": 1, "Room 2>Room 3": 1}),
        ("a -- b, c\nb -- c\n", {"a-b": 1, "a-c": 1, "b-c": 1}),
        ("a <-> b\nb -> c\n", {"a>b": 1, "b>a": 1, "b>c": 1}),
        ("Ann Lee: Bo Roe, Cy\nBo Roe: Cy\n", {"Ann Lee-Bo Roe": 1, "Ann Lee-Cy": 1, "Bo Roe-Cy": 1}),
        ("name,source,target\na->b,a,b\nb->c,b,c\n", {"a-b": 1, "b-c": 1}),
        ("f(x) -> g(x), h(x)\ndogs' -> f(x)\n", {"f(x)>g(x)": 1, "f(x)>h(x)": 1, "dogs'>f(x)": 1}),
        ("GO:1,x\nGO:2,x\n", {"GO:1-x": 1, "GO:2-x": 1}),
    ],
)
def test_what_follows_an_arrow_or_a_colon(text, expected):
    assert weights(read(text)) == expected
