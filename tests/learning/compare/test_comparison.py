import numpy as np
import pandas as pd
import pytest

import dcnn_viz as dv
from dcnn_viz.core.settings import Settings
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.compare.comparison import comparing
from dcnn_viz.learning.compare.size import comparing_bytes
from dcnn_viz.learning.compare.tally import Comparison
from dcnn_viz.learning.progress import Progress, finish
from tests.graphs import random_graph
from tests.learning.graphs import labelled, planted, rings_and_paths

QUICK = ["majority", "features only", "label propagation", "crf"]


def test_on_cora_the_graph_helps():
    table = dv.compare(dv.sample("cora"), seeds=1)
    means = table["mean"]
    assert table.index.tolist() == [*QUICK, "boosted trees", "gcn", "dcnn"]
    assert table.columns.tolist() == ["mean", "std", "macro_f1", "auc"]
    assert means[["label propagation", "crf", "gcn", "dcnn"]].min() > means["features only"] + 0.08
    assert means["boosted trees"] > 0.6
    assert means["majority"] == pytest.approx(818 / 2708, abs=0.002)
    assert table["auc"].isna().all()
    assert table.attrs["verdict"].startswith("The graph helps: by macro-F1")


def test_the_graph_helps_with_a_rare_class_though_accuracy_hardly_moves():
    random, count = np.random.default_rng(0), 3000
    is_rare = np.arange(count) % 20 == 0
    sources = np.repeat(np.arange(count), random.poisson(np.where(is_rare, 7, 3)))
    ends = np.column_stack([sources, random.integers(count, size=len(sources))])
    graph = labelled(ends, np.where(is_rare, "fraud", "fair"), x=random.normal(0.6 * is_rare))
    table = dv.compare(graph, seeds=2)
    assert table["mean"].max() < table.loc["majority", "mean"] + 0.01
    assert table.loc["dcnn", "auc"] > table.loc["features only", "auc"] + 0.1
    assert table.attrs["verdict"].startswith("The graph helps: by AUC")


def crossed_features():
    """The class is no linear function of the features, and the edges are random."""
    random = np.random.default_rng(0)
    x, y = random.normal(size=(2, 450))
    return labelled(random.integers(450, size=(1500, 2)), np.where(x * y > 0, "same", "differ"), x=x, y=y)


@pytest.mark.parametrize(
    "graph",
    [planted(450, inside=0, signal=2.5), planted(450, inside=0), crossed_features()],
    ids=["good features", "no features", "crossed features"],
)
def test_random_edges_do_not_help(graph):
    assert dv.compare(graph, seeds=2).attrs["verdict"].startswith("The graph does not help")


def test_the_dcnn_scores_what_train_gives_and_the_winner_shares_its_split():
    graph = planted(90)
    comparison = finish(comparing(graph, Settings(seed=7, epochs=20), 2))
    for seed in (8, 7):
        run = dv.train(graph, seed=seed, epochs=20)
        pd.testing.assert_series_equal(comparison.scores["dcnn"].loc[seed], run.scores, check_names=False)
    assert comparison.predictions.split.equals(run.predictions.split)
    right = comparison.predictions.query("split == 'test'").eval("predicted == label")
    assert right.mean() == comparison.scores[comparison.winner].loc[7, "accuracy"]
    assert comparison.scores["features only"].equals(comparison.scores["majority"])
    assert "no features of their own" in " ".join(comparison.remarks)


def test_a_given_split_holds_for_every_seed():
    split = dict(enumerate(["train"] * 15 + ["validation"] * 15 + ["test"] * 20))
    table = dv.compare(planted(signal=1), seeds=2, split=split)
    assert (table.loc[QUICK, "std"] == 0).all()
    np.testing.assert_allclose(table["mean"] * 40, (table["mean"] * 40).round())
    assert "15 train, 15 validation and 20 test" in table.attrs["remarks"]
    assert "leaves out 100 labels" in table.attrs["remarks"]


def test_the_quick_rows_come_first_and_never_change():
    updates = []
    last = finish(comparing(planted(90, signal=1), Settings(), 1), updates.append)
    first, second, *_ = (update for update in updates if isinstance(update, Comparison))
    assert (first.pending, second.pending, last.pending) == (("boosted trees", "gcn"), ("gcn",), ())
    pd.testing.assert_frame_equal(first.table, last.table.loc[[*QUICK, "dcnn"]])
    assert (first.is_final, last.is_final) == (False, True)
    steps = [update for update in updates if isinstance(update, Progress)]
    assert [step.done for step in steps] == sorted(step.done for step in steps)
    assert 0.5 < steps[-1].done / steps[-1].total < 1


def test_a_method_that_would_not_fit_is_left_out_and_named():
    task = Task(planted(90, signal=1), Settings())
    comparison = finish(comparing(task.graph, task.settings, 1, most_bytes=0))
    assert comparison.table.index.tolist() == [*QUICK[:3], "dcnn"]
    assert comparison.verdict[-1].endswith("memory on this host: the CRF, boosted trees and the GCN.")
    assert comparing_bytes(task, 0) <= comparing_bytes(task)


@pytest.mark.parametrize(
    ("graph", "task", "between"),
    [(rings_and_paths(), "graph", []), (random_graph(0, 30, 90), "edge", ["label propagation"])],
)
def test_other_tasks_get_the_baselines_that_apply(graph, task, between):
    table = dv.compare(graph, seeds=1, task=task, epochs=5)
    assert table.index.tolist() == ["majority", "features only", *between, "boosted trees", "gcn", "dcnn"]
    assert "linked" not in table.attrs["remarks"]


@pytest.mark.parametrize(
    ("graph", "options", "words"),
    [
        (random_graph(0), {}, "needs a test part"),
        (planted(), {"split": {0: "train", 1: "train", 3: "test", 6: "test"}}, "two classes in the test part"),
        (planted(), {"seeds": 0}, "seeds must be"),
        (planted(), {"sede": 1}, "sede"),
    ],
)
def test_what_cannot_be_compared_gets_a_plain_message(graph, options, words):
    with pytest.raises(dv.GraphError, match=words):
        dv.compare(graph, **options)
