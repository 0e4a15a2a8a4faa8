"""Figures of one explanation."""

import numpy as np
import pandas as pd

from dcnn_viz.figures.basics import Figure, bars
from dcnn_viz.learning.findings.topics import by_topic
from dcnn_viz.learning.results.explanation import Explanation

SHOWN = 6


def by_hop(why: Explanation) -> Figure:
    return bars([f"hop {hop}" for hop in why.by_hop.index], why.by_hop.to_numpy())


def by_feature(why: Explanation) -> Figure:
    return largest(by_topic(why.by_feature))


def by_node(why: Explanation) -> Figure:
    return largest(why.by_node)


BREAKDOWNS = {"hop": by_hop, "feature": by_feature, "node": by_node}


def largest(terms: pd.Series) -> Figure:
    """The largest terms either way, and one bar for the rest, so that the bars still add up."""
    values = terms.to_numpy()
    top = np.argsort(-np.abs(values), kind="stable")[:SHOWN]
    top = top[np.argsort(-values[top], kind="stable")]
    if len(values) <= SHOWN:
        return bars(terms.index[top].tolist(), values[top])
    names = [*terms.index[top], f"{len(values) - SHOWN:,} others"]
    return bars(names, np.append(values[top], values.sum() - values[top].sum()))
