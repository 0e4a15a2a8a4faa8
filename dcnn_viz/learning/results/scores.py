"""From probabilities to labels, and from labels to scores. `truth` holds each example's class as a position."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from dcnn_viz.core.errors import GraphError

EVEN = 0.5  # the threshold that favours neither of two classes
Z_95 = 1.96
LEAST_GAIN = 0.02  # in macro-F1, for the threshold to leave EVEN


def decide(probabilities: np.ndarray, threshold: float | None) -> np.ndarray:
    """Every predicted label comes from here: the likeliest class, or of two the second if it passes the threshold."""
    if threshold is None or probabilities.shape[1] != 2:
        return probabilities.argmax(axis=1)
    return (probabilities[:, 1].astype(np.float64) > threshold).astype(np.intp)


def check_threshold(threshold: float | None, class_count: int) -> None:
    if threshold is not None and class_count > 2:
        raise GraphError(f"A threshold parts two classes, and there are {class_count}. Leave it out.")


def confidence_in(predicted: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    return np.take_along_axis(probabilities, predicted[:, None], axis=1)[:, 0]


def confusion_of(truth: np.ndarray, predicted: np.ndarray, class_count: int) -> np.ndarray:
    """Counts of true class × predicted class."""
    return np.bincount(truth * class_count + predicted, minlength=class_count**2).reshape(class_count, class_count)


def commonest_of(truth: np.ndarray, classes: Sequence[str]) -> tuple[str, float]:
    """The best that one constant guess gets. Training's commonest could flatter, where a split balances its classes."""
    counts = np.bincount(truth)
    return classes[int(counts.argmax())], float(counts.max() / len(truth))


def rarer_class(truth: np.ndarray) -> int:
    """Of two. On a tie it is the second."""
    return int(2 * truth.sum() <= len(truth))


def scores_of(truth: np.ndarray, probabilities: np.ndarray, threshold: float | None) -> pd.Series:
    """Means run over the classes that occur, and for F1 those predicted too. Precision and recall are the rarer's."""
    class_count = max(probabilities.shape[1], truth.max() + 1)  # new data may have classes that a run does not know
    counts = confusion_of(truth, decide(probabilities, threshold), class_count)
    right, actual, claimed = counts.diagonal(), counts.sum(axis=1), counts.sum(axis=0)
    scores = {
        "accuracy": right.sum() / len(truth),
        "balanced_accuracy": np.mean(right[actual > 0] / actual[actual > 0]),
        "macro_f1": _macro_f1(counts),
    }
    if len(counts) == 2:
        rare = rarer_class(truth)
        scores["auc"] = _auc(truth, probabilities[:, 1])
        scores["precision"] = right[rare] / max(claimed[rare], 1)
        scores["recall"] = right[rare] / max(actual[rare], 1)
    return pd.Series(scores, dtype=float)


def measure(truth: np.ndarray, probabilities: np.ndarray) -> float:
    """What every choice goes by. Unlike accuracy, it sees a rare class as well as a common one."""
    if probabilities.shape[1] == 2:
        return float(np.nan_to_num(_auc(truth, probabilities[:, 1]), nan=0.5))
    return _macro_f1(confusion_of(truth, decide(probabilities, None), probabilities.shape[1]))


def measure_name(class_count: int) -> str:
    return "AUC" if class_count == 2 else "macro-F1"


def interval(share: float, total: int) -> tuple[float, float]:
    """Wilson's 95% interval."""
    centre = (share * total + Z_95**2 / 2) / (total + Z_95**2)
    reach = Z_95 * (share * (1 - share) * total + Z_95**2 / 4) ** 0.5 / (total + Z_95**2)
    return max(centre - reach, 0), min(centre + reach, 1)


def ranks_above_chance(truth: np.ndarray, probabilities: np.ndarray) -> bool:
    """Whether the AUC of two classes is higher than that of the same probabilities shuffled would be."""
    if probabilities.shape[1] != 2 or not (pairs := np.bincount(truth, minlength=2).prod()):
        return False
    return bool(_auc(truth, probabilities[:, 1]) - 0.5 > Z_95 * np.sqrt((len(truth) + 1) / (12 * pairs)))


def beats_chance(counts: np.ndarray) -> bool:
    """Whether the predictions of a confusion matrix are right more often than the same ones shuffled would be."""
    total = counts.sum()
    actual, claimed = counts.sum(axis=1) / total, counts.sum(axis=0) / total
    chance = actual @ claimed
    variance = (chance + chance**2 - (actual * claimed) @ (actual + claimed)) / max(total - 1, 1)
    return bool(counts.trace() / total - chance > Z_95 * np.sqrt(max(variance, 1e-12)))


def threshold_curve(truth: np.ndarray, probabilities: np.ndarray, rare: int) -> pd.DataFrame:
    """For two classes, at each threshold that parts the examples anew: precision and recall of `rare`, and macro-F1."""
    levels, level_of = np.unique(probabilities[:, 1].astype(np.float64), return_inverse=True)
    actual = np.bincount(truth, minlength=2)[:, None]
    below = np.stack([np.bincount(level_of[truth == code], minlength=len(levels)).cumsum()[:-1] for code in (0, 1)])
    right = np.stack([below[0], actual[1] - below[1]])
    claimed = np.stack([below.sum(axis=0), len(truth) - below.sum(axis=0)])
    columns = {
        "threshold": (levels[:-1] + levels[1:]) / 2,
        "precision": right[rare] / claimed[rare],
        "recall": right[rare] / max(actual[rare, 0], 1),
        "macro_f1": np.mean(2 * right / (actual + claimed), axis=0),
    }
    return pd.DataFrame(columns)


def choose_threshold(truth: np.ndarray, probabilities: np.ndarray) -> float | None:
    """From validation examples: EVEN, unless another gains more macro-F1 than luck would. None for more classes."""
    if probabilities.shape[1] != 2:
        return None
    rare = rarer_class(truth)
    if len(np.unique(truth)) < 2 or (curve := threshold_curve(truth, probabilities, rare)).empty:
        return EVEN
    counts = confusion_of(truth, decide(probabilities, EVEN), 2)
    gains = curve["macro_f1"].to_numpy() - _macro_f1(counts)
    # It is no luck where the rare class ranks high, and EVEN still predicts it half as often as it occurs, or less.
    is_overlooked = 2 * counts[:, rare].sum() < counts[rare].sum() and ranks_above_chance(truth, probabilities)
    if gains.max() <= max(LEAST_GAIN, 0 if is_overlooked else 0.5 / np.sqrt(counts[rare].sum())):
        return EVEN
    # The peak of a noisy curve is partly luck, and the middle of its plateau holds up better.
    plateau = curve["threshold"].to_numpy()[gains >= gains.max() - LEAST_GAIN / 2]
    return float(plateau[len(plateau) // 2])


def _macro_f1(counts: np.ndarray) -> float:
    sizes = counts.sum(axis=0) + counts.sum(axis=1)
    return float(np.mean(2 * counts.diagonal()[sizes > 0] / sizes[sizes > 0]))


def _auc(truth: np.ndarray, values: np.ndarray) -> float:
    """The chance that an example of the second class outranks one of the first. NaN where either has none."""
    first, second = np.sort(values[truth == 0]), np.sort(values[truth == 1])
    if not len(first) or not len(second):
        return np.nan
    outranked = np.searchsorted(first, second) + np.searchsorted(first, second, "right")
    return float(outranked.mean() / (2 * len(first)))
