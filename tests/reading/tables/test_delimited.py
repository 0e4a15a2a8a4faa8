"""Separators, titles, comments and headers, as tools and people write them."""

import bz2
import gzip

import pytest

from dcnn_viz.core.errors import GraphError
from tests.reading.helpers import notes, read, weights

CLEAN = "source,target,weight\nAnn Lee,Zoë,1.5\nZoë,007,2\n007,Ann Lee,1200.25\n"
WEIGHTS = {"Ann Lee-Zoë": 1.5, "007-Zoë": 2, "007-Ann Lee": 1200.25}
SEMICOLONS = CLEAN.replace(",", ";")
HEADER, _, BODY = CLEAN.partition("\n")

SAME_AS_CLEAN = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "decimal commas": SEMICOLONS.replace(".", ","),
    "thousands points": SEMICOLONS.replace(".", ",").replace("1200", "1.200"),
    "thousands commas": CLEAN.replace("1200.25", '"1,200.25"'),
    "separator line": "sep=;\n" + SEMICOLONS,
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "combining accent": CLEAN.replace("ë", "e\u0308", 1),
    "no-break space": CLEAN.replace(" ", "\xa0", 1),
    "spaces": CLEAN.replace(",", " , "),
    "quotes after spaces": '"' + CLEAN.strip().replace(",", '", "').replace("\n", '"\n"') + '"',
    "empty rows": CLEAN.replace("\n", "\n\n,,\n  \n"),
    "trailing separators": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "title": "Who knows whom,,\nExported:,2024,\n,,\n" + CLEAN,
    "comments": "# made by hand, in 2024\n% sic\n" + CLEAN.replace("Zoë,007", "# more, below, here\nZoë,007"),
    "commented header": "# source, target, weight\n" + BODY,
    "no header": BODY,
    "repeated header": CLEAN.replace("Zoë,007", HEADER + "\nZoë,007"),
    "total": CLEAN + "Total,,1203.75\n",
    "code fence": f"```csv\n{CLEAN}```\n",
    "markdown": "|"
    + CLEAN.strip().replace(",", "|").replace("\n", "|\n|").replace("t|\n", "t|\n|---|---|---|\n")
    + "|",
    "pandas index": ",source,target,weight\n0,Ann Lee,Zoë,1.5\n1,Zoë,007,2\n2,007,Ann Lee,1200.25\n",
    "R write.table": '"from" "to" "weight"\n"1" "Ann Lee" "Zoë" 1.5\n"2" "Zoë" "007" 2\n"3" "007" "Ann Lee" 1200.25\n',
    "ends last": "Weight,Target,Source\n1.5,Zoë,Ann Lee\n2,007,Zoë\n1200.25,Ann Lee,007\n",
    "unseen characters": CLEAN.replace("Zoë", "\u200bZoë\u200e", 1),
    "two files joined": "\ufeff" + CLEAN.replace("Zoë,007", f"\ufeff{HEADER}\nZoë,007"),
    "aligned with spaces": CLEAN.replace(",", "   "),
    "gzip": gzip.compress(CLEAN.encode()),
    "bzip2": bz2.compress(CLEAN.encode()),
}


@pytest.mark.parametrize("form", SAME_AS_CLEAN)
def test_a_table_saved_another_way_gives_the_same_graph(form):
    graph = read(SAME_AS_CLEAN[form])
    assert graph.node_ids == ["Ann Lee", "Zoë", "007"]
    assert weights(graph) == WEIGHTS


@pytest.mark.parametrize(
    "header",
    [
        *["Source,Target", "FROM,TO", ":START_ID(Person),:END_ID(Person)", "~from,~to", "node_1,node_2", "node1,node2"],
        *["src,dst", "IdSource,IdTarget", "u,v", "Vertex 1,Vertex 2", "protein1,protein2", "Quelle,Ziel", "V1,V2"],
        *["Spieler,Gegner", "person,friend", "0,1", "#source,target", "Name A,Name B", "txId1,txId2"],
    ],
)
def test_a_header_is_never_an_edge(header):
    graph = read(f"{header}\nAnn,Bob\nBob,Cy\nCy,Di\nDi,Ann\n", directed=True)
    assert weights(graph) == {"Ann>Bob": 1, "Bob>Cy": 1, "Cy>Di": 1, "Di>Ann": 1}


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("a,b", 1),
        ("0 1\n1 2", 2),
        ("a,b\nc,d\nd,e\ne,f\nf,c", 5),
        ("Ann,Bob\nBob,Cy", 2),
        ("Ann,Bob\nCy,Di", 2),
        ("node1,node2\nnode2,node3", 2),
        ("user_1,user_2,5\nuser_2,user_3,1", 2),
        ("Node 1,Node 2\nNode 2,Node 3", 2),
        ("start,end\nstart,middle\nmiddle,end", 3),
        ("YKR026C YGL122C\nYOL123W YGR218W\nYOL123W YGL097W", 3),
        ("#python,#data\n#data,#ml", 2),
        ("a -> b\nb -> c", 2),
        ("1  2\n  2\t 3 \n", 2),
    ],
)
def test_a_first_edge_is_never_a_header(text, count):
    assert read(text).edge_count == count


@pytest.mark.parametrize(
    "text",
    [
        "'source','target'\n'Lee, Ann','b'\n'b','c'\n",
        "'Lee, Ann' 'b'\n'b' 'c'\n",
        "source;target\n'Lee, Ann'; 'b'\nb;\"c\"\n",
    ],
)
def test_ids_in_single_quotes(text):
    assert read(text).node_ids == ["Lee, Ann", "b", "c"]


def test_apostrophes_are_no_quotes():
    assert read("source,target\nO'Neil,d'Arc\n't Hooft,O'Neil\n").node_ids == ["O'Neil", "d'Arc", "'t Hooft"]


@pytest.mark.parametrize(
    ("row", "node"),
    [("% shade,b", "% shade"), ("# 1 fan,a", "# 1 fan"), ("#ml,new", "#ml"), ('"# x y",new', "# x y"), ("%,a", "%")],
)
def test_a_full_row_under_a_header_is_data(row, node):
    graph = read(f"source,target\na,b\n{row}\nb,c\n")
    assert node in graph.node_ids
    assert graph.edge_count == 3


@pytest.mark.parametrize(
    "text",
    [
        "1 2\n# a\n2 3\n",
        "1,2\n#7,8\n2,3\n",
        "a b\n# c\nb c\n",
        "source,target\na,b\n# second part, added later\nb,c\n",
        'source,target\na,b\n# he said,"wait\nb,c\n',
        "source,target,weight\na,b,1\n# note,,\nb,c,1\n",
    ],
)
def test_a_comment_is_skipped_with_a_note(text):
    graph = read(text)
    assert (len(graph.nodes), graph.edge_count) == (3, 2)
    assert "Skipped 1 comment line (first: a.csv, line" in notes(graph)


def test_a_column_of_row_numbers_may_be_called_hash():
    assert weights(read("#,from,to\n1,a,b\n2,b,c\n")) == {"a-b": 1, "b-c": 1}


def test_uneven_rows_keep_their_order_and_their_lines():
    graph = read('source,target,weight\na,b\n"b\nb",c,2,sic\nc,d,3\nd\n', several_targets=False)
    assert graph.edges.weights.tolist() == [1, 2, 3]
    assert "last column on 1 line (first: a.csv, line 3)" in notes(graph)
    assert "target (first: a.csv, line 6)" in notes(graph)


@pytest.mark.parametrize("name", ["™", "a→b", "©®"])
def test_a_short_text_in_utf_8_is_never_taken_for_windows_1252(name):
    assert read(f"x,y\ny,{name}\n").node_ids == ["x", "y", name]


def test_a_repeated_header_needs_no_known_names():
    assert weights(read("fox,prey,n\na,b,1\nfox,prey,n\nb,c,2\nc,d,3\n")) == {"a-b": 1, "b-c": 2, "c-d": 3}


@pytest.mark.parametrize("between", ["\n", "\nThe other table\n"])
@pytest.mark.parametrize("step", [1, -1])
def test_two_tables_in_one_file_are_refused(between, step):
    with pytest.raises(GraphError, match="begins a second table"):
        read(between.join(["id,class\na,x\nb,y\nc,x\n", "from,to\na,b\nb,c\n"][::step]))


def test_an_empty_line_above_idaho_begins_no_table():
    assert read("from,to\n\nWA,ID\n\nID,MT\n").edge_count == 2
