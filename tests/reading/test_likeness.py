from dcnn_viz.learning.results.conforming import conformed
from dcnn_viz.reading.importer import import_files, interpret, parse
from dcnn_viz.reading.likeness import choices_like, notes_that_hold
from dcnn_viz.reading.sources import Source, with_choices

EDGES = Source("edges.csv", b"source,target,cost\na,b,2\nb,c,3\nc,d,4\n")


def files(nodes, **choices):
    return with_choices([EDGES, Source("nodes.csv", nodes.encode(), "nodes")], 0, choices)


def read_like(earlier, nodes):
    graph = import_files(earlier).graph
    new = interpret(parse(files(nodes, **choices_like(graph, earlier))), forgiving=True).graph
    return conformed(new, graph)


def test_columns_keep_their_roles():
    earlier = files("id,class,paid\na,x,0\nb,y,1\nc,x,1\nd,y,0\n", label="paid", directed=True, weight="cost")
    new = read_like(earlier, "id,paid,class\na,1,x\nb,1,y\nc,0,x\nd,0,y\n")
    assert (list(new.labels), new.directed, new.edges.weight) == (["1", "1", "0", "0"], True, "cost")


def test_a_feature_is_not_taken_for_the_missing_class_but_a_renamed_class_is():
    earlier = files("id,label,paid\na,0,0\nb,1,1\nc,0,1\nd,1,0\n", label="paid")
    assert read_like(earlier, "id,label\na,0\nb,1\nc,0\nd,1\n").nodes.label is None
    earlier = files("id,paid\na,0\nb,1\nc,1\nd,0\n", label="paid")
    assert read_like(earlier, "id,class\na,0\nb,1\nc,0\nd,1\n").nodes.label == "class"


def test_notes_on_roles_go_and_those_on_missing_rows_too_if_the_files_are_appended():
    graph = import_files(files("id,class,plan,x\na,p,pro,1.5\nb,q,pro,\ne,q,pro,2\n,p,pro,3\n")).graph
    every, apart, appended = map(" ".join, (graph.notes, notes_that_hold(graph, False), notes_that_hold(graph, True)))
    assert all(words in every and words not in apart for words in ("The class is", '"plan"', "Gaps in"))
    assert all(words in apart and words not in appended for words in ("no row for", "without edges"))
    assert "without an id" in appended


def test_amounts_fall_into_the_earlier_ranges():
    earlier = files("id,spend\na,1.5\nb,2\nc,10\nd,20\n", label="spend", ranges=2)
    new = read_like(earlier, "id,spend\na,0\nb,10\nc,\nd,99.5\n")
    assert list(new.labels) == ["1.5 to under 10", "10 to 20", None, "10 to 20"]
