"""Does the graph help? The DCNN beside other methods, on the same splits."""

from collections.abc import Generator
from math import inf

import numpy as np

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.settings import RULES, Rule, Settings
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.compare.methods import CONTROL, METHODS
from dcnn_viz.learning.compare.problem import Problem
from dcnn_viz.learning.compare.size import methods_that_fit
from dcnn_viz.learning.compare.tally import Answer, Comparison, Tally
from dcnn_viz.learning.compare.verdict import needs_control, remarks
from dcnn_viz.learning.progress import Progress, within
from dcnn_viz.learning.train.pipeline import trainable_task, training
from dcnn_viz.learning.train.split import FEW_LABELS, TEST, Split, deal, summarise

SEEDS = Rule("Seeds", int, "How many splits each method is tried on.", low=1, high=100)


def comparing(
    graph: Graph, settings: Settings, seeds: int = 5, split: Split = None, most_bytes: float = inf
) -> Generator[Progress | Comparison, None, Comparison]:
    """Try each method with `seeds` seeds, from that of the settings upwards.

    The comparison so far is yielded before each slow method. A method that would need over `most_bytes` is left out.
    """
    if not SEEDS.allows(seeds):
        raise GraphError(f"seeds must be {SEEDS.describe()}, not {str(seeds)[:40]!r}.")
    task = trainable_task(graph, settings)
    splits = _splits(task, seeds, split)
    first = Problem(*splits[0])
    methods, left_out = methods_that_fit(task, most_bytes)
    tally = Tally(first, methods, left_out, remarks(first, summarise(task, split, first.parts), seeds))
    done, total = 0, seeds * sum(METHODS[method].effort for method in methods)
    for turn in sorted({METHODS[method].turn for method in methods}):
        if turn == METHODS[CONTROL].turn and not (first.has_features and needs_control(tally.standings)):
            continue
        if done:
            yield tally.comparison(is_final=False)
        for repeat, seeded in enumerate(splits):
            problem = Problem(*seeded)
            for method in (each for each in methods if METHODS[each].turn == turn):
                step = Progress(done, total, f"{METHODS[method].title}, seed {repeat + 1} of {seeds}")
                tally.add(method, problem, (yield from within(_answering(method, problem, split), step)))
                done += METHODS[method].effort
    return tally.comparison(is_final=True)


def _splits(task: Task, seeds: int, split: Split) -> list[tuple[Task, np.ndarray]]:
    numbers = [(task.settings.seed + repeat) % int(RULES["seed"].high + 1) for repeat in range(seeds)]
    tasks = [task.having(seed=seed) for seed in numbers]
    splits = [(each, deal(each, split)) for each in tasks]
    tested = min(len(np.unique(task.table.class_codes[parts == TEST])) for _, parts in splits)
    if tested == 0:
        raise GraphError(f"Comparing needs a test part: at least {FEW_LABELS} labels, or a split that has one.")
    if tested == 1:
        raise GraphError(f"Comparing needs two classes in the test part. Label more {task.kind}s of the rare ones.")
    return splits


def _answering(method: str, problem: Problem, split: Split) -> Generator[object, None, Answer]:
    """Tune a method on validation."""
    candidates = METHODS[method].candidates
    if candidates is None:
        run = yield from training(problem.task.graph, problem.task.settings, split, pictures=False)
        return Answer(run.probabilities, run.threshold)
    best_merit = -inf
    for candidate in candidates(problem):
        if (merit := problem.merit(candidate)) > best_merit:
            best_merit, problem.answers[method] = merit, candidate
        yield None
    return Answer(problem.answers[method], problem.threshold(problem.answers[method]))
