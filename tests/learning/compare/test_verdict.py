import re

import numpy as np
import pytest

from dcnn_viz.learning.compare.methods import CONTROL, DCNN, METHODS
from dcnn_viz.learning.compare.standings import GROUPS, GUESSING, Standings, by_guessing, jackknifed
from dcnn_viz.learning.compare.verdict import verdict

NAMED = {method.name.lower(): key for key, method in METHODS.items()} | {GUESSING: GUESSING}
SEEING = {"label propagation", "crf", "boosted trees", "gcn", DCNN}


def random_standings(random):
    """Near ties and wide gaps, with little noise and much, and with some methods absent."""
    seeds, spread, noise = random.integers(1, 6), random.choice([0.005, 0.05, 0.3]), random.choice([0, 0.003, 0.03])
    always, level = ("majority", "features only", DCNN), random.choice([0.5, 0.7])
    measures = {
        method: level + spread * random.normal() + noise * random.normal(size=(seeds, 1 + GROUPS))
        for method in METHODS
        if method in always or random.random() < 0.7
    }
    return Standings(measures | {GUESSING: np.full((seeds, 1 + GROUPS), 0.5)})


def quoted_in(sentence, means):
    """The methods that a sentence quotes, whose figures have to be theirs."""
    found = re.findall(rf"({'|'.join(NAMED)}) \((-?[\d.]+)\)", sentence.lower())
    assert all(float(figure) == pytest.approx(means[NAMED[name]], abs=0.00051) for name, figure in found)
    return [NAMED[name] for name, _ in found]


def test_every_sentence_follows_from_the_numbers():
    random, kinds = np.random.default_rng(0), set()
    for _ in range(1500):
        standings, has_features = random_standings(random), random.random() < 0.7
        means = {method: values[:, 0].mean() for method, values in standings.measures.items()}
        rows = means.keys() - {CONTROL, GUESSING}
        blind = {"features only", CONTROL, GUESSING} & means.keys() if has_features else {GUESSING}
        best_seeing, rival = (max(among, key=means.get) for among in (SEEING & rows, rows - {DCNN}))
        first, second = verdict(standings, "AUC", has_features, [])
        named, lead = quoted_in(first, means), means[DCNN] - means[rival]
        assert "by AUC" in first
        if first.startswith("The graph helps:"):
            assert named == [best_seeing, "features only" if has_features else GUESSING]
            assert all(standings.gap(best_seeing, each).is_clear for each in blind)
        elif first.startswith("The graph may help:"):
            assert named == [best_seeing, "features only", CONTROL]
            assert [standings.gap(best_seeing, each).is_clear for each in named[1:]] == [True, False]
            assert means[best_seeing] > means[CONTROL] + 0.01
        elif first.startswith("The graph does not help here:"):
            assert named[0] in blind and means[best_seeing] <= means[named[0]] + 0.01
        else:
            assert named[0] == best_seeing and named[1] in blind
            assert 0.01 < means[best_seeing] - means[named[1]] <= standings.gap(*named).noise
            assert first.startswith("Too few labels") == (means[best_seeing] - means[named[1]] >= 0.05)
        noise = standings.gap(DCNN, rival).noise
        truths = {
            "No method clearly beats": not any(standings.gap(row, GUESSING).is_clear for row in rows),
            "The DCNN wins": lead > max(noise, 0.01),
            "A baseline wins": -lead > max(noise, 0.01),
            "is level with": abs(lead) <= 0.01,
            "is within noise": abs(lead) <= noise,
        }
        [claim] = (words for words in truths if words in second)
        assert truths[claim]
        assert ["features only", *quoted_in(second, means)][-1] == (GUESSING if claim.startswith("No") else rival)
        kinds |= {first.partition(":")[0], claim}
    assert len(kinds) == 10


def test_on_one_split_the_noise_is_that_of_the_test_examples():
    """Hanley and McNeil's standard error of an AUC of ½ is √((n + m + 1) / 12nm), however often a seed repeats it."""
    random, codes, errors = np.random.default_rng(0), np.arange(400) % 2, []
    for _ in range(30):
        scores = random.random(400)
        measures = jackknifed(codes, np.column_stack([1 - scores, scores]), np.full(400, True), np.arange(400))
        standings = Standings({DCNN: np.tile(measures, (5, 1)), GUESSING: np.tile(by_guessing(codes), (5, 1))})
        errors.append(standings.gap(DCNN, GUESSING).noise / 2.5)
    assert np.mean(errors) == pytest.approx(np.sqrt(401 / (12 * 200 * 200)), rel=0.1)


def test_scattered_guesses_do_not_beat_guessing():
    random = np.random.default_rng(0)
    codes = random.choice(3, 30_000, p=[0.8, 0.15, 0.05])
    scattered = jackknifed(codes, np.eye(3)[random.permutation(codes)], codes >= 0, np.arange(len(codes)))
    assert scattered[0] == pytest.approx(by_guessing(codes)[0], abs=0.01)
