"""Read new files as an earlier graph was read, so that each column plays the same role in both."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from dcnn_viz.core.graph import Graph
from dcnn_viz.core.table import Table
from dcnn_viz.reading.choices import OF_ONE_FILE
from dcnn_viz.reading.sources import Source

LABEL_KEYWORDS = {"nodes": "label", "edges": "edge_label", "members": "graph_label"}


def choices_like(graph: Graph, sources: Sequence[Source]) -> dict[str, Any]:
    """The graph's roles, and what the user said of the `sources` that it came from."""
    said = {key: value for source in sources for key, value in source.choices.made.items() if key not in OF_ONE_FILE}
    choices = {"weight": graph.edges.weight or False} | said | {"directed": graph.directed, "ranges": None}
    for name, keyword in LABEL_KEYWORDS.items():
        if (table := getattr(graph, name)) is not None:
            choices[keyword] = _ranges(table) is None and (table.label or False)
    return choices


def labelled_like(graph: Graph, earlier: Graph) -> Graph:
    pairs = zip(LABEL_KEYWORDS, graph.tables, earlier.tables, strict=False)
    tables: dict[str, Any] = {name: _labelled_like(table, known) for name, table, known in pairs}
    return replace(graph, **tables)


def _labelled_like(table: Table, known: Table) -> Table:
    """Amounts fall into the earlier ranges. A class column under another name must be no earlier column, and fit."""
    ranges = _ranges(known)
    if ranges is not None and known.label in table.frame.select_dtypes("number"):
        classes = pd.cut(
            table.frame[known.label], [-np.inf, *ranges.iloc[1:], np.inf], right=False, labels=ranges.index
        )
        return replace(table, frame=table.frame.assign(**{str(known.label): classes.astype("str")}), label=known.label)
    fits = table.label not in known.columns and set(table.classes) & set(known.classes)
    return table if fits or table.label in (None, known.label) else replace(table, label=None)


def _ranges(table: Table) -> pd.Series | None:
    """The rising lower bound of each class, if the import cut them from amounts and named them by their bounds."""
    names = pd.Series(table.classes, table.classes, dtype="str")
    bounds = pd.to_numeric(names.str.replace(r" to (under )?\S+$", "", regex=True), errors="coerce")
    are_cut = names.str.contains(" to under ").any() and bounds.notna().all() and bounds.is_unique
    return bounds.sort_values() if are_cut else None
