"""New data as a run knows it: with its class column, whichever the import took, and in its letter case."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from dcnn_viz.core.graph import Graph
from dcnn_viz.core.table import Table
from dcnn_viz.learning.model.alignment import as_text, text_columns


def conformed(graph: Graph, earlier: Graph) -> Graph:
    pairs = zip(("nodes", "edges", "members"), graph.tables, earlier.tables, strict=False)
    changed: dict[str, Any] = {
        name: mended for name, table, known in pairs if (mended := _conformed(table, known)) is not table
    }
    return replace(graph, **changed) if changed else graph


def _conformed(table: Table, known: Table) -> Table:
    if table is known:
        return table
    frame, headings = table.frame, {name.lower(): name for name in table.frame if name not in known.frame}
    lacking = (name for name in (*known.features, known.label) if name is not None and name not in frame)
    columns = {name: frame[headings[name.lower()]] for name in lacking if name.lower() in headings}
    for name in text_columns(known):
        cells, categories = columns.get(name, frame.get(name)), known.frame[name].dropna().unique()
        if cells is not None and not cells.dropna().isin(categories).all():
            columns[name] = _spelt_as(cells, categories)
    return _labelled_like(replace(table, frame=frame.assign(**columns)) if columns else table, known)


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
    """Amounts fall into the earlier ranges."""
    if (ranges := known.class_ranges) is not None and is_numeric_dtype(cells):
        return pd.cut(cells, [-np.inf, *ranges.iloc[1:], np.inf], right=False, labels=ranges.index).astype("str")
    return _spelt_as(cells, known.classes)


def _spelt_as(cells: pd.Series, words: Collection[str]) -> pd.Series:
    texts, by_lower = as_text(cells), {word.lower(): word for word in words}
    return texts.where(texts.isin(words), texts.str.lower().map(by_lower).astype("str").fillna(texts))
