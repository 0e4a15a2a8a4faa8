"""Features as a reader meets them. One community axis means nothing by itself, so they all count as one."""

from typing import TypeVar

import pandas as pd

ByFeature = TypeVar("ByFeature", pd.Series, pd.DataFrame)

AXES = "community axes"


def topics(features: pd.Index) -> pd.Index:
    return features.str.replace(r"^community axis \d+$", AXES, regex=True)


def by_topic(shares: ByFeature) -> ByFeature:
    return shares.groupby(topics(shares.index), sort=False).sum()
