"""Files as people and tools save them. Each opens at once, and gives what its author meant."""

import io
import json

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import dcnn_viz as dv
from dcnn_viz.reading.importer import import_files
from tests.reading.helpers import answered, asked, imported, labels, read, source, with_nodes

TREES = ["ash", "elm", "oak", "fir", "yew", "pine", "lime", "beech", "birch", "alder", "hazel", "larch"]
SOILS, AGES = ["wet", "dry"] * 6, [12, 31, 17, 25, 9, 28, 14, 33, 21, 11, 8, 26]


def pairs(ids):
    """12 nodes and 15 edges."""
    ids = list(ids)
    return [*zip(ids, ids[1:] + ids[:1], strict=True), (ids[0], ids[5]), (ids[2], ids[7]), (ids[3], ids[9])]


def table(header, rows, separator=","):
    return "\n".join([header, *(separator.join(map(str, row)) for row in rows)]).lstrip("\n") + "\n"


def written(write):
    write(buffer := io.BytesIO())
    return buffer.getvalue()


def size(graph):
    return len(graph.nodes), sparse.triu(graph.adjacency + graph.adjacency.T, k=1).nnz


NAMED, NUMBERED = pairs(TREES), pairs(range(1, 13))
EDGES = table("source,target", NAMED)
GRID = nx.Graph(pairs((at // 4, at % 4) for at in range(12)))
WEIGHTED = nx.Graph([(u, v, {"weight": 2}) for u, v in NAMED])
ORDINARY = {
    "names with commas": table("source,target", pairs(f'"{tree}, TX"' for tree in TREES)),
    "accessions with bars": table("source,target", pairs(f"sp|P1{tree}|{tree}_X" for tree in TREES)),
    "hashtags": table("source,target", pairs(f"#{tree}" for tree in TREES)),
    "addresses": table("", pairs(f"10.0.0.{at}" for at in range(12)), " "),
    "long numbers": table("", pairs(range(10**18, 10**18 + 12))),
    "negative numbers": table("", pairs(range(-6, 6)), " "),
    "arrows": table("", NAMED, " -> "),
    "Russian": table("Источник;Цель", NUMBERED, ";"),
    "a title and a credit": f"Friendships, 2020\n\n{EDGES}\nSource: survey\n",
    "psql": table(" source | target\n--------+--------", NAMED, " | ") + "(15 rows)\n",
    "a database's key": table("id,person,contact,since", [(at, *pair, 2000) for at, pair in enumerate(NUMBERED, 1)]),
    "matches": table("date,home_team,away_team,home_score", [("2020-01-02", *pair, 1) for pair in NAMED]),
    "STRING": table("protein1 protein2 combined_score", [(*pair, 900) for pair in NAMED], " "),
    "pandas with its index": pd.DataFrame(NUMBERED).to_csv(),
    "filtered Parquet": written(pd.DataFrame(NUMBERED, columns=["a", "b"], index=[*range(14), 20]).to_parquet),
    "savetxt": written(lambda file: np.savetxt(file, NUMBERED)),
    "savez without a name": written(lambda file: np.savez(file, np.transpose(NUMBERED) - 1)),
    "a grid": written(lambda file: nx.write_edgelist(GRID, file)),
    "a grid without data": written(lambda file: nx.write_edgelist(GRID, file, data=False)),
    **{
        f"pandas {orient}": pd.DataFrame(NAMED, columns=["source", "target"]).to_json(orient=orient)
        for orient in ("records", "columns", "split", "index", "table", "values")
    },
    **{
        f"{header} with a loop": table(header, [*NUMBERED, (4, 4)])
        for header in ("student,nominee", "customer,referrer", "page,link", "kto,komu", "task,depends_on")
    },
    "arXiv numbers": table("", pairs(f"1001.{at:03}1" for at in range(12)), "\t"),
    "arXiv numbers with weights": table("a,b,weight", [(*pair, 2) for pair in pairs(np.arange(12) + 1001.25)]),
    "paths": table("source,target", pairs(f"src/{tree}" for tree in TREES)),
    "pairs as ids": table("source,target", pairs(f'"{at // 4},{at % 4}"' for at in range(12))),
    "a title before a gap": table("Survey of pupils, spring\n\npupil,pal,times", [(*pair, 2) for pair in NAMED]),
    "R's unnamed columns": table("V1,V2,V3", [(*pair, 2) for pair in NUMBERED]),
    "a printed dictionary": str(nx.to_dict_of_lists(nx.Graph(NUMBERED))),
    "Cytoscape.js as one list": json.dumps(
        [{"data": {"id": tree}} for tree in TREES] + [{"data": {"source": u, "target": v}} for u, v in NAMED]
    ),
    "telephone numbers": table("caller,callee", pairs(f"555 01{at:02}" for at in range(12))),
    "spaces in thousands": table("from\tto", pairs(f"1 0{at:02}" for at in range(12)), "\t"),
    "hosts with ports": table("", pairs(f"{tree}:80" for tree in TREES)),
    "a title of three cells": table("Friends,2020,draft", NAMED),
    "bicycle trips": table(
        "ride_id,started_at,ended_at,start_station_id,end_station_id",
        [(f"r{at}", "2020-01-02", "2020-01-02", *pair) for at, pair in enumerate(NUMBERED)],
    ),
    "three decimals between semicolons": table("from;to;weight", [(*pair, "1.250") for pair in NAMED], ";"),
    "two keys of one kind": table("asker_id,helper_id", NUMBERED),
}


@pytest.mark.parametrize("name", ORDINARY)
def test_an_ordinary_file_opens_without_a_question(name):
    result = imported(ORDINARY[name])
    assert (size(result.graph), result.questions) == ((12, 15), ())


@pytest.mark.parametrize("separator", " ,;\t|")
def test_networkx_attributes_after_any_separator(separator):
    assert read(written(lambda file: nx.write_edgelist(WEIGHTED, file, delimiter=separator))).adjacency.sum() == 60


@pytest.mark.parametrize("rows", ["1,1\n1,2\n2,1\n2,3\n3,2\n3,4\n", "1,2\n1,3\n2,1\n2,3\n3,2\n3,4\n"])
def test_unfamiliar_kinds_that_each_count_from_one_are_asked_about(rows):
    text = "plant,pollinator\n" + rows
    assert size(answered(asked(text), 0, text)) == (7, 6)


def test_two_keys_that_reach_the_same_number_are_one_kind_despite_loops():
    assert size(read(table("asker_id,helper_id", [*pairs(range(50)), (4, 4), (9, 9)]))) == (50, 53)


@pytest.mark.parametrize(
    "text",
    [
        "id,parent\n1,\n2,1.0\n3,1.0\n4,2.0\n5,2.0\n",
        "id,parent\n1,\n2,1.0\n3,1.0\n4,2.0\n5,2.0\n,2.0\n",
        *(f"employee,manager\n1,{gap}\n2,1\n3,1\n4,2\n5,2\n" for gap in ("NULL", "None", "\\N", "NA", "#N/D")),
    ],
)
def test_the_root_of_a_tree_has_no_parent(text):
    assert size(read(text)) == (5, 4)


@pytest.mark.parametrize("cell", ["b/c", "b & c", '"y,z"\nd,"x,y,z"'])
def test_other_ways_to_list_targets_are_asked_about(cell):
    text = f"from,to\na,{cell}\nb,c\nc,d\n"
    assert answered(asked(text), 0, text).adjacency[[0]].sum() == 2


def test_an_id_that_the_node_table_has_is_one_node():
    assert size(read("from,to\na,b|c\nb,c\n", "id,class\na,x\nb,x\nc,y\nb|c,y\n")) == (4, 2)


def test_a_json_list_gives_each_node_its_class():
    sources = [source("edges.csv", table("source,target", NUMBERED)), source("y.json", json.dumps(SOILS))]
    assert labels(import_files(sources).graph) == dict(zip(map(str, range(1, 13)), SOILS, strict=True))


def test_a_row_for_each_feature_is_refused_even_if_most_nodes_have_one():
    rows = [(tree, at % 5, 1) for at, tree in enumerate([*TREES, "ash"])]
    with pytest.raises(dv.GraphError, match="a row for each node and feature"):
        read(EDGES, table("node_id,feature_id,value", rows))


def test_ids_that_match_nothing_are_shown_from_the_first_column():
    assert (
        'column "account"'
        in asked(EDGES, table("account,name", [(f"x{tree}", tree.upper() * 2) for tree in TREES])).text
    )


def test_a_spreadsheet_writes_its_exponent_in_capitals():
    assert read("from;to\n199999;2E+05\n200000;200001\n").node_ids == ["199999", "200000", "200001"]
    assert read("from;to\n199999;2,00E+05\n200000;200001\n").node_ids == ["199999", "200000", "200001"]


@pytest.mark.parametrize(
    ("comment", "directed"),
    [
        ("Directed graph (each unordered pair of nodes is saved once)", True),
        ("A directed network of emails", True),
        ("DiGraph with 12 nodes and 15 edges", True),
        ("Graphe orienté", True),
        ("Graphe non orienté", False),
        ("gerichteter Graph", True),
        ("ungerichteter Graph", False),
        ("grafo no dirigido", False),
        ("un-directed graph", False),
        ("Directed graph converted to undirected", False),
    ],
)
def test_a_comment_on_direction(comment, directed):
    assert read(f"# {comment}\n{EDGES}").directed is directed


@pytest.mark.parametrize(
    ("column", "cells", "is_feature"),
    [
        ("hair_color", ["red", "black", "brown"], True),
        ("leaf shape", ["oval", "lobed", "needle"], True),
        ("color.background", ["red", "black", "brown"], False),
        ("node_color", ["red", "black", "brown"], False),
        ("group colour", ["#ff0000", "#00ff00", "#0000ff"], False),
    ],
)
def test_only_a_drawings_colour_is_style(column, cells, is_feature):
    graph = with_nodes(**{"class": SOILS, "age": AGES, column: cells * 4}).graph
    assert (column in graph.nodes.features) is is_feature


@pytest.mark.parametrize(
    ("lists", "count"),
    [
        ([[20 + at % 5, 30 + at % 4, 41 + at % 2] for at in range(12)], 11),
        ([[1574, 3773, 92], [92, 2672, 3773], [2478, 1574, 2672]] * 4, 5),
        ([[at % 3, at % 2, at % 4] for at in range(12)], 3),
        ([[0, 1], [1, 0]] * 6, 2),
        ([[age, 100 + age, 900 + age] for age in AGES], 3),
        ([[at / 2, 7, 9] for at in range(12)], 3),
    ],
)
def test_lists_of_one_length_are_sets_or_vectors(lists, count):
    features = json.dumps(dict(zip(TREES, lists, strict=True)))
    result = imported(EDGES, features)
    assert (len(result.graph.nodes.features), len(result.questions)) == (count, count != len(lists[0]))
    assert len(read(EDGES, features, feature_sets=False).nodes.features) == len(lists[0])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("source,target\n#¡REF!,#N/D\n#N/D,#¡REF!\n", "#¡REF!"),
        ("source;target\n#NOM?;#VALEUR!\n#SPILL!;#NOM?\n", "#NOM"),
        ("Error 404\nPage not found", "error message"),
        ('{"error": {"code": 403, "message": "no"}}', "error message"),
        ("*Node data\nID kind\na x\n*Tie data\nfrom to\na b\n", "VNA"),
        ("graph TD\n  A --> B\n", "Mermaid"),
        ("1 ann\n2 bo\n#\n1 2\n", "TGF"),
        ("t # 0\nv 0 1\nv 1 2\ne 0 1 1\n", "gSpan"),
        ("     [,1] [,2]\n[1,]    1    2\n", "printout of R"),
        ("410 Gone", "error message"),
        ("503 Service Unavailable, try later", "error message"),
        ("<title>Sign in</title>\n<div>a b</div>", "web page"),
    ],
)
def test_what_is_no_graph_is_refused(text, cause):
    with pytest.raises(dv.GraphError, match=cause):
        read(text)


def test_keywords_are_named_in_python_only():
    result = imported("source,target,weight\na,b,1\nb,a,2\n")
    assert "mirrored=True" in " ".join(result.graph.notes)
    assert "=" not in " ".join(result.notes)


@pytest.mark.parametrize("form", ["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%y", "%d-%b-%y", "%B %d, %Y", "%Y-%m-%dT%H:%M:%S"])
def test_dates_are_no_categories(form):
    dates = pd.to_datetime(["2023-03-01", "2023-05-14", "2024-10-30"] * 4).strftime(form).tolist()
    result = with_nodes(joined=dates, soil=SOILS, age=AGES, release=["1.2.0", "1.3.1", "2.0.0"] * 4)
    assert (result.graph.nodes.label, result.graph.nodes.features) == ("soil", ("age", "release"))
    assert 'Left out of the node features: "joined" (dates).' in result.notes


def test_a_last_column_of_yes_and_no_is_the_likeliest_class():
    plans, churned = ["basic", "plus", "pro"] * 4, ["Yes", "No"] * 6
    assert with_nodes(plan=plans, age=AGES, churned=churned).graph.nodes.label == "churned"
    assert with_nodes(group=plans, age=AGES, churned=churned).graph.nodes.label == "group"
    assert with_nodes(plan=plans, churned=churned, age=AGES).graph.nodes.label == "plan"


@pytest.mark.parametrize("word", ["not assigned", "(not set)", "undetermined", "n.d.", "k. A.", "[unknown]", "<null>"])
def test_more_words_for_no_label(word):
    assert with_nodes(label=["wet", "dry", word] * 4).graph.nodes.classes == ("dry", "wet")


def test_nodes_and_relationships_as_the_lines_of_one_json_file():
    nodes = [
        {"type": "node", "id": tree, "labels": [soil], "properties": {"name": tree.title()}}
        for tree, soil in zip(TREES, SOILS, strict=True)
    ]
    links = [{"type": "relationship", "id": "0", "start": {"id": u}, "end": {"id": v}} for u, v in NAMED]
    graph = read("\n".join(map(json.dumps, nodes + links)))
    assert (size(graph), graph.labels, graph.edges.label) == ((12, 15), SOILS, None)


def test_a_layer_before_the_ends_is_asked_about():
    text = table("", [(layer, *pair, 1) for layer in (1, 2) for pair in NUMBERED], " ")
    assert size(answered(asked(text), 0, text)) == (12, 15)
    assert size(read(table("", [(*pair, layer, 1) for layer in (1, 2) for pair in NUMBERED], " "))) == (12, 15)


@pytest.mark.parametrize("step", [1, -1])
def test_two_tables_side_by_side(step):
    sides = [
        pd.DataFrame(NAMED, columns=["from", "to"]),
        pd.DataFrame({"": []}),
        pd.DataFrame({"id": TREES, "class": SOILS}),
    ]
    graph = read(written(lambda file: pd.concat(sides[::step], axis=1).to_excel(file, index=False, startcol=1)))
    assert (size(graph), graph.labels, graph.edges.label) == ((12, 15), SOILS, None)


@pytest.mark.parametrize("form", ["${}.50", "{},5 %", "{} €"])
def test_amounts_with_a_unit_can_be_cut_into_ranges(form):
    graph = with_nodes({"label": "spend", "ranges": (20,)}, spend=[form.format(age) for age in AGES]).graph
    assert graph.nodes.class_codes.tolist() == [int(age > 20) for age in AGES]


def test_classes_of_plus_and_minus_one_in_an_array():
    edges, signs = np.array(NUMBERED) - 1, np.array([1, -1] * 6)
    assert dv.from_arrays(edges, y=signs).labels == ["1", "-1"] * 6
    assert read(table("", edges), written(lambda file: np.save(file, signs))).labels == ["1", "-1"] * 6


def test_networkx_states_the_direction_beside_cytoscapes_elements():
    assert read(json.dumps(nx.cytoscape_data(nx.DiGraph(NAMED)))).directed


def test_ids_in_parquet_are_trimmed():
    assert read(written(pd.DataFrame({"from": ["a ", "b"], "to": ["b", " a"]}).to_parquet)).node_ids == ["a", "b"]


def test_false_leaves_the_ends_to_the_import_and_ranges_may_be_a_numpy_number():
    graph = with_nodes({"source": False, "target": False, "label": "age", "ranges": np.int64(3)}, age=AGES).graph
    assert (size(graph), len(graph.nodes.classes)) == ((12, 12), 3)


def test_columns_that_are_taken_as_positions_are_named():
    G = nx.Graph(NAMED)
    nx.set_node_attributes(G, {tree: {"x": age, "y": age**2} for tree, age in zip(TREES, AGES, strict=True)})
    assert 'Took "x", "y" as where to draw' in " ".join(dv.from_networkx(G).notes)
    chosen = dv.from_networkx(G, features=("x", "y"))
    assert (chosen.nodes.features, chosen.notes) == (("x", "y"), ())
