from dataclasses import replace

import numpy as np
import pytest

import dcnn_viz as dv
from dcnn_viz.core import editing
from dcnn_viz.saving.view import Cell
from dcnn_viz.saving.workspace import Workspace
from dcnn_viz.ui.state.address import session_from_url
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.tabs.edit.entries import as_number, with_changes
from dcnn_viz.ui.tabs.edit.flips import flip_tags
from dcnn_viz.ui.tabs.edit.gestures import edit, gesture_handlers
from dcnn_viz.ui.tabs.edit.grids import grid_of, repeats_remark
from tests.graphs import random_graph, with_words


def enter(session, kind, **changes):
    """Returns the refusals."""
    scene, nothing = Scene(session), {"edited_rows": {}, "added_rows": [], "deleted_rows": []}
    graph, refusals = with_changes(scene.picture.pinned(), grid_of(scene, kind), nothing | changes)
    edit(session, lambda _: graph)
    return refusals


def on(graph):
    session = session_from_url({})
    session.load(Workspace(graph))
    return session


def edges(*pairs):
    return [{"source": source, "target": target} for source, target in pairs]


def open_member(session):
    return session.graph.membership[Scene(session).node_row]


def test_the_tables_edit_the_graph():
    session = session_from_url({})
    enter(session, "edge", edited_rows={0: {"weight": "3"}}, added_rows=[{"source": "4", "target": "z", "weight": "2"}])
    enter(session, "node", edited_rows={5: {"label": "1", "column 0": "8"}, 0: {"id": "first"}}, deleted_rows=[2])
    graph = session.graph
    assert graph.node_ids == ["first", "1", "3", "4", "z"]
    assert (graph.adjacency[0, 1], graph.adjacency[4, 3], graph.edge_count) == (3, 2, 5)
    assert (graph.labels[4], graph.nodes.frame.loc["z", "x0"]) == ("1", 8)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *[("1,5", 1.5), ("1e3", 1000), ("2,5E-1", 0.25), ("−3", -3), (",5", 0.5), ("0,125", 0.125), ("1.500", 1.5)],
        *[("1,234.5", 1234.5), ("1.234,5", 1234.5), ("1 234,5", 1234.5), ("1,234,567", 1234567)],
    ],
)
def test_numbers_are_read_as_people_type_them(text, number):
    assert float(as_number(text)) == number


@pytest.mark.parametrize(("text", "reason"), [("1,500", "could mean 1.500 or 1500"), ("1,2,3", 'not "1,2,3"')])
def test_what_is_no_clear_number_is_refused_with_a_reason(text, reason):
    session = session_from_url({})
    (refusal,) = enter(session, "node", edited_rows={0: {"column 0": text}, 1: {"column 0": "1,5"}})
    assert reason in refusal
    assert session.graph.nodes.frame["x0"].tolist()[:2] == [dv.sample("worked-example").nodes.frame["x0"].iloc[0], 1.5]


def test_a_duplicate_leaves_the_rest_of_a_pasted_block():
    session = session_from_url({"sample": "path"})
    count = session.graph.edge_count
    (refusal,) = enter(session, "edge", added_rows=edges("02", "10", "03"))
    assert "linked already" in refusal
    assert session.graph.edge_count == len(session.graph.edges) == count + 2


def test_an_edges_end_cannot_make_a_duplicate_but_a_block_can_shift_and_a_deleted_edge_return():
    session = session_from_url({"sample": "path"})
    ends = session.graph.edges.ends.tolist()
    assert "linked already" in enter(session, "edge", edited_rows={0: {"source": "2"}})[0]
    assert session.graph.edges.ends.tolist() == ends
    assert not enter(session, "edge", edited_rows=dict(enumerate(edges("12", "05"))))
    assert not enter(session, "edge", deleted_rows=[0], added_rows=edges("21"))
    assert session.graph.edges.ends.tolist() == [[0, 5], *ends[2:], [2, 1]]


@pytest.mark.parametrize("sample", ["karate", "grid", "mutag"])
def test_nodes_added_in_the_tables_land_inside_the_picture_and_apart(sample):
    session = session_from_url({"sample": sample})
    before = Scene(session).picture.positions
    enter(session, "node", added_rows=[{"id": name} for name in "abc"])
    enter(session, "edge", added_rows=edges("de", "ef"))
    after = Scene(session).picture.positions
    assert len(np.unique(after, axis=0)) == len(before) + 6
    assert ((after >= before.min(axis=0)) & (after <= before.max(axis=0))).all()


def test_a_collections_open_graph_stays_open_through_added_rows_and_undo():
    session = session_from_url({"sample": "mutag"})
    Scene(session).open_member(3)
    sizes = np.bincount(session.graph.membership)
    enter(session, "node", added_rows=[{"id": "a"}])
    enter(session, "edge", added_rows=edges("bc", ("C1", "C5")))
    gesture_handlers(session)["add"]("d", [0, 0])
    assert (np.bincount(session.graph.membership) - sizes).tolist() == [0, 0, 0, 4] + [0] * (len(sizes) - 4)
    for step in [session.undo] * 3 + [session.redo] * 3 + [session.undo]:
        step()
        assert open_member(session) == 3
    gesture_handlers(session)["remove"](Scene(session).row_id)
    assert open_member(session) == 3


def test_the_table_of_edges_shows_the_plots_names_and_an_id_where_one_is_shared():
    graph = random_graph(0, nodes=3, edges=0)
    frame = graph.nodes.frame.assign(called=["Ada", "Bo", "Bo"])
    session = on(replace(graph, nodes=replace(graph.nodes, frame=frame, name="called")))
    assert not enter(session, "edge", added_rows=edges(("Ada", "Bo (n2)"), ("n1", "n0")))
    shown = grid_of(Scene(session), "edge").frame[["source", "target"]]
    assert shown.to_numpy().tolist() == [["Ada", "Bo (n2)"], ["Bo (n1)", "Ada"]]
    assert list(grid_of(Scene(session), "node").titles.values())[:2] == ["id", "called"]


def test_the_selection_and_the_open_cell_follow_a_rename_and_its_undo():
    session = session_from_url({})
    session.look(node="1", cell=Cell("K", 2, "1", "4"))
    enter(session, "node", edited_rows={1: {"id": "one"}, 4: {"id": "1"}})
    assert (session.view.node, session.view.cell) == ("one", Cell("K", 2, "one", "1"))
    session.undo()
    assert (session.view.node, session.view.cell) == ("1", Cell("K", 2, "1", "4"))


def test_the_selected_edge_outlives_a_change_of_direction():
    session = session_from_url({"sample": "relations"})
    row = len(session.graph.nodes) + 17
    session.select(Scene(session).task.row_ids[row])
    edit(session, lambda graph: editing.set_directed(graph, not graph.directed))
    assert Scene(session).row == row


def test_a_sparse_column_can_be_chosen_and_edited():
    session = on(with_words(random_graph(0)))
    session.look(feature="word 31")
    assert grid_of(Scene(session), "node").titles["column 0"] == "word 31"
    enter(session, "node", edited_rows={2: {"column 0": "2,5"}}, added_rows=[{"id": "new", "column 0": "4"}])
    assert session.graph.nodes.column("word 31").iloc[[2, -1]].tolist() == [2.5, 4]


def test_rows_that_are_no_edges_of_their_own_are_explained():
    assert repeats_remark(dv.sample("cora")).startswith("5,429 rows make 5,278 edges: the other 151 repeat")
    assert repeats_remark(dv.sample("karate")) == ""


def test_a_renamed_node_keeps_its_flip_and_a_new_one_inherits_no_prediction():
    session = session_from_url({"sample": "karate"})
    session.change(run=dv.train(session.graph))
    gestures = gesture_handlers(session)
    gestures["unlink"]("11", "0")
    for officer in ("33", "32", "29"):
        gestures["link"]("11", officer)
    assert Scene(session).what_if.flips.loc["11", "after"] == "Officer"
    enter(session, "node", edited_rows={11: {"id": "renamed"}})
    assert flip_tags(Scene(session))[11] == "was Mr. Hi"
    gestures["remove"]("33")
    gestures["add"]("33", [0, 0])
    assert Scene(session).what_if.rows[-1] == -1
    assert 33 not in flip_tags(Scene(session))


def test_an_id_of_another_graph_of_the_collection_is_refused():
    session = session_from_url({"sample": "mutag"})
    Scene(session).open_member(3)
    ends = session.graph.edges.ends
    refusals = enter(session, "edge", edited_rows=dict(enumerate(edges("19"))), added_rows=edges(("C3", "2")))
    assert [each.partition(",")[0] for each in refusals] == [f'The open graph has no node "{id}"' for id in "12"]
    np.testing.assert_array_equal(session.graph.edges.ends, ends)


def test_a_new_class_of_graphs_recolours_neither_graphs_nor_edges():
    def colours(task):
        session.set(task=task)
        return Scene(session).colours

    session = session_from_url({"sample": "mutag"})
    edges_before, graphs_before = colours("edge"), colours("graph")
    assert not enter(session, "graph", edited_rows={3: {"label": "maybe"}})
    assert graphs_before.items() < colours("graph").items()
    assert edges_before == colours("edge")
