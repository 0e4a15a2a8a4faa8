"""A run's result in plain sentences, for the page and the report alike."""

from typing import TypeVar

import numpy as np

from dcnn_viz.core.features.structure import STRUCTURAL
from dcnn_viz.core.table import PARTS
from dcnn_viz.core.wording import counted, listed, quoted
from dcnn_viz.learning.findings.sentence import together
from dcnn_viz.learning.results.prediction import Applied
from dcnn_viz.learning.results.scores import EVEN, interval
from dcnn_viz.learning.results.trained import Trained
from dcnn_viz.learning.train.split import SplitSummary

Threshold = TypeVar("Threshold", float, np.ndarray)

UNTESTED = "No label was held out for a test, so nothing says how good these predictions are."
GUESSING = "This run is no better than guessing: luck alone could give its score."
RANKS_ONLY = (
    "At this threshold its labels are no better than guessing, though its probabilities rank better than chance. "
    "Go by the probabilities, or move the threshold."
)
DIRECTIONS = {"along": "along the edges", "against": "against the edges", "both": "both ways"}


def warnings(run: Trained) -> list[str]:
    """What a reader must know before the score."""
    found = []
    if run.commonest and run.commonest[1] == 1:
        found.append(f"Every test label is {quoted(run.commonest[0])}, so the score says nothing of any other class.")
    elif run.beats_guessing is False:
        found.append(RANKS_ONLY if run.ranks_well else GUESSING)
    if never := run.never_predicted:
        found.append(f"It never predicts {listed(never)}{'' if run.scores is None else ' in the test part'}.")
    return found


def score_sentence(run: Trained) -> str:
    """It follows the accuracy."""
    if run.interval is None or run.commonest is None:
        return UNTESTED
    (right, total), (low, high), (guess, guessed) = run.score("test"), run.interval, run.commonest
    catch = ", but finds no other class" if run.beats_guessing and guessed > low else ""
    return (
        f"It gets {right:,} of {counted(total, f'test {run.task.kind}')} right "
        f"(95% interval: {low:.1%} to {high:.1%}). Always guessing {quoted(guess)} gets {guessed:.1%}{catch}."
    )


def needed_for_rare(run: Trained, threshold: Threshold) -> Threshold:
    """A threshold is on the second class, but a reader asks what probability the rarer one needs."""
    return threshold if run.rare_class == run.classes[1] else 1 - threshold


def threshold_sentence(run: Trained) -> str:
    if run.threshold is None or run.threshold == EVEN:
        return ""
    return f"{quoted(run.rare_class)} is predicted above a probability of {needed_for_rare(run, run.threshold):.1%}."


def split_sentence(split: SplitSummary, dealer: str) -> str:
    """`dealer` names the seed, as in "seed 0"."""
    if not any(split.sizes[1:]) and split.origin in ("seed", "carried", "saved"):
        return f"All {counted(split.sizes[0], 'label')} train."
    origin = {
        "seed": f"was dealt by {dealer}",
        "column": "comes with the data",
        "given": "was given",
        "carried": "is carried over from the last run",
        "saved": "was saved with the run",
    }[split.origin]
    if split.dealt and split.origin != "seed":
        origin += f", and {dealer} dealt {counted(split.dealt, 'label')}"
    sizes = together([f"{size:,} {part}" for part, size in zip(PARTS, split.sizes, strict=True) if size])
    left_out = f" It leaves out {counted(split.left_out, 'label')}." if split.left_out else ""
    return f"The split {origin}: {sizes}.{left_out}"


def choice_sentence(run: Trained) -> str:
    """What validation chose, and any unusual way in which the run diffuses."""
    choice, task = run.choice, run.task
    groups = together([STRUCTURAL[group].label.lower() for group in task.structure]) or "no structural features"
    way = DIRECTIONS[task.direction]
    chosen = [f"to use {groups}"] * bool(choice.offered) + [f"to diffuse {way}"] * choice.direction_tried
    sentences = [f"Validation chose {', and '.join(chosen)}."] if chosen else []
    if task.direction != "along" and not choice.direction_tried:
        sentences.append(f"The run diffuses {way}.")
    return " ".join(sentences)


def _why_unscored(applied: Applied) -> str:
    if applied.scored:
        return "None of the new labels is a class of the run"
    if not applied.task.table.classes:
        return f"The new data has no {quoted(applied.run.task.table.label)} labels"
    return f"No labelled {applied.task.kind} is new to the run"


def applied_sentence(applied: Applied) -> str:
    """How a run does on new data, as far as that has labels to tell."""
    scores, kind = applied.scores, applied.task.kind
    if scores is None:
        return f"{_why_unscored(applied)}, so there is no score."
    right = round(scores["accuracy"] * applied.scored)
    low, high = interval(scores["accuracy"], applied.evidence)
    second = f"AUC {scores['auc']:.3f}" if scores.notna().get("auc") else f"macro-F1 {scores['macro_f1']:.3f}"
    left_out = f" The score leaves out {counted(applied.left_out, 'label')} that the run learnt from."
    guess, guessed = applied.guessing
    return (
        f"It gets {right:,} of {counted(applied.scored, f'labelled {kind}')} right: accuracy {scores['accuracy']:.1%} "
        f"(95% interval: {low:.1%} to {high:.1%}), {second}. "
        f"Always guessing {quoted(guess)} gets {guessed:.1%}.{left_out if applied.left_out else ''}"
    )
