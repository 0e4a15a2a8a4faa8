"""The labels of new data, as a run knows them, whichever column its import took for the class."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from dcnn_viz.core.graph import Graph
from dcnn_viz.core.table import Table
from dcnn_viz.learning.model.alignment import as_text


def labelled_like(graph: Graph, earlier: Graph) -> Graph:
    pairs = zip(("nodes", "edges", "members"), graph.tables, earlier.tables, strict=False)
    changed: dict[str, Any] = {
        name: mended for name, table, known in pairs if (mended := _labelled_like(table, known)) is not table
    }
    return replace(graph, **changed) if changed else graph


def _labelled_like(table: Table, known: Table) -> Table:
    """The class column matches by name. One under another name must be no earlier column, and fit."""
    column = known.label if known.label in table.frame else table.label
    if column is None or (column == table.label == known.label and set(table.classes) <= set(known.classes)):
        return table
    labels = _as_classes(table.frame[column], known)
    if column != known.label and (column in known.columns or not labels.isin(known.classes).any()):
        return replace(table, label=None)
    return replace(table, frame=table.frame.assign(**{column: labels}), label=column)


def _as_classes(cells: pd.Series, known: Table) -> pd.Series:
    """Amounts fall into the earlier ranges, and a word in another letter case is the earlier class."""
    if (ranges := known.class_ranges) is not None and is_numeric_dtype(cells):
        return pd.cut(cells, [-np.inf, *ranges.iloc[1:], np.inf], right=False, labels=ranges.index).astype("str")
    labels, spelt = as_text(cells), {name.lower(): name for name in known.classes}
    return labels.where(labels.isin(known.classes), labels.str.lower().map(spelt).fillna(labels)).astype("str")
