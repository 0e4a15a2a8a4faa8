"""What each answer to a question would give, to show on its button."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.wording import counted
from dcnn_viz.reading.importer import Parsed, interpret
from dcnn_viz.reading.questions import Question
from dcnn_viz.reading.sources import with_choices


def outcomes(parsed: Parsed, question: Question) -> tuple[str, ...]:
    """What each answer would give, such as "7 nodes". It is empty where an answer leads to no graph yet."""

    def graph_after(choices: Mapping[str, object]) -> Graph | None:
        sources = with_choices(parsed.sources, question.origin, choices)
        try:
            return interpret(replace(parsed, sources=sources), forgiving=True).graph
        except GraphError:
            return None

    return _differences(graph_after(answer.choices) for answer in question.answers)


def _differences(graphs: Iterable[Graph | None]) -> tuple[str, ...]:
    """For each graph, the facts in which it differs from the others, or else its size."""
    facts = [_facts(graph) if graph else [] for graph in graphs]
    varying = [at for at, each in enumerate(zip(*filter(None, facts), strict=True)) if len(set(each)) > 1]
    return tuple(", ".join(each[at] for at in varying[:2] or (0, 1)) if each else "" for each in facts)


def _facts(graph: Graph) -> list[str]:
    A = graph.adjacency
    classes = (
        len(table.classes) if table and table.label else 0 for table in (graph.nodes, graph.edges, graph.members)
    )
    sizes = (np.bincount(table.class_codes + 1)[1:].max(initial=0) for table in graph.tables)
    return [
        counted(len(graph.nodes), "node"),
        counted(graph.edge_count, "edge"),
        *map(counted, classes, ("class", "edge class", "graph class")),
        f"{sum(np.count_nonzero(table.class_codes < 0) for table in graph.tables if table.label):,} unlabelled",
        f"{max(sizes, default=0):,} in the largest class",
        f"total weight {A.sum() if graph.directed else (A.sum() + A.trace()) / 2:,.8g}",
    ]
