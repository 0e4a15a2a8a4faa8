"""Read new files as an earlier graph was read, so that each column plays the same role in both."""

import re
from collections.abc import Sequence
from typing import Any

from dcnn_viz.core.graph import Graph
from dcnn_viz.reading.choices import OF_ONE_FILE
from dcnn_viz.reading.sources import Source

LABEL_KEYWORDS = {"nodes": "label", "edges": "edge_label", "members": "graph_label"}
_ON_ROLES = re.compile(r"^(The class |Left out of the \w+ features|Gaps in |Which rows train)|splits into train")
_ON_THE_WHOLE = re.compile(r" has no row for | is a table of nodes|^Kept .* without edges")


def choices_like(graph: Graph, sources: Sequence[Source]) -> dict[str, Any]:
    """The graph's roles, and what the user said of the `sources` that it came from."""
    said = {key: value for source in sources for key, value in source.choices.made.items() if key not in OF_ONE_FILE}
    choices = {"weight": graph.edges.weight or False} | said | {"directed": graph.directed, "ranges": None}
    for name, keyword in LABEL_KEYWORDS.items():
        if (table := getattr(graph, name)) is not None:
            choices[keyword] = table.class_ranges is None and (table.label or False)
    return choices


def notes_that_hold(graph: Graph, is_appended: bool) -> tuple[str, ...]:
    """Of the import's notes on new files. The earlier graph settles the roles, and has what appended rows lack."""
    return tuple(
        note for note in graph.notes if not (_ON_ROLES.search(note) or (is_appended and _ON_THE_WHOLE.search(note)))
    )
