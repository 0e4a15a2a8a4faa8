"""Bad input gets a GraphError that names the file and the cause."""

import gzip
import random

import pytest

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_CLASSES, MAX_COLUMNS, MAX_EDGES, MAX_NODES
from tests.reading.examples import (
    ATOMS,
    BONDS,
    EDGES_CSV,
    GML,
    GRAPHML,
    MOLECULES,
    NODES_CSV,
    TU_FILES,
    WITH_CLASSES,
    WITHOUT_CLASSES,
)
from tests.reading.helpers import read, source, zipped

MATRIX_MARKET = "%%MatrixMarket matrix coordinate real general\n3 3 2\n1 2 0.5\n2 3 1\n"

BAD = {
    "empty": (b"", "is empty"),
    "only comments": ("# nothing yet\n", "no rows"),
    "only a header": ("source,target\n", "no edges"),
    "one column": ("a\nb\nc\n", "only one column"),
    "no source": ("target,weight\na,1\nb,2\n", "other end"),
    "prose": ("This is my report on the network.\nIt has many nodes and edges.\nThanks for reading\n", "not a table"),
    "picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "a picture"),
    "web page": ("<!DOCTYPE html><html><body>404</body></html>", "a web page"),
    "graphviz": ("digraph G {\n a -> b;\n}", "Graphviz"),
    "long row": ("source,target\na,b\nLee, Ann,b\nb,c\n", "line 3 has more cells"),
    "very long row": ("source,target\na,b\n\nb,c\n1,2,3,4,5,6\nc,d\n", "line 5 has more cells"),
    "open quote": ('source,target\na,b\nb,"c\nc,d\n', "line 3: a quotation mark"),
    "cut GraphML": (GRAPHML[:-30], "cut short.*line"),
    "cut GML": (GML[:-10], "cut short"),
    "cut gzip": (gzip.compress(EDGES_CSV.encode())[:-10], "cut short"),
    "cut workbook": (WITH_CLASSES["g.xlsx"][:-200], "cut short"),
    "cut Parquet": (WITHOUT_CLASSES["g.parquet"][:-20], "cut short"),
    "cut Matrix Market": (MATRIX_MARKET[:-6], "cut short"),
    "other JSON": ('{"name": "my-package", "version": 3}', "holds no graph"),
    "entities": ('<?xml version="1.0"?><!DOCTYPE g [<!ENTITY a "aa">]><graphml>&a;</graphml>', "entities"),
    "deep XML": ("<graphml>" + "<a>" * 5000, "nesting"),
    "deep JSON": ("[" * 200_000, "nested too deeply"),
    "deep GML": ("graph [ " + "a [ " * 5000, "nested too deeply"),
    "Pajek vertex": ("*Vertices 2\n*Edges\n1 3\n", "line 3: vertex 3"),
    "many vertices": (f"*Vertices {MAX_NODES + 1}\n", "limit"),
    "huge matrix": ("%%MatrixMarket matrix coordinate pattern general\n9999999999 9999999999 1\n1 1\n", "limit"),
    "many columns": ("a," * MAX_COLUMNS + "a\n", "limit"),
}


@pytest.mark.parametrize("case", BAD)
def test_the_message_names_the_file_and_the_cause(case):
    content, cause = BAD[case]
    with pytest.raises(GraphError, match=rf"upload\.dat.*({cause})"):
        read(content, name="upload.dat")


def test_two_edge_lists_are_not_mixed():
    with pytest.raises(GraphError, match=r"Both .* hold edges"):
        read(EDGES_CSV, EDGES_CSV)


def test_too_many_edges_or_classes():
    with pytest.raises(GraphError, match="edges, and the limit"):
        read("1,2\n" * (MAX_EDGES + 1))
    with pytest.raises(GraphError, match=f"limit is {MAX_CLASSES} classes"):
        read(EDGES_CSV, "id,class\na,x\nb,x\nc,x\n" + "".join(f"n{at},c{at}\n" for at in range(MAX_CLASSES)))


PIECES = [bytes([byte]) for byte in b",;\t \n\"'#%-.0129e[]{}<>/*:\0\xff"] + [b"NA", b"1e999", b"id", b"null", b""]
TARGETS = {name: [content] for name, content in (WITH_CLASSES | WITHOUT_CLASSES).items()} | {
    "pair.csv": [EDGES_CSV, NODES_CSV],
    "features.csv": ["0 1\n1 2\n", 'age;x;split;label\n1,5;"[1, 2]";train;0\n2;"[3, 4]";test;1\n3;"[5, 6]";val;1\n'],
    "collection.csv": [BONDS, ATOMS, MOLECULES],
    "g.mtx": [MATRIX_MARKET],
    "g.sif": ["a pp b c\nb pd c\nd\n"],
    "out.g": ["% bip positive\n1 1 2\n1 2 1\n"],
    "tu.zip": [TU_FILES],
}


def mutated(content, chance: random.Random) -> bytes:
    if isinstance(content, dict):
        name = chance.choice(list(content))
        return zipped(content | {name: mutated(content[name], chance)})
    data = source("", content).data
    for _ in range(chance.randint(1, 4)):
        start = chance.randint(0, len(data))
        stop = start + chance.choice([0, 0, 1, 1, 1, 3, 10, len(data)])
        data = data[:start] + chance.choice([*PIECES, data[start:stop] * 2]) + data[stop:]
    return data


@pytest.mark.parametrize("name", TARGETS)
def test_a_mutated_file_gives_a_sound_graph_or_a_graph_error(name, rounds=25, seed=0):
    chance = random.Random(f"{name} {seed}")
    for _ in range(rounds):
        contents = list(TARGETS[name])
        which = chance.randrange(len(contents))
        contents[which] = mutated(contents[which], chance)
        try:
            graph = read(*contents, name=name)
        except GraphError:
            continue
        assert len(set(graph.node_ids)) == len(graph.labels) == graph.adjacency.shape[0]
        assert ((graph.adjacency.data > 0) & (graph.adjacency.data < float("inf"))).all()
        assert all(table.encoded.values.shape[0] == len(table) for table in graph.tables)
