"""Small graphs for tests, and a check that two graphs are the same."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from dcnn_viz.core.features.columns import Features
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.table import Edges, Table

AWKWARD_NAMES = ["<b>x</b>", "![a](http://127.0.0.1:9/a.png)", "$x$", "=1+1", "007", "NA", ":smile:", 'a,"b"', "'@x"]


def random_graph(seed, nodes=9, edges=14, directed=False, weighted=True, ids=None):
    """With self-loops, repeated rows and, often, isolated nodes."""
    random = np.random.default_rng(seed)
    index = pd.Index(ids or [f"n{row}" for row in range(nodes)], dtype="str")
    count = len(index)
    columns = {
        "x": random.normal(size=count).round(3),
        "flag": random.integers(0, 2, count),
        "kind": pd.array(random.choice(["p", "q"], count), "str"),
        "group": pd.array(np.resize(["a", "b", "c"], count), "str"),
    }
    edge_columns = {
        "strength": random.uniform(0.1, 3, edges).round(2),
        "hours": random.normal(size=edges).round(2),
        "sign": pd.array(np.resize(["plus", "minus"], edges), "str"),
    }
    return Graph(
        nodes=Table(frame=pd.DataFrame(columns, index), label="group", features=("x", "flag", "kind")),
        edges=Edges(
            frame=pd.DataFrame(edge_columns),
            ends=random.integers(0, count, (edges, 2)),
            node_count=count,
            directed=directed,
            weight="strength" if weighted else None,
            label="sign",
            features=("hours",),
        ),
    )


def with_words(graph, count=40):
    """With sparse node features too."""
    names = tuple(f"word {number}" for number in range(count))
    values = sparse.random_array((len(graph.nodes), count), density=0.05, format="csr", rng=0)
    nodes = replace(graph.nodes, sparse=Features(names, values), features=(*graph.nodes.features, *names))
    return replace(graph, nodes=nodes)


def assert_same_graph(one, other):
    for mine, theirs in zip(one.tables, other.tables, strict=True):
        pd.testing.assert_frame_equal(mine.cells(), theirs.cells(), check_names=False, check_column_type=False)
        for role in ("label", "features", "name", "split", "other_splits", "weight", "directed"):
            assert getattr(mine, role, None) == getattr(theirs, role, None)
    np.testing.assert_array_equal(one.edges.ends, other.edges.ends)
    assert (one.adjacency != other.adjacency).nnz == 0
    np.testing.assert_array_equal(one.membership, other.membership)
    np.testing.assert_array_equal(one.positions, other.positions)
