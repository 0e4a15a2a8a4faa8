"""Figures of one explanation."""

import numpy as np
import pandas as pd

from dcnn_viz.figures.basics import Figure, bars
from dcnn_viz.learning.findings.topics import by_topic
from dcnn_viz.learning.results.explanation import Explanation

SHOWN = 6


def hop_shares(why: Explanation) -> pd.Series:
    return why.by_hop.rename("hop {}".format)


def feature_shares(why: Explanation) -> pd.Series:
    return largest(by_topic(why.by_feature))


def node_shares(why: Explanation) -> pd.Series:
    return largest(why.by_node)


BREAKDOWNS = {"hop": hop_shares, "feature": feature_shares, "node": node_shares}


def share_bars(shares: pd.Series) -> Figure:
    return bars(shares.index.tolist(), shares.to_numpy())


def largest(terms: pd.Series) -> pd.Series:
    """The largest terms either way, and one bar for the rest, so that the bars still add up."""
    values = terms.to_numpy()
    top = np.argsort(-np.abs(values), kind="stable")[:SHOWN]
    top = top[np.argsort(-values[top], kind="stable")]
    if len(values) <= SHOWN:
        return terms.iloc[top]
    names = [*terms.index[top], f"{len(values) - SHOWN:,} others"]
    return pd.Series(np.append(values[top], values.sum() - values[top].sum()), names)
