"""Each factual claim of a lesson, computed on the page that its step sets up."""

import numpy as np
import pytest

import dcnn_viz as dv
from dcnn_viz.core.arithmetic import heaviest_walks
from dcnn_viz.learning.progress import finish
from dcnn_viz.learning.train.pipeline import training
from dcnn_viz.ui.lessons.lessons import LESSONS, step_workspace


class Step:
    def __init__(self, lesson, number):
        self.workspace = step_workspace(lesson, number - 1)
        self.graph, self.text = self.workspace.graph, LESSONS[lesson]["steps"][number - 1]["text"]
        self.diffusion = dv.Diffusion.of(self.graph, self.workspace.settings)
        self.A, self.P = self.graph.adjacency.toarray(), self.diffusion.P.toarray()
        self.labels = np.array(self.graph.labels)
        self.alike = self.labels[:, None] == self.labels

    def says(self, words):
        """So that a change of wording cannot leave the claim unchecked."""
        assert words in self.text

    def K(self, node):
        return self.diffusion.kernel(node)

    def train(self, **changes):
        return dv.train(self.graph, **vars(self.workspace.settings) | changes)


def test_first_steps():
    step = Step("first-steps", 1)
    step.says("Node 1 has three neighbours")
    assert sorted(step.A[1]) == [0, 0, 1, 1, 1]
    step = Step("first-steps", 2)
    step.says("gives ½ to quiet node 4 and only ¼ to busy node 3")
    assert (step.P[1, 4], step.P[1, 3]) == (1 / 2, 1 / 4)
    np.testing.assert_allclose(step.P, step.A / (step.A.sum(axis=1) + 1))
    step = Step("first-steps", 3)
    step.says("Three walks of two hops")
    assert (step.A @ step.A)[1, 1] == 3
    step = Step("first-steps", 4)
    step.says("own x0 is 0, but after one hop it has gathered 6.4167")
    assert step.diffusion.feature("x0")[:2, 1] == pytest.approx([0, 6.4167], abs=5e-5)
    step = Step("first-steps", 5)
    step.says("3 × 2 = 6 weights")
    run = step.train()
    assert (run.Wc.shape, run.score("train")) == ((3, 2), (5, 5))
    why = run.explain("1", "0")
    assert np.sum(np.tanh(run.Wc * why.scaled) * run.Wd[..., 0]) + run.bias[0] == pytest.approx(why.score, abs=1e-5)


def test_row_sums():
    step = Step("row-sums", 1)
    step.says("sums to 1")
    np.testing.assert_allclose(step.P.sum(axis=1), 1)
    assert step.A[2].sum() == 1
    for number, words, bounds in ((2, "0.25 and 1.08", [0.25, 1.08]), (4, "0.85 and 1.14", [0.85, 1.14])):
        step = Step("row-sums", number)
        step.says(words)
        assert np.sort(step.P.sum(axis=1))[[0, -1]].round(2).tolist() == bounds
    np.testing.assert_allclose(step.P, step.P.T)
    step = Step("row-sums", 3)
    step.says("After 10 hops node 1 has under 5% left")
    assert (step.P.sum(axis=0) < 1).all()
    assert (np.diff(step.K("1").sum(axis=1))[1:] < 0).all()
    assert step.K("1")[10].sum() < 0.05


def test_blur():
    step = Step("blur", 1)
    step.says("more than 80%")
    assert step.K("0")[2, step.alike[0]].sum() > 0.8
    assert step.labels[0] != step.labels[33]
    step = Step("blur", 2)
    step.says("less than 0.01")
    assert abs(step.K("0") - step.K("33"))[20].max() < 0.01
    step = Step("blur", 3)
    step.says("more than a hundredfold")
    spread = step.diffusion.feature(step.workspace.view.feature).std(axis=1)
    assert spread[0] > 100 * spread[20]


def test_oscillation():
    step = Step("oscillation", 1)
    assert not step.A[step.alike].any()
    np.testing.assert_allclose(step.K("0")[:, step.alike[0]].sum(axis=1), [1, 0] * 4 + [1])
    step = Step("oscillation", 2)
    step.says("⅛ each")
    np.testing.assert_allclose(step.K("0")[20], step.alike[0] / 8, atol=1e-4)
    step = Step("oscillation", 3)
    step.says("half of the weight stays put")
    np.testing.assert_allclose(np.diag(step.P), 0.5)
    step.says("1/16")
    np.testing.assert_allclose(step.K("0")[20], 1 / 16, rtol=0.05)


def test_bottleneck():
    step = Step("bottleneck", 1)
    step.says("under a 2% chance")
    assert np.argwhere(np.triu(step.A) * ~step.alike).tolist() == [[7, 8]]
    assert step.K("0")[2, step.alike[0]].all()
    assert step.K("0")[2, ~step.alike[0]].sum() < 0.02
    step = Step("bottleneck", 2)
    step.says("under 25%")
    assert step.alike[0].mean() == 0.5
    assert step.K("0")[20, ~step.alike[0]].sum() < 0.25
    step = Step("bottleneck", 3)
    step.says("Exactly one walk")
    assert [walk.nodes for walk in heaviest_walks(step.diffusion.P, 0, 15, 3, 5)] == [(0, 7, 8, 15)]


def test_opposites():
    step = Step("opposites", 1)
    step.says("more than 90%")
    assert step.A[~step.alike].sum() > 0.9 * step.A.sum()
    assert np.mean((step.P * step.alike).sum(axis=1) < 0.5) > 0.95
    step = Step("opposites", 2)
    step.says("more than 80%")
    assert (step.P @ step.P * step.alike).sum(axis=1).mean() > 0.8
    step = Step("opposites", 3)
    step.says("more than 85%")
    run = step.train()
    assert run.test_accuracy > 0.85
    Step("opposites", 4).says("one sign at hop 1 and the opposite sign at hop 2")
    _, one_hop, two_hops = run.Wc * run.Wd[..., 0]
    assert (one_hop * two_hops < 0).all()
    means = dv.compare(step.graph, seeds=3)["mean"]
    Step("opposites", 5).says("so it fails")
    assert means["label propagation"] <= means["majority"] + 0.05
    Step("opposites", 5).says("both score far higher")
    assert min(means["dcnn"], means["crf"]) > means["features only"] + 0.15


def test_structure():
    step = Step("structure", 1)
    step.says("four classes and no features")
    classes = np.unique(step.labels)
    assert (len(classes), step.graph.nodes.features) == (4, ())
    degrees = [step.A[step.labels == name].sum(axis=1).mean() for name in classes]
    assert max(degrees) < 1.25 * min(degrees)
    step = Step("structure", 2)
    for feature in (step.workspace.view.feature, "community axis 3"):
        values = step.diffusion.feature(feature)[0]
        gaps = abs(values[:, None] - values)
        assert max(gaps[step.A > 0].mean(), gaps[step.alike].mean()) < 0.5 * gaps.mean()
    step = Step("structure", 3)
    step.says("more than 85%")
    step.says("under 60%")
    assert step.train().test_accuracy > 0.85
    assert step.train(structure=("degree",)).test_accuracy < 0.6


def test_words():
    step = Step("words", 1)
    step.says("never says “genetic”, but five of its six neighbours do, so one hop gives it ⅚")
    paper, PX = step.graph.row_of("116553"), step.diffusion.feature("genetic")
    assert sorted(PX[0, step.A[paper] > 0]) == [0, 1, 1, 1, 1, 1]
    assert PX[:, paper] == pytest.approx([0, 5 / 6])
    step = Step("words", 2)
    step.says("Under 75% of the papers on genetic algorithms say it. After two hops over 95%")
    step.says("twenty times")
    PX, on_it = step.diffusion.feature("genetic"), step.labels == "genetic"
    assert np.mean(PX[0, on_it] > 0) < 0.75 < 0.95 < np.mean(PX[2, on_it] > 0)
    assert 20 < PX[2, on_it].mean() / PX[2, ~on_it].mean() < 30
    assert "neural" in step.diffusion.feature_names
    step = Step("words", 3)
    step.says("one cloud parts into seven subjects, and more than 80%")
    run = finish(training(step.graph, step.workspace.settings))
    assert (len(run.classes), run.test_accuracy > 0.8) == (7, True)
    first, last = (epoch.places.astype(float).std() for epoch in (run.history[0], run.history[-1]))
    assert first < last / 2
    Step("words", 4).says("owes more to its neighbours than to its own words")
    why = run.explain("116553")
    assert why.for_class == step.labels[paper] == "genetic"
    assert why.by_node.drop("116553").sum() > why.by_node["116553"]
    assert "genetic" in why.by_feature.nlargest(3)
