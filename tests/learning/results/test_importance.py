from dataclasses import replace

import numpy as np
import pytest

import dcnn_viz as dv
from dcnn_viz.learning.findings.topics import by_topic
from tests.learning.graphs import labelled


def with_one_telling_feature(hop, nodes=900):
    """The class is the sign of x7 after `hop` hops. The other 29 features are noise, and one is nearly constant."""
    random = np.random.default_rng(hop)
    ends = random.integers(nodes, size=(2 * nodes, 2))
    columns = {f"x{number}": random.normal(size=nodes) for number in range(29)} | {
        "mostly": random.random(nodes) < 0.97
    }
    heard = dv.Diffusion(labelled(ends, [None] * nodes, **columns)).feature("x7")[hop]
    return labelled(ends, np.where(heard > np.quantile(heard, 0.7), "yes", "no"), **columns)


@pytest.mark.parametrize("hop", [0, 1, 2])
def test_a_planted_feature_is_found_first_and_at_its_hop(hop):
    importance = dv.train(with_one_telling_feature(hop), seed=100).importance
    assert importance.by_feature.index[0] == "x7"
    assert importance.by_feature.idxmax().tolist() == ["x7", "x7"]
    assert importance.by_hop.idxmax().tolist() == [hop, hop]
    assert importance.direction.loc["x7"].to_dict() == {"no": -1, "yes": 1}


def test_it_splits_the_variance_of_the_explanations_own_shares(run):
    for name in run.classes[:2]:
        explanations = [run.explain(example, name) for example in run.task.example_ids]
        scores = np.array([why.score for why in explanations])
        for by in ("by_feature", "by_hop"):
            shares = np.array([getattr(why, by) for why in explanations])
            expected = (scores - scores.mean()) @ shares / len(scores) / scores.var()
            found = getattr(run.importance, by)[name][getattr(explanations[0], by).index]
            np.testing.assert_allclose(found, expected, atol=1e-3)
            assert found.sum() == pytest.approx(1)


def test_a_score_that_never_varies_has_no_driver(run):
    silent = replace(run, weights=run.weights._replace(Wc=np.zeros_like(run.Wc)))
    assert not silent.importance.by_feature.to_numpy().any()


def test_the_chart_shows_the_table(cora_run):
    table, name = by_topic(cora_run.importance.by_feature), cora_run.classes[2]
    [bars] = dv.plot.importance(cora_run, for_class=name).data
    names = [label.lstrip("▲▼ ") for label in bars.customdata]
    assert dict(zip(names, bars.x, strict=True)) == table[name].nlargest(len(bars.x)).to_dict()
    stacked = dv.plot.importance(cora_run, by="hop").data
    np.testing.assert_allclose(np.sum([bars.x for bars in stacked], axis=0), cora_run.importance.by_hop.mean(axis=1))
    with pytest.raises(dv.GraphError, match='"feature" or "hop"'):
        dv.plot.importance(cora_run, by="node")
