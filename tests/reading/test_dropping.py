"""Files that are dropped one after another."""

import pytest

from dcnn_viz.reading.dropping import after_drop
from dcnn_viz.reading.importer import parse
from tests.reading.examples import ATOMS, BONDS, EDGES_CSV, GRAPHML, MOLECULES, NODES_CSV, WITH_CLASSES
from tests.reading.helpers import source

FILES = {
    "edges": source("e.csv", EDGES_CSV),
    "more-edges": source("e (1).csv", EDGES_CSV + "c,d,1\n"),
    "nodes": source("n.csv", NODES_CSV),
    "relabelled": source("n2.csv", NODES_CSV.replace("x", "z")),
    "ages": source("ages.csv", "id,age\na,1\nb,2\nc,3\n"),
    "other-edges": source("e.csv", "source,target\np,q\n"),
    "other-nodes": source("o.csv", "id,group\np,x\nq,x\n"),
    "graphml": source("g.graphml", GRAPHML),
    "numbered": source("one.txt", "0 1\n0 2\n1 2\n2 3\n"),
    "numbered-classes": source("two.txt", "0 0\n1 0\n2 0\n3 0\n"),
    "other-numbered": source("three.txt", "0 1\n0 2\n1 2\n2 3\n3 4\n"),
    "pasted-edges": source("pasted rows", EDGES_CSV),
    "pasted-nodes": source("pasted rows", NODES_CSV),
    "classes-in-order": source("four.txt", "x\nx\ny\ny\n"),
    "workbook": source("g.xlsx", WITH_CLASSES["g.xlsx"]),
    "zip": source("g.zip", WITH_CLASSES["g.zip"]),
    "bonds": source("bonds.csv", BONDS),
    "atoms": source("atoms.csv", ATOMS),
    "molecules": source("molecules.csv", MOLECULES),
}


@pytest.mark.parametrize(
    ("held", "dropped", "kept"),
    [
        ("", "edges", ""),
        ("edges", "nodes", "edges"),
        ("nodes", "edges", "nodes"),
        ("edges nodes", "more-edges", "nodes"),
        ("edges nodes", "relabelled", "edges"),
        ("edges nodes", "ages", "edges nodes"),
        ("edges nodes", "other-edges", ""),
        ("edges nodes", "other-nodes", "edges"),
        ("edges nodes", "workbook", ""),
        ("edges nodes ages", "zip", ""),
        ("nodes", "workbook", ""),
        ("workbook", "relabelled", "workbook"),
        ("edges nodes", "other-edges other-nodes", ""),
        ("edges nodes", "graphml", ""),
        ("edges", "other-nodes", "edges"),
        ("edges", "numbered", ""),
        ("classes-in-order", "numbered", "classes-in-order"),
        ("pasted-edges", "pasted-nodes", "pasted-edges"),
        ("pasted-nodes", "pasted-edges", "pasted-nodes"),
        ("graphml", "ages", "graphml"),
        ("numbered", "numbered-classes", "numbered"),
        ("numbered-classes", "numbered", "numbered-classes"),
        ("numbered numbered-classes", "other-numbered", ""),
        ("bonds atoms", "molecules", "bonds atoms"),
        ("bonds molecules", "atoms", "bonds molecules"),
    ],
)
def test_which_held_files_are_kept(held, dropped, kept):
    held, dropped, kept = ([FILES[name] for name in names.split()] for names in (held, dropped, kept))
    assert after_drop(parse(held) if held else None, dropped).sources == (*kept, *dropped)
