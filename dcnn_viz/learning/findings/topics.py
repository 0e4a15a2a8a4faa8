"""Features as a reader meets them. One community axis, or one class's known labels, means little by itself."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypeVar

import numpy as np
import pandas as pd

ByFeature = TypeVar("ByFeature", pd.Series, pd.DataFrame)

# The names of the features that count as one, and what they are called together.
POOLED = {r"^community axis \d+$": "community axes", r"(?s)^known label = .*": "known labels"}


def topics(features: pd.Index) -> pd.Index:
    for pattern, topic in POOLED.items():
        features = features.str.replace(pattern, topic, regex=True)
    return features


def twins(features: Sequence[str]) -> np.ndarray:
    """Each feature's own position, but for a column of two categories that of the other, which says the same."""
    found, columns = np.arange(len(features)), defaultdict(list)
    for position, name in enumerate(features):
        if " = " in name:
            columns[name.partition(" = ")[0]].append(position)
    for pair in (each for each in columns.values() if len(each) == 2):
        found[pair] = pair[::-1]
    return found


def by_topic(shares: ByFeature) -> ByFeature:
    return shares.groupby(topics(shares.index), sort=False).sum()
