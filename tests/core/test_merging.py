from contextlib import suppress
from dataclasses import replace
from io import BytesIO

import numpy as np
import pandas as pd
import pytest

import dcnn_viz as dv
from dcnn_viz.core import editing
from dcnn_viz.core.merging import with_edits
from tests.graphs import random_graph, with_words


def read_again(graph):
    """The same content, with rows that have never been seen."""
    names = [name for name in editing.TABLE_OF_TASK.values() if getattr(graph, name) is not None]
    return replace(graph, **{name: replace(getattr(graph, name), identities=np.empty(0)) for name in names})


def randomly_edited(graph, seed):
    random = np.random.default_rng(seed)

    def node():
        return str(random.choice(graph.node_ids))

    def edge():
        return int(random.integers(len(graph.edges)))

    edits = [
        lambda: editing.add_node(graph, f"new {random.integers(5)}", beside=node()),
        lambda: editing.remove_nodes(graph, [node()]),
        lambda: editing.rename_node(graph, node(), f"renamed {random.integers(5)}"),
        lambda: editing.add_edge(graph, node(), node()),
        lambda: editing.reconnect_edge(graph, edge(), node(), node()),
        lambda: editing.remove_edges(graph, [edge()]),
        lambda: editing.set_weights(graph, [edge()], [random.integers(9)]),
        lambda: editing.set_directed(graph, not graph.directed),
        lambda: editing.set_label(graph, "node", [graph.row_of(node())], random.choice(["a", "z", None])),
        lambda: editing.set_cells(graph, "node", [graph.row_of(node())], graph.nodes.features[-1], random.integers(3)),
        lambda: editing.add_feature(graph, "mine"),
        lambda: editing.remove_feature(graph, graph.nodes.features[0]) if graph.nodes.features[1:] else graph,
        lambda: editing.move_node(graph, node(), random.normal(size=2)),
    ]
    for choice in random.integers(len(edits), size=8):
        with suppress(dv.GraphError):
            graph = edits[choice]()
    return graph


@pytest.mark.parametrize("seed", range(60))
def test_the_same_files_give_the_edited_graph_back(seed):
    before = with_words(random_graph(seed, 14, 30, weighted=seed % 2)) if seed % 10 else dv.sample("mutag")
    edited = randomly_edited(before, seed)
    _, merged, lost, _ = with_edits(before, edited, read_again(before))
    assert lost == ()
    for mine, theirs in zip(merged.tables, edited.tables, strict=True):
        np.testing.assert_array_equal(mine.identities, theirs.identities)
        cells = [each.cells().sort_index(axis=1) for each in (mine, theirs)]
        pd.testing.assert_frame_equal(*cells, check_dtype=False, check_index_type=False, check_column_type=False)
        assert (mine.label, set(mine.features)) == (theirs.label, set(theirs.features))
    assert (merged.adjacency != edited.adjacency).nnz == 0
    np.testing.assert_array_equal(merged.positions, edited.positions)
    np.testing.assert_array_equal(merged.membership, edited.membership)


def graph_of(edges, choices=None, **nodes):
    rows = "source,target\n" + "".join(f"{source},{target}\n" for source, target in edges.split())
    table = BytesIO(pd.DataFrame(nodes).to_csv(index=False).encode()) if nodes else None
    return dv.read_graph(BytesIO(rows.encode()), nodes=table, **choices or {})


def pairs(graph):
    return {"".join(sorted(graph.node_ids[end] for end in ends)) for ends in graph.edges.ends}


def test_edits_meet_a_new_node_table_and_new_edges():
    before = graph_of("ab bc cd")
    edited = editing.add_edge(editing.add_edge(editing.remove_edges(before, [0]), "d", "e"), "a", "c")
    edited = editing.set_label(edited, "node", [edited.row_of("a")], "painted")
    fresh = graph_of("ab bc cd ca bd", id=list("edcba"), label=["red", "red", "blue", "blue", "red"])
    _, merged, lost, _ = with_edits(before, edited, fresh)
    assert (pairs(merged), len(merged.edges), lost) == ({"bc", "cd", "ac", "bd", "de"}, 5, ())
    labels = dict(zip(merged.node_ids, merged.labels, strict=True))
    assert labels == {"a": "painted", "b": "blue", "c": "blue", "d": "red", "e": "red"}


def test_edits_that_no_longer_apply_are_named():
    before = graph_of("ab bc cd", id=list("abcd"), age=[1.5, 2, 3, 4])
    edited = editing.rename_node(editing.add_edge(before, "a", "d"), "b", "x")
    edited = editing.set_cells(edited, "node", [0], "age", 9)
    _, merged, lost, _ = with_edits(before, edited, graph_of("ab bc cx"))
    assert pairs(merged) == {"ab", "bc", "cx"}
    assert lost == (
        'the new ids "x"',
        "1 edge that you added or moved, for lack of their nodes",
        'your changes to "age"',
    )


def test_without_edits_the_new_reading_stands():
    before = random_graph(0)
    unedited, merged, *_ = with_edits(before, before, read_again(before))
    assert merged is unedited
    assert merged.nodes.rows_in(before.nodes).tolist() == list(range(9))


def staff(label):
    columns = {"club": list("ppqq"), "team": list("xxxy"), "pay": [10, 20, 30, 40]}
    return graph_of("ab bc cd", {"label": label}, id=list("abcd"), **columns)


@pytest.mark.parametrize("column", ["team", "pay"])
def test_what_was_filled_in_for_a_drawn_node_is_no_label(column):
    before = staff("club")
    drawn = editing.add_node(before, "e")
    there = with_edits(before, drawn, staff(column))
    back = with_edits(there.unedited, there.graph, staff("club"))
    assert (there.graph.labels[-1], there.lost, back.lost) == (None, (), ())
    assert back.graph.nodes.frame.loc["e", ["team", "pay"]].tolist() == ["x", 20]


def test_what_was_typed_for_a_drawn_node_is_its_label_or_is_named_as_lost():
    before = staff("club")
    edited = editing.set_cells(editing.add_node(before, "e"), "node", [4], "team", "y")
    edited = editing.set_cells(edited, "node", [4], "pay", 99)
    assert with_edits(before, edited, staff("team")).graph.labels[-1] == "y"
    assert with_edits(before, edited, staff("pay")).lost == ('your changes to "pay"',)


def test_paint_overrules_a_node_table_and_outlasts_it():
    before = graph_of("ab bc cd")
    joined = with_edits(before, editing.set_label(before, "node", [0, 1], "mine"), staff("club"))
    assert (joined.graph.labels, joined.overruled) == (["mine", "mine", "q", "q"], 2)
    assert with_edits(joined.unedited, joined.graph, staff("club")).overruled == 0
    alone = with_edits(joined.unedited, joined.graph, graph_of("ab bc cd"))
    assert (alone.graph.labels, alone.lost) == (["mine", "mine", None, None], ())


def test_a_removed_table_leaves_no_empty_class():
    before = staff("club")
    alone = with_edits(before, editing.add_node(before, "e"), graph_of("ab bc cd"))
    assert (alone.graph.nodes.label, alone.lost) == (None, ())


def test_a_node_table_joins_a_renamed_node_by_its_new_id():
    before = graph_of("ab bc")
    step = with_edits(before, editing.rename_node(before, "a", "z"), before)
    for _ in range(2):
        step = with_edits(step.unedited, step.graph, graph_of("ab bc", id=list("zbc"), club=list("pqq")))
        assert dict(zip(step.graph.node_ids, step.graph.labels, strict=True)) == {"z": "p", "b": "q", "c": "q"}
        assert (pairs(step.graph), step.lost) == ({"bz", "bc"}, ())
    alone = with_edits(step.unedited, step.graph, graph_of("ab bc"))
    assert (pairs(alone.graph), alone.graph.nodes.label, alone.lost) == ({"bz", "bc"}, None, ())


def test_a_node_table_with_both_ids_has_two_nodes():
    before = graph_of("ab bc")
    merged = with_edits(
        before, editing.rename_node(before, "a", "z"), graph_of("ab bc", id=list("zabc"), club=list("ppqq"))
    )
    assert (len(merged.graph.nodes), merged.lost) == (4, ('the new ids "z"',))
