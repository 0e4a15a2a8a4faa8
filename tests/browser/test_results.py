"""The Train and Explain tabs: the result, the threshold, the network picture, the ranked list and what drives a run."""

import csv
import io
import re

import numpy as np
import pytest
from playwright.sync_api import expect

import dcnn_viz as dv
from dcnn_viz.core.editing import set_label
from dcnn_viz.learning.findings.gist import gist
from dcnn_viz.learning.findings.ranking import ranked_table
from dcnn_viz.learning.findings.topics import by_topic
from dcnn_viz.saving.view import View
from dcnn_viz.saving.workspace import Workspace
from tests.graphs import AWKWARD_NAMES, random_graph
from tests.learning.graphs import planted


@pytest.fixture(scope="module")
def run():
    """One class in three is the one to find, and some nodes have no label."""
    graph = planted(300, inside=0.5, signal=1)
    graph = set_label(graph, "node", np.flatnonzero(graph.nodes.class_codes > 0), "common")
    graph = set_label(graph, "node", np.flatnonzero(graph.nodes.class_codes == 0), "rare")
    return dv.train(set_label(graph, "node", np.arange(20), None))


@pytest.fixture
def opened(visit, tmp_path):
    def open_run(run, tab, **options):
        path = tmp_path / "run.dcnn"
        path.write_bytes(Workspace(run.graph, run.settings, View(tab=tab, node=run.graph.node_ids[5]), run).to_bytes())
        visitor = visit()
        visitor.upload(path)
        visitor.page.locator(".dv-net-class").first.wait_for()
        return visitor

    return open_run


def metric(visitor, name):
    return visitor.page.get_by_test_id("stMetric").filter(has_text=name).get_by_test_id("stMetricValue")


def exported_predictions(visitor):
    visitor.page.get_by_role("button", name="Export").click()
    rows = list(csv.DictReader(io.StringIO(visitor.download("Predictions").decode("utf-8-sig"))))
    expect(visitor.page.get_by_role("button", name=re.compile("Predictions$"))).to_have_count(1)
    visitor.page.keyboard.press("Escape")
    return rows


def test_the_result_comes_first_with_what_is_needed_to_judge_it(opened, run):
    visitor = opened(run, "train")
    expect(metric(visitor, "Test accuracy")).to_have_text(f"{run.test_accuracy:.1%}")
    expect(metric(visitor, "AUC")).to_have_text(f"{run.scores.auc:.3f}")
    expect(metric(visitor, "Recall")).to_have_text(f"{run.scores.recall:.1%}")
    visitor.sees("95% interval: {:.1%} to {:.1%}".format(*run.interval))
    visitor.sees(f'Always guessing "common" gets {run.commonest[1]:.1%}')
    visitor.sees(
        "dealt by seed 0: {train} train, {validation} validation and {test} test".format(**run.split.value_counts())
    )
    visitor.sees("Validation chose")
    assert metric(visitor, "Test accuracy").bounding_box()["y"] < visitor.page.locator(".dv-net").bounding_box()["y"]


def test_a_run_that_only_guesses_says_so_before_its_score(opened, run):
    visitor = opened(run.with_threshold(1), "train")
    warning = visitor.text("no better than guessing")
    expect(warning).to_contain_text('never predicts "rare"')
    assert warning.bounding_box()["y"] < metric(visitor, "Test accuracy").bounding_box()["y"]


def test_the_threshold_moves_on_its_curve_without_retraining(opened, run):
    visitor = opened(run, "train")
    curve = visitor.page.get_by_role("slider", name="Threshold")
    size = curve.bounding_box()
    curve.click(position={"x": size["width"] - 2, "y": size["height"] * 0.6})
    visitor.button("Let validation choose").wait_for()
    moved = run.with_threshold(float(curve.get_attribute("aria-valuenow")))
    assert moved.scores.recall > run.scores.recall
    expect(metric(visitor, "Recall")).to_have_text(f"{moved.scores.recall:.1%}")
    assert [row["dcnn_predicted"] for row in exported_predictions(visitor)] == moved.predictions.predicted.tolist()
    expect(visitor.page.get_by_text("stale")).to_have_count(0)

    visitor.press("Let validation choose")
    expect(metric(visitor, "Recall")).to_have_text(f"{run.scores.recall:.1%}")
    curve.press("ArrowLeft")
    visitor.button("Let validation choose").wait_for()
    assert float(curve.get_attribute("aria-valuenow")) > run.threshold


def test_the_threshold_speaks_of_the_rare_class_when_that_is_the_first(opened, run):
    graph = set_label(run.graph, "node", np.flatnonzero(run.predictions.label == "rare"), "afew")
    visitor = opened(dv.train(graph, threshold=0.8), "train")
    visitor.sees('Predict "afew" above a probability of 20.0%.')
    visitor.sees('"afew" is predicted above a probability of 20.0%.')
    curve = visitor.page.get_by_role("slider", name="Threshold")
    curve.press("ArrowLeft")
    expect(visitor.page.get_by_text("a probability of 20.0%")).to_have_count(0)
    assert 0.2 < float(curve.get_attribute("aria-valuenow")) < 0.5


def test_each_set_of_bars_adds_up_to_the_score_less_the_bias(opened, run):
    visitor, why = opened(run, "explain"), run.explain("5")
    expect(tables := visitor.page.locator(".dv-shares table")).to_have_count(3)
    for table in tables.all():
        shares = [float(each.replace("−", "-")) for each in table.locator("td:last-child").all_text_contents()]
        assert sum(shares) == pytest.approx(why.score - why.baseline, abs=0.04)


def test_the_picture_shows_the_real_numbers_by_pointer_and_keyboard(opened, run):
    visitor, why = opened(run, "explain"), run.explain("5")
    page, feature = visitor.page, why.by_feature.abs().argmax()
    expect(page.locator(".st-key-gist")).to_have_text(str(gist(run, why)))
    expect(page.locator(".dv-net-class").first).to_contain_text(f"{why.probabilities.max():.1%}")

    def numbers():
        return [
            float(each)
            for each in re.findall(r"-?\d[\d.]*", page.locator(".dv-net-caption b").inner_text().replace("−", "-"))
        ]

    wire = 3  # the first feature at hop 1
    page.locator(".dv-net-weight").nth(wire).hover()
    assert numbers() == pytest.approx([each[1, feature] for each in (run.Wc, why.scaled, why.weighted)], rel=0.01)
    page.locator(".dv-net-input").nth(wire).focus()
    assert numbers() == pytest.approx([why.raw[1, feature]], rel=0.01)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".dv-net-unit").nth(wire + 1)).to_be_focused()
    expect(page.locator(".dv-net-caption")).to_contain_text("Z = tanh(")

    page.set_viewport_size({"width": 390, "height": 800})
    assert page.locator(".dv-net").evaluate("(picture) => picture.scrollWidth <= picture.clientWidth + 1")


def test_the_picture_follows_the_replay_and_the_settings_overrule_validation(visit):
    visitor = visit("sample=communities")
    visitor.train()
    leader = visitor.page.locator(".dv-net-class b").first
    trained = leader.inner_text()
    visitor.press("Reset")
    expect(leader).to_have_text(re.compile(r"^[23]\d\.\d%"))  # an untrained network spreads its bets
    visitor.press("Skip to the end")
    expect(leader).to_have_text(trained)

    visitor.page.get_by_role("button", name="Settings").click()
    rate = visitor.page.get_by_role("spinbutton", name="Learning rate")
    for typed, stale_notices in (("0.5", 1), ("", 0)):
        rate.fill(typed)
        rate.press("Enter")
        expect(visitor.page.get_by_text("learning rate automatic")).to_have_count(stale_notices)
        visitor.settle()
    visitor.text("Size of its part").click()
    visitor.sees("structural features automatic")
    visitor.page.keyboard.press("Escape")
    visitor.press("Train")
    visitor.sees("carried over from the last run")
    expect(visitor.page.get_by_text("Validation chose")).to_have_count(0)


def test_the_ranked_list_filters_sorts_and_selects(opened, run):
    visitor = opened(run, "explain")
    visitor.option("Ranked list")
    visitor.choose("Show", "Unlabelled")
    expect(visitor.box("Sort by")).to_have_value("Probability of rare")
    visitor.choose("Sort by", "Probability of common")
    expected, rows = ranked_table(run, "unlabelled", "common"), visitor.page.locator(".dv-ranked button")
    expect(rows.locator("b")).to_have_text(expected.name.tolist())
    expect(rows.locator("small")).to_have_text(expected.reasons.tolist())
    rows.nth(2).click()
    expect(visitor.box("Node")).to_have_value(expected.index[2])
    reasons = {row["id"]: row["dcnn_reasons"] for row in exported_predictions(visitor)}
    alike = expected.reasons[expected.predicted == "common"]
    assert [reasons[node] for node in alike.index] == alike.tolist() != []

    visitor.option("What drives it")
    expect(visitor.box("Class")).to_have_count(0)
    expected, chart = by_topic(run.importance.by_feature.rare), visitor.page.locator(".st-key-importance-feature")
    expect(chart).to_contain_text('speaks ▲ for "rare"')
    visitor.page.wait_for_function(
        "(chart) => chart.querySelector('.js-plotly-plot').data.length === 1", arg=chart.element_handle()
    )
    shown = chart.locator(".js-plotly-plot").evaluate("(plot) => plot.data[0].x")
    assert shown == pytest.approx(expected.nlargest(len(shown)).tolist(), abs=1e-5)


def test_names_stay_text(opened):
    visitor = opened(dv.train(random_graph(0, ids=AWKWARD_NAMES), epochs=3), "explain")
    visitor.option("Ranked list")
    names = visitor.page.locator(".dv-ranked button b")
    expect(names).to_have_count(len(AWKWARD_NAMES))
    assert set(names.all_text_contents()) == set(AWKWARD_NAMES)
