import numpy as np
import pandas as pd

import dcnn_viz as dv
from dcnn_viz.core.settings import Settings
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.compare.sweep import sweeping, sweeping_bytes
from dcnn_viz.learning.progress import finish
from dcnn_viz.learning.train.size import training_bytes
from tests.learning.graphs import labelled, planted, with_columns

WALK = ["random-walk"]


def test_auto_chooses_the_hops_that_the_sweep_recommends():
    graph, settings = planted(signal=0.7), {"seed": 2, "epochs": 10, "structure": ()}
    sweep = finish(sweeping(graph, Settings(**settings), normalizations=[*WALK, "symmetric"]))
    assert sweep.best_hops > 0
    best = sweep.table.set_index(["normalization", "hops"])["mean"]
    assert best[sweep.best_normalization, sweep.best_hops] == best.max()
    run = dv.train(graph, "auto", normalization="symmetric", **settings)
    assert run.settings.hops == sweep.hops_for("symmetric")


def test_a_given_split_holds():
    graph, settings = planted(signal=0.7), {"epochs": 10}
    split = dict(enumerate(["train"] * 30 + ["validation"] * 45 + ["test"] * 30))
    table = finish(sweeping(graph, Settings(**settings), split, WALK)).table
    run = dv.train(graph, 1, split=split, **settings)
    [best] = (epoch for epoch in run.history if epoch.number == run.best_epoch)
    assert table.set_index("hops").loc[1, "mean"] == best.validation_measure
    others_changed = with_columns(graph, **{"class": graph.nodes.frame["class"].mask(np.arange(150) >= 75, "a")})
    pd.testing.assert_frame_equal(finish(sweeping(others_changed, Settings(**settings), split, WALK)).table, table)


def test_it_sees_that_hops_find_a_rare_class():
    random, count = np.random.default_rng(0), 1500
    x, partner = random.normal(size=count), np.arange(count) ^ 1
    is_rare = x[partner] + 2 * random.normal(size=count) > 3.7
    graph = labelled(np.arange(count).reshape(-1, 2), np.where(is_rare, "rare", "common"), x=x)
    sweep = finish(sweeping(graph, Settings(structure=()), normalizations=WALK))
    by_hops = sweep.table.set_index("hops")["mean"]
    assert sweep.measure_name == "AUC"
    assert by_hops[1] > by_hops[0] + 0.15


def test_hops_that_would_not_fit_are_left_out():
    task = Task(planted(signal=1), Settings(epochs=2))
    room = training_bytes(task, 4)
    sweep = finish(sweeping(task.graph, task.settings, normalizations=WALK, most_bytes=room))
    assert (sweep.table["hops"].tolist(), sweep.left_out) == ([0, 1, 2, 3, 4], [6])
    assert sweeping_bytes(task, room) == room
