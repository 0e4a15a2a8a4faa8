"""Features as a reader meets them. One community axis, or one class's known labels, means little by itself."""

from typing import TypeVar

import pandas as pd

ByFeature = TypeVar("ByFeature", pd.Series, pd.DataFrame)

# The names of the features that count as one, and what they are called together.
POOLED = {r"^community axis \d+$": "community axes", r"(?s)^known label = .*": "known labels"}


def topics(features: pd.Index) -> pd.Index:
    for pattern, topic in POOLED.items():
        features = features.str.replace(pattern, topic, regex=True)
    return features


def by_topic(shares: ByFeature) -> ByFeature:
    return shares.groupby(topics(shares.index), sort=False).sum()
