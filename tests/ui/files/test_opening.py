import io
import threading
import zipfile
from dataclasses import replace

import numpy as np
import pytest

import dcnn_viz as dv
from dcnn_viz.core import editing
from dcnn_viz.core.limits import MEGABYTE
from dcnn_viz.core.settings import Settings
from dcnn_viz.reading.sources import Source
from dcnn_viz.saving.graph_tables import graph_zip
from dcnn_viz.saving.graphml import graphml
from dcnn_viz.saving.workspace import Workspace
from dcnn_viz.ui.files import attempts, gestures, opening
from dcnn_viz.ui.files.attempts import collect_reading, draft_of
from dcnn_viz.ui.files.opening import open_files, read_aside, remove_file, replace_file
from dcnn_viz.ui.state.address import session_from_url
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.worker.budget import BUDGET
from tests.ui.sessions import through_the_browser


def file(name, *lines, encoding="utf-8"):
    return Source(name, "\n".join([*lines, ""]).encode(encoding))


EDGES = file("edges.csv", "source,target,year,km", *(f"n{i},n{(i + 1) % 40},{2000 + i % 3},{i + 1}" for i in range(40)))
NODES = file(
    "nodes.csv",
    "id,name,nick,class,pay",
    *(f"n{i},Name {i},Nick {i},{'ab'[i // 20]},{1000.5 + 37 * i}" for i in range(40)),
)


def zipped(name, *sources):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for source in sources:
            archive.writestr(source.name, source.data)
    return Source(name, buffer.getvalue())


def opened(*sources):
    session = session_from_url({})
    open_files(session, sources)
    return session


def in_use(session):
    upload = session.now.origin.upload
    return {source.name: holds for source, holds in zip(upload.sources, upload.holds, strict=True)}


def table(session, name):
    return next(gestures.table_key(each) for each in gestures.shown_import(session).previews if each.name == name)


def answer(session, label):
    (question,) = gestures.shown_import(session).questions
    gestures.answer(session, question.text, [each.label for each in question.answers].index(label))


@pytest.fixture
def worked_on():
    """Two files, with a setting, an edit and a run."""
    session = opened(EDGES, NODES)
    session.set(hops=3)
    session.edit(editing.remove_nodes(session.graph, ["n7"]))
    session.change(run=dv.train(session.graph, hops=3, epochs=2))
    return session


def test_a_zip_with_both_tables_is_read_alone():
    session = opened(EDGES, NODES)
    kinds = file("people.csv", "id,label,age", *(f"n{i},{'xy'[i % 2]},{i % 7}" for i in range(40)))
    open_files(session, [zipped("both.zip", EDGES, kinds)])
    assert in_use(session) == {"both.zip": "edges and nodes"}
    assert (session.graph.nodes.classes, session.graph.nodes.features) == (("x", "y"), ("age",))


def test_a_node_table_that_does_not_match_changes_nothing_and_can_be_opened_alone(worked_on):
    before = worked_on.now
    open_files(worked_on, [file("nodes.csv", "id,class", "x,a", "y,b", "z,a")])
    assert worked_on.now is before
    assert "Use the same ids in both files" in worked_on.notice.text
    worked_on.notice.buttons["Open it without the earlier files"]()
    assert worked_on.graph.node_ids == ["x", "y", "z"]


def test_the_weight_and_direction_outlive_a_node_table():
    session = opened(EDGES)
    gestures.set_role(session, table(session, "edges.csv"), "year", "weight")
    gestures.choose(session, table(session, "edges.csv"), "directed", True)
    open_files(session, [NODES])
    assert in_use(session) == {"edges.csv": "edges", "nodes.csv": "nodes"}
    assert (session.graph.edges.weight, session.graph.directed) == ("year", True)


@pytest.mark.parametrize("is_restored", [False, True])
def test_another_display_name_keeps_the_run_the_settings_and_the_edits(worked_on, is_restored):
    session = worked_on
    if is_restored:
        session.show(through_the_browser(session.now))
        assert session.now.origin.upload.imported is None
        opening.look_at_files(session, session.now.origin.upload)
    run = session.run
    gestures.set_role(session, table(session, "nodes.csv"), "nick", "name")
    assert session.graph.nodes.display_names[0] == "Nick 0"
    assert "n7" not in session.graph.node_ids
    assert (session.settings.hops, session.run, session.notice) == (3, run, None)
    np.testing.assert_allclose(Scene(session).run.probabilities, run.probabilities, atol=1e-6)
    session.undo()
    assert session.graph.nodes.display_names[0] == "Name 0"


def test_a_file_can_be_removed_and_what_went_with_it_is_named(worked_on):
    session = worked_on
    session.edit(editing.set_cells(session.graph, "node", [1], "pay", 5))
    remove_file(session, session.now.origin.upload, 1)
    assert in_use(session) == {"edges.csv": "edges"}
    assert session.graph.nodes.classes == () and "n7" not in session.graph.node_ids
    assert session.notice.text.startswith("Could not keep") and "pay" in session.notice.text
    assert session.run is not None and Scene(session).run is None
    remove_file(session, session.now.origin.upload, 0)
    assert len(session.graph.nodes) == 0
    session.undo()
    assert in_use(session) == {"edges.csv": "edges"}


def test_a_replacement_takes_over_the_choices_that_still_apply():
    session = opened(EDGES, NODES)
    gestures.set_role(session, table(session, "edges.csv"), "year", "weight")
    gestures.choose(session, table(session, "edges.csv"), "directed", True)
    replace_file(session, session.now.origin.upload, 0, [file("march.csv", "source,target", "n0,n5", "n5,n9")])
    assert in_use(session) == {"march.csv": "edges", "nodes.csv": "nodes"}
    assert (session.graph.edge_count, session.graph.directed, session.graph.edges.weight) == (2, True, None)
    assert '"year"' in session.notice.text


def test_another_graph_under_the_same_file_name_is_other_work():
    session = opened(EDGES)
    token = session.now.origin.token
    open_files(session, [EDGES._replace(data=EDGES.data + b"n0,n9,2000,1\n")])
    assert (session.now.origin.token, session.graph.edge_count) == (token, 41)
    open_files(session, [file("edges.csv", "source,target", "x,y")])
    assert session.now.origin.token != token


def test_exported_tables_give_the_same_run():
    run = dv.train(dv.sample("karate"), hops=3, normalization="lazy-walk", seed=4, epochs=5)
    session = opened(Source("graph.zip", graph_zip(run.graph, run, Settings())))
    assert (session.settings.hops, session.settings.normalization, session.settings.seed) == (3, "lazy-walk", 4)
    again = dv.train(session.graph, **vars(session.settings))
    np.testing.assert_allclose(again.probabilities, run.probabilities, atol=1e-5)


def test_a_question_that_stops_the_import_says_what_each_answer_gives():
    session = session_from_url({"sample": "karate"})
    open_files(session, [file("ratings.csv", "user_id,movie_id", "1,1", "1,2", "2,1", "3,3", "4,2")])
    draft = draft_of(session)
    assert session.now.sample == "karate"
    assert [outcome.split(",")[0] for outcome in draft.outcomes] == ["7 nodes", "4 nodes"]
    assert draft.previews[0].cells("movie_id", 3) == ["1", "2", "1"]
    answer(session, "Two kinds of node")
    assert len(session.graph.nodes) == 7 and draft_of(session) is None


def test_amounts_as_the_class_can_be_cut_at_a_typed_value():
    session = opened(EDGES, NODES)
    gestures.set_role(session, table(session, "nodes.csv"), "pay", "class")
    (question,) = gestures.shown_import(session).questions
    with pytest.raises(dv.GraphError, match="not a clear number"):
        gestures.cut(session, question.text, "much")
    gestures.cut(session, question.text, "1100,5")
    assert sorted(np.bincount(session.graph.nodes.class_codes)) == [3, 37]
    before = session.now
    gestures.answer(session, question.text, 1)  # a late click on a question that has gone
    assert session.now is before


def test_an_encoding_belongs_to_one_file():
    edges = file("edges.csv", "source,target", "Аня,Боря", "Боря,Вера", encoding="cp1251")
    session = opened(edges)
    gestures.choose(session, table(session, "edges.csv"), "encoding", "cp1251")
    open_files(session, [file("nodes.csv", "id,class", "Аня,да", "Боря,нет", "Вера,да")])
    assert dict(zip(session.graph.node_ids, session.graph.labels, strict=True))["Боря"] == "нет"


def test_a_file_in_no_usual_encoding_offers_those_that_fit_with_its_words():
    session = opened(file("edges.csv", "source,target", "東京、港,大阪", "大阪,京都", encoding="shift_jis"))
    (button,) = [action for label, action in session.notice.buttons.items() if label.startswith('Japanese: "東京')]
    button()
    assert session.graph.node_ids == ["東京、港", "大阪", "京都"]


def test_columns_that_match_a_search_change_together():
    names = [f"{kind}{number}x" for kind in ("gene", "probe") for number in range(300)]
    rows = (",".join([f"n{i}", "ab"[i % 2], *[f"{i}.5"] * 600]) for i in range(40))
    session = opened(EDGES, file("nodes.csv", ",".join(["id", "class", *names]), *rows))
    gestures.search(session, table(session, "nodes.csv"), "PROBE")
    gestures.set_all(session, table(session, "nodes.csv"), "unused")
    assert session.graph.nodes.features == tuple(names[:300])
    gestures.set_all(session, table(session, "nodes.csv"), "feature")
    assert session.graph.nodes.features == tuple(names)


def test_files_read_aside_leave_the_graph_alone():
    session, taken = session_from_url({}), []
    read_aside(session, [EDGES], (), {"directed": True, "weight": "gone"}, lambda _, graph, files: taken.append(graph))
    assert (taken[0].directed, len(taken[0].nodes)) == (True, 40)
    assert session.now.sample is not None


@pytest.fixture
def slowly(monkeypatch):
    """Readings wait for the event that it returns."""
    go, interpret = threading.Event(), attempts.interpret
    monkeypatch.setattr(attempts, "SHOWN_AFTER", 0)
    monkeypatch.setattr(attempts, "interpret", lambda *given, **more: go.wait() and interpret(*given, **more))
    yield go
    go.set()


def test_a_cancelled_reading_changes_nothing(slowly):
    session = opened(EDGES)
    assert session.orders.busy
    session.orders.cancel_reading()
    slowly.set()
    collect_reading(session)
    assert session.now.sample is not None and not session.orders.busy


def test_a_second_drop_does_not_lose_one_that_is_still_being_read(slowly):
    session = opened(EDGES)
    open_files(session, [NODES])
    slowly.set()
    while session.orders.reading:
        session.orders.reading.wait()
        collect_reading(session)
    assert in_use(session) == {"edges.csv": "edges", "nodes.csv": "nodes"}


def test_what_would_not_fit_in_memory_is_refused_before_it_is_unpacked(monkeypatch):
    saved = Workspace(dv.sample("karate")).to_bytes()
    buffer = io.BytesIO(saved)
    with zipfile.ZipFile(buffer, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("nodes/more.npy", bytes(20 * MEGABYTE))
    monkeypatch.setattr(BUDGET, "room", lambda: 40 * MEGABYTE)
    session = opened(Source("large.dcnn", buffer.getvalue()))
    assert session.notice.text.startswith('Reading "large.dcnn" needs about')
    open_files(session, [Source("small.dcnn", saved)])
    assert len(session.graph.nodes) == 34


def customers(name, changed=0, columns=slice(None)):
    """The first `changed` have another label."""
    rows = [["id", "Churned", "Region", "Age", "Refund"]]
    rows += [
        [f"n{i}", ["no", "yes"][(i >= 20) != (i < changed)], "NES"[i % 3], f"{i}.5", f"{i % 7}"] for i in range(40)
    ]
    return file(name, *(",".join(row[columns]) for row in rows))


@pytest.fixture(params=["workspace", "exported tables", "GraphML"])
def handed_on(request):
    """A graph whose roles were chosen, and a session that has it without its first files."""
    choices = {"label": "Churned", "features": ("Region", "Age"), "weight": "year"}
    graph = opened(EDGES, customers("jan.csv").choosing(**choices)).graph
    files = {
        "workspace": Source("work.dcnn", Workspace(graph).to_bytes()),
        "exported tables": Source("graph.zip", graph_zip(graph, None, Settings())),
        "GraphML": Source("graph.graphml", graphml(graph, None)),
    }
    return graph, opened(files[request.param])


@pytest.mark.parametrize("columns", [slice(None), slice(2)])
def test_newer_labels_replace_the_class_and_never_become_a_feature(handed_on, columns):
    graph, session = handed_on
    open_files(session, [customers("feb.csv", 3, columns)])
    assert (session.graph.nodes.label, set(session.graph.nodes.features)) == ("Churned", {"Region", "Age"})
    assert session.graph.labels == ["yes"] * 3 + graph.labels[3:]


def test_the_same_node_table_again_gives_the_same_graph_and_run(handed_on):
    graph, session = handed_on
    title = session.graph.title
    open_files(session, [customers("jan.csv")])
    assert session.graph.title == title
    np.testing.assert_allclose(*(dv.train(each, epochs=2).probabilities for each in (graph, session.graph)), atol=1e-6)


def test_a_graph_without_files_is_listed_under_its_own_name_beside_a_node_table():
    session = opened(Source("work.dcnn", Workspace(replace(opened(EDGES).graph, title="My graph")).to_bytes()))
    open_files(session, [NODES])
    assert session.graph.title == "My graph"
    assert list(in_use(session)) == ["My graph [nodes from the page]", "My graph [edges from the page]", "nodes.csv"]
