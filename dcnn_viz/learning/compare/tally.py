"""What the methods of a comparison have scored so far, and the result that follows from it."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd

from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.compare.methods import CONTROL
from dcnn_viz.learning.compare.problem import Problem
from dcnn_viz.learning.compare.standings import GUESSING, Standings, by_guessing, jackknifed
from dcnn_viz.learning.compare.verdict import verdict
from dcnn_viz.learning.results.scores import measure_name, scores_of
from dcnn_viz.learning.results.trained import prediction_table
from dcnn_viz.learning.train.split import TEST, units

COLUMNS = {
    "mean": ("accuracy", "mean"),
    "std": ("accuracy", "std"),
    "macro_f1": ("macro_f1", "mean"),
    "auc": ("auc", "mean"),  # NaN unless there are two classes
}


def subject_of(task: Task) -> str:
    """Equal for tasks that classify the same examples of the same graph."""
    return f"{task.kind} {task.graph.fingerprint}"


class Answer(NamedTuple):
    probabilities: np.ndarray
    threshold: float | None


@dataclass(frozen=True, eq=False, kw_only=True)
class Comparison:
    scores: dict[str, pd.DataFrame]  # by method: seeds × test scores
    verdict: tuple[str, ...]  # whether the graph helps, and how the DCNN stands
    remarks: tuple[str, ...]  # the split, and what else a reader should know
    winner: str
    predictions: pd.DataFrame  # the winner's, on the first seed
    pending: tuple[str, ...]  # the rows that are still to come
    is_final: bool
    subject: str  # see subject_of

    @property
    def table(self) -> pd.DataFrame:
        """COLUMNS by method, with the verdict in its `attrs`."""
        scores = pd.concat(self.scores, names=["method"]).reindex(columns=["accuracy", "macro_f1", "auc"])
        table = scores.groupby("method", sort=False).agg(**COLUMNS).fillna({"std": 0})
        opening = "" if self.is_final else "So far: "
        table.attrs = {
            "verdict": opening + " ".join(self.verdict),
            "remarks": " ".join(self.remarks),
            "subject": self.subject,
        }
        return table


@dataclass
class Tally:
    first: Problem  # that of the first seed
    methods: list[str]
    left_out: list[str]
    remarks: tuple[str, ...]
    _scores: dict[str, dict[int, pd.Series]] = field(default_factory=lambda: defaultdict(dict))  # by method and seed
    _measures: dict[str, dict[int, np.ndarray]] = field(default_factory=lambda: defaultdict(dict))
    _first_answers: dict[str, Answer] = field(default_factory=dict)

    def add(self, method: str, problem: Problem, answer: Answer) -> None:
        seed, codes, is_test = problem.task.settings.seed, problem.task.table.class_codes, problem.parts == TEST
        self._scores[method][seed] = scores_of(codes[is_test], answer.probabilities[is_test], answer.threshold)
        self._measures[method][seed] = jackknifed(codes, answer.probabilities, is_test, units(problem.task))
        self._measures[GUESSING][seed] = by_guessing(codes[is_test])
        self._first_answers.setdefault(method, answer)

    @property
    def standings(self) -> Standings:
        return Standings({method: np.stack([*seeds.values()]) for method, seeds in self._measures.items()})

    def comparison(self, is_final: bool) -> Comparison:
        task, standings, rows = self.first.task, self.standings, [each for each in self.methods if each != CONTROL]
        scores = {row: pd.DataFrame(self._scores[row]).T.rename_axis("seed") for row in rows if row in self._scores}
        winner = max(scores, key=standings.mean)
        probabilities, threshold = self._first_answers[winner]
        return Comparison(
            scores=scores,
            verdict=verdict(standings, measure_name(len(task.table.classes)), self.first.has_features, self.left_out),
            remarks=self.remarks,
            winner=winner,
            predictions=prediction_table(task, probabilities, self.first.parts, threshold),
            pending=tuple(row for row in rows if row not in scores),
            is_final=is_final,
            subject=subject_of(task),
        )
