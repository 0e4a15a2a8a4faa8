"""How far one method is ahead of another, and how much of that could be noise.

Splits of one graph share their examples, and a given split is the same for every seed, so the spread over seeds alone
would understate the noise. The jackknife adds the luck of which examples there are: it leaves out one group of them
after another, the same groups for every seed and method.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dcnn_viz.learning.results.scores import measure

GROUPS = 20
LEAST_GAP = 0.01  # a smaller one is of no practical weight, however steady
STANDARD_ERRORS = 2.5  # more than the usual 2, since it is the best of several methods that is tested
GUESSING = "guessing"


class Gap(NamedTuple):
    size: float
    noise: float

    @property
    def is_clear(self) -> bool:
        return self.size > max(self.noise, LEAST_GAP)


@dataclass(frozen=True, eq=False)
class Standings:
    measures: dict[str, np.ndarray]  # by method, seeds × (1 + GROUPS): what `jackknifed` gives for each seed

    def mean(self, method: str) -> float:
        return float(self.measures[method][:, 0].mean())

    def gap(self, one: str, other: str) -> Gap:
        gaps = self.measures[one] - self.measures[other]
        of_seeds = gaps[:, 0].var(ddof=1) / len(gaps) if len(gaps) > 1 else 0
        of_examples = (GROUPS - 1) * gaps[:, 1:].mean(axis=0).var()
        return Gap(float(gaps[:, 0].mean()), STANDARD_ERRORS * float(np.sqrt(of_seeds + of_examples)))


def jackknifed(codes: np.ndarray, probabilities: np.ndarray, is_test: np.ndarray, units: np.ndarray) -> np.ndarray:
    """The measure on all test examples, and then on those outside each group. A unit lies within one group."""
    groups = np.random.default_rng(0).permutation(len(codes))[units[is_test]] % GROUPS
    truth, probabilities = codes[is_test], probabilities[is_test]
    kept = [groups != group if (groups != group).any() else groups >= 0 for group in range(-1, GROUPS)]
    return np.array([measure(truth[rows], probabilities[rows]) for rows in kept])


def by_guessing(truth: np.ndarray) -> np.ndarray:
    """The same for the best guesses that ignore the examples: an AUC of ½, or a macro-F1 of 1 / C.

    Always guessing one class gets a lower macro-F1, which any method that scatters its errors would beat.
    """
    return np.full(1 + GROUPS, 1 / len(np.unique(truth)))
