import numpy as np
import pytest

import dcnn_viz as dv
from tests.learning.graphs import labelled


@pytest.mark.parametrize(("classes", "stripes"), [(3, 3), (20, 1)])
def test_only_a_few_classes_are_stacked_and_the_bars_are_their_mean_either_way(classes, stripes):
    codes = np.arange(120) % classes
    run = dv.train(labelled([(row, row + 1) for row in range(119)], codes.astype(str), x=codes), structure=(), epochs=3)
    traces = dv.plot.importance(run, by="hop").data
    assert len(traces) == stripes
    assert np.sum([trace.x for trace in traces], axis=0) == pytest.approx(run.importance.by_hop.mean(axis=1).tolist())


def test_a_mark_tells_which_way_a_feature_speaks():
    codes = np.arange(120) % 2
    run = dv.train(labelled([(0, 1)], codes.astype(str), up=codes, down=1 - codes), structure=())
    assert set(dv.plot.importance(run, for_class="1").layout.yaxis.ticktext) == {"▲ up", "▼ down"}
    assert set(dv.plot.importance(run, for_class="0").layout.yaxis.ticktext) == {"▼ up", "▲ down"}
