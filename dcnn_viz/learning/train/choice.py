"""Let validation choose the structural groups and the direction.

Training a network for each candidate would take ten times as long as the run. So each group diffuses once, and a linear
discriminant on a sample of the same inputs stands in for the network.
"""

from collections.abc import Generator

import numpy as np
import pandas as pd

from dcnn_viz.core.features.structure import KNOWN_LABELS, SPECTRAL, STRUCTURAL
from dcnn_viz.core.tasks import ROLES, Block, Task
from dcnn_viz.learning.model.inputs import gather
from dcnn_viz.learning.model.preparing import prepare_block
from dcnn_viz.learning.progress import Progress
from dcnn_viz.learning.results.epochs import Choice
from dcnn_viz.learning.train.discriminant import Discriminant, condensed
from dcnn_viz.learning.train.split import TRAIN, VALIDATION, training_classes

DIRECTIONS = ("along", "both", "against")  # the first wins a tie, since it is what Diffuse shows
SAMPLE = 4000  # examples of each part, shared evenly among the classes
MOST_HOPS = 3
WIDEST = 64  # columns of a table that the discriminant takes as they are
# A group must gain this much merit: a near tie, luck over the number of validation examples, and beside a wide table
# what the stand-in loses of it, which the first group would only make up for.
NEAR_TIE, LUCK, CONDENSING_LOSS = 0.001, 1.5, 0.012


def choosing(task: Task, parts: np.ndarray) -> Generator[Progress, None, Task]:
    """The task with the groups and the direction that validation prefers, where the settings leave them open."""
    groups, directions = _open_groups(task, parts), _open_directions(task, parts)
    if not groups and len(directions) == 1:
        return task
    base = tuple(group for group in task.structure if group not in groups)
    widest = task.having(structure=(*base, *groups), hops=min(task.settings.hops, MOST_HOPS))
    classes, random = training_classes(task, parts), np.random.default_rng(task.settings.seed)
    train, validation = (_sample(task, parts == part, random) for part in (TRAIN, VALIDATION))
    rows, results = np.concatenate([train, validation]), []
    for turn, direction in enumerate(directions):
        samples = {}
        for step, block in enumerate(widest.blocks, turn * len(widest.blocks)):
            what = STRUCTURAL[block.source].label.lower() if block.source in STRUCTURAL else block.source
            yield Progress(step, len(directions) * len(widest.blocks), f"Trying {what}")
            samples[block.source] = _sampled_inputs(widest.having(direction=direction), block, classes, rows)
        judge = Discriminant(samples, task.table.class_codes[rows], len(train))
        results.append((*_best_groups(task, groups, judge, len(validation)), direction))
    _, added, direction = next(result for result in results if result[0] >= max(results)[0] - NEAR_TIE)
    return task.having(structure=(*base, *added), direction=direction)


def choice_of(task: Task, chosen: Task, parts: np.ndarray) -> Choice:
    groups = _open_groups(task, parts)
    added = tuple(group for group in groups if group in chosen.structure)
    return Choice(groups, added, len(_open_directions(task, parts)) > 1)


def optional_groups(task: Task) -> tuple[str, ...]:
    """The groups that validation may add, given a validation part."""
    settings = task.settings
    if settings.structure is not None:
        return ()
    if not settings.is_tuned:
        return (SPECTRAL,) * (SPECTRAL in task.structure)
    groups = [group for group in ROLES if group not in task.structure]
    if task.graph.members is None:  # the members of a collection share no communities
        groups.append(SPECTRAL)
    if task.kind == "node" and settings.hops:
        groups.append(KNOWN_LABELS)
    return tuple(groups)


def _open_groups(task: Task, parts: np.ndarray) -> tuple[str, ...]:
    return optional_groups(task) if (parts == VALIDATION).any() else ()


def _open_directions(task: Task, parts: np.ndarray) -> tuple[str | None, ...]:
    settings = task.settings
    is_open = task.graph.directed and settings.direction is None and settings.hops and (parts == VALIDATION).any()
    return DIRECTIONS if is_open and settings.is_tuned else (settings.direction,)


def _best_groups(
    task: Task, groups: tuple[str, ...], judge: Discriminant, validation_count: int
) -> tuple[float, tuple[str, ...]]:
    """Add what helps most, for as long as it gains enough. Returns the merit, and the groups that were added."""
    # Without columns, communities are what there is to learn, and the two ways to find them do best together.
    offers: list[tuple[str, ...]] = [groups] if SPECTRAL in task.structure else [(group,) for group in groups]
    added: tuple[str, ...] = ()
    best, handicap = judge.merit_without(groups), CONDENSING_LOSS * any(map(_is_wide, task.blocks))
    while left := set(groups) - set(added):
        merit, offer = max((judge.merit_without(left - set(offer)), offer) for offer in offers if offer[0] in left)
        if merit <= best + NEAR_TIE + LUCK / validation_count + handicap:
            break
        best, added, handicap = merit, added + offer, 0
    return best, added


def _sample(task: Task, wanted: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """A rare class keeps all its examples."""
    rows = random.permutation(np.flatnonzero(wanted))
    codes, most = task.table.class_codes[rows], SAMPLE // len(task.table.classes)
    return rows if len(rows) <= SAMPLE else rows[pd.Series(codes).groupby(codes).cumcount() < most]


def _is_wide(block: Block) -> bool:
    return len(block.names) > WIDEST and block.source not in STRUCTURAL


def _sampled_inputs(task: Task, block: Block, classes: np.ndarray, rows: np.ndarray) -> np.ndarray:
    by_hop = prepare_block(task, block, classes).by_hop
    if _is_wide(block):
        return condensed([values[rows] for values in by_hop], classes[rows])
    return gather(by_hop, rows).reshape(len(rows), -1)
