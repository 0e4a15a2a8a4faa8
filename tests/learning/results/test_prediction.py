import pickle
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import dcnn_viz as dv
from dcnn_viz.core import editing
from dcnn_viz.core.table import Table
from dcnn_viz.learning.findings.reasons import reasons
from dcnn_viz.learning.results.prediction import UnrelatedGraph
from dcnn_viz.learning.results.what_if import what_if
from dcnn_viz.paths import APP_ROOT
from tests.graphs import random_graph
from tests.learning.graphs import labelled, planted, read_anew, rings_and_paths, with_columns

GRAPH = random_graph(0, 60, 120)


@pytest.fixture(scope="module")
def free_run():
    return dv.train(GRAPH, structure=("degree",), epochs=5)


@pytest.fixture(scope="module")
def tied_run():
    return dv.train(planted(signal=1), structure=("spectral", "known-labels"))


def with_frame(frame, features):
    return read_anew(replace(GRAPH, nodes=replace(GRAPH.nodes, frame=frame, features=features)))


def test_its_own_graph_read_anew_gets_the_same_answers_and_only_its_test_part_is_scored(run):
    applied = run.apply(read_anew(run.graph))
    np.testing.assert_allclose(applied.probabilities, run.probabilities, atol=1e-6)
    table = applied.predictions
    assert table.columns.tolist() == ["predicted", "confidence", *(f"p_{name}" for name in run.classes)]
    assert table.predicted.equals(run.predictions.predicted)
    examples = np.arange(len(run.parts))
    assert reasons(applied.moved, examples).equals(reasons(run, examples))
    assert (applied.scored, applied.left_out) == (np.sum(run.parts == 2), np.isin(run.parts, (0, 1)).sum())
    assert applied.scores is run.scores is None or applied.scores.to_dict() == pytest.approx(run.scores.to_dict())


def test_columns_match_by_name_whatever_their_order_or_role(free_run):
    graph = with_frame(GRAPH.nodes.frame.iloc[:, ::-1].assign(extra=1.0), ("extra", "kind", "x"))
    np.testing.assert_allclose(free_run.apply(graph).probabilities, free_run.probabilities, atol=1e-6)


def test_the_runs_own_scaling_and_typical_values_are_used():
    run = dv.train(GRAPH, hops=0, structure=(), epochs=5)
    high = GRAPH.nodes.frame.query("x > 0.5 and kind == 'q'").index
    part = read_anew(editing.remove_nodes(GRAPH, GRAPH.nodes.frame.index.difference(high)))
    np.testing.assert_allclose(run.predict(part).confidence, run.predictions.confidence[high], atol=1e-6)
    gaps, typical = (with_columns(part, x=x) for x in (np.nan, GRAPH.nodes.frame.x.quantile(0.5, "lower")))
    assert run.predict(gaps).equals(run.predict(typical))


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (GRAPH.nodes.frame.drop(columns="x"), 'lacks 1 column .*"x"'),
        (GRAPH.nodes.frame.assign(x=pd.array(["high"] * 60, "str")), '"x" held numbers'),
    ],
)
def test_a_missing_or_changed_column_is_named(free_run, frame, message):
    with pytest.raises(dv.GraphError, match=message):
        free_run.predict(with_frame(frame, ("flag", "kind")))


def test_an_unseen_category_is_noted_and_counts_as_a_gap(free_run):
    unseen, gap = (editing.set_cells(GRAPH, "node", [0, 1], "kind", value) for value in ("r", None))
    table = free_run.predict(unseen)
    assert table.attrs["notes"] == ('"kind" holds "r" in 2 rows. The run never saw that, and takes it for a gap.',)
    assert table.equals(free_run.predict(gap))


def test_headings_and_categories_match_in_any_letter_case(free_run):
    frame = GRAPH.nodes.frame.assign(kind=GRAPH.nodes.frame.kind.str.upper()).rename(columns=str.upper)
    applied = free_run.apply(read_anew(replace(GRAPH, nodes=Table(frame=frame))))
    np.testing.assert_allclose(applied.probabilities, free_run.probabilities, atol=1e-6)
    assert applied.notes == () and applied.scores.equals(free_run.scores)


def test_an_empty_column_is_noted(free_run):
    [note] = free_run.apply(with_columns(GRAPH, x=np.nan)).notes
    assert note.startswith('No row has a value for "x"')


def test_categories_that_look_like_numbers_still_match():
    codes = np.resize([1, 2], 60)
    run = dv.train(with_columns(GRAPH, kind=pd.array(codes.astype(str), "str")), structure=(), epochs=5)
    np.testing.assert_allclose(run.apply(with_columns(GRAPH, kind=codes * 1.0)).probabilities, run.probabilities)


def test_an_unrelated_graph_is_scored_in_full_though_its_ids_are_the_same(free_run):
    other = editing.set_label(random_graph(1, 60, 120), "node", [0], "unheard of")
    applied = free_run.apply(other)
    assert (applied.scored, applied.left_out) == (60, 0)
    assert applied.scores["accuracy"] == np.mean(applied.predictions.predicted == other.labels)
    assert "unheard of" in applied.notes[0]


def test_the_same_people_with_new_edges_are_not_scored_again(free_run):
    assert free_run.apply(read_anew(replace(GRAPH, edges=random_graph(1, 60, 120).edges))).left_out == 40


@pytest.mark.parametrize("evidence", ["names", "a steady column"])
def test_next_months_data_on_the_same_people_is_not_scored_again(evidence):
    def month(seed):
        random, ids = np.random.default_rng(seed), [f"{7919 * row}@mail" for row in range(90)]
        born = 1950 + np.arange(90) % 40 if evidence == "a steady column" else random.integers(40, size=90)
        graph = labelled(random.integers(90, size=(200, 2)), list("ab") * 45, spent=random.random(90), born=born)
        nodes = replace(graph.nodes, frame=graph.nodes.frame.set_axis(ids))
        return replace(graph, nodes=nodes) if evidence == "names" else graph

    assert dv.train(month(1), structure=(), epochs=1).apply(month(2)).left_out == 60


def test_the_class_column_matches_by_name_and_in_any_letter_case(free_run):
    other = random_graph(1, 60, 120)
    frame, label = other.nodes.frame, other.nodes.label
    misread = replace(other.nodes, frame=frame.assign(**{label: frame[label].str.swapcase()}), label="kind")
    applied = free_run.apply(replace(other, nodes=misread))
    assert applied.scores.equals(free_run.apply(other).scores) and applied.notes == ()


def test_a_run_that_knew_no_directions_ignores_those_of_new_data():
    run = dv.train(planted(signal=1), structure=(), epochs=5)
    directed = replace(run.graph, edges=replace(run.graph.edges, directed=True))
    np.testing.assert_allclose(run.apply(directed).probabilities, run.probabilities, atol=1e-6)


def test_weights_that_only_one_graph_has_are_noted(free_run):
    unweighted = replace(GRAPH, edges=replace(GRAPH.edges, weight=None))
    assert "these are not weighted" in free_run.apply(unweighted).notes[0]
    assert "the run's were not" in dv.train(unweighted, structure=(), epochs=1).apply(GRAPH).notes[0]


def test_data_without_labels_has_no_scores_and_keeps_the_runs_task():
    run = dv.train(GRAPH, task="edge", structure=(), epochs=2)
    other = random_graph(1, 20, 30)
    applied = run.apply(
        replace(other, edges=replace(other.edges, frame=other.edges.frame.drop(columns=other.edges.label), label=None))
    )
    assert (len(applied.predictions), applied.scores) == (30, None)


def test_new_members_of_a_collection_are_classified():
    run = dv.train(rings_and_paths(60))
    assert run.apply(rings_and_paths(90)).scores["accuracy"] == 1
    with pytest.raises(dv.GraphError, match="collection"):
        run.predict(GRAPH)


def test_a_tied_run_serves_its_graph_grown_as_what_if_does(tied_run):
    grown = editing.remove_edges(tied_run.graph, np.arange(50))
    for new in range(200):
        grown = editing.add_edge(grown, f"new {new}", str(new % 150))
    expected = what_if(tied_run, grown).probabilities
    applied = tied_run.apply(read_anew(grown))
    np.testing.assert_array_equal(applied.probabilities, expected)
    assert applied.notes == ()


def test_new_nodes_that_a_tied_run_cannot_reach_are_noted(tied_run):
    [note] = tied_run.apply(editing.add_edge(tied_run.graph, "far", "away")).notes
    assert note.startswith("No path leads from the run's graph to 2 new nodes")


@pytest.mark.parametrize("edge_count", [0, 600, 9000])
def test_a_tied_run_refuses_another_graph_with_the_same_ids_and_a_retrain_can_travel(tied_run, edge_count):
    ends = np.random.default_rng(5).integers(150, size=(edge_count, 2))
    other = labelled(ends, [None] * 150, **{name: np.arange(150.0) for name in ("x0", "x1", "x2")})
    with pytest.raises(UnrelatedGraph, match=r"community axes and known labels.*structure=\(\)"):
        tied_run.predict(other)
    assert len(dv.train(tied_run.graph, **vars(tied_run.travelling_settings)).predict(other)) == 150


def test_a_run_without_features_travels_on_its_roles():
    assert dv.train(planted(), structure=("spectral",), epochs=1).travelling_settings.structure == (
        "degree",
        "triangles",
    )


def test_a_run_predicts_the_same_after_crossing_to_another_process(tied_run):
    assert pickle.loads(pickle.dumps(tied_run)).predict(tied_run.graph).equals(tied_run.predict(tied_run.graph))


def test_a_saved_run_predicts_without_tensorflow():
    code = (
        "import sys, dcnn_viz as dv; saved = dv.open_workspace(sys.argv[1]);"
        "print(len(saved.run.predict(saved.graph)), 'tensorflow' in sys.modules)"
    )
    command = [sys.executable, "-c", code, APP_ROOT / "tests/saving/format-1/workspace.dcnn"]
    assert subprocess.check_output(command, text=True).split() == ["35", "False"]
