"""Bring what an earlier release stored up to today's format, so that the rest of the code knows only that one."""

from dataclasses import replace

import numpy as np
import pandas as pd

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.identity import inherited
from dcnn_viz.core.table import Edges
from dcnn_viz.core.wording import shortened
from dcnn_viz.learning.results.migration import from_format_1
from dcnn_viz.saving.bundles import FORMAT, TABLES, TRAINED, Bundle, as_trained, coded_text, graph_from, table_bundle

Bundles = dict[str, Bundle]


def known_format(version: object, what: str) -> int:
    if str(version) not in map(str, range(1, FORMAT + 1)):
        raise GraphError(f"{what} has format {shortened(version)}, and this app reads up to {FORMAT}. Update the app.")
    return int(str(version))


def migrated(bundles: Bundles, version: int) -> Bundles:
    """Call it within `refusing_damage`."""
    for step in STEPS[version - 1 :]:
        bundles = step(bundles)
    return bundles


def _from_format_1(old: Bundles) -> Bundles:
    bundles = {name: _as_table(each) if name.removeprefix(TRAINED) in TABLES else each for name, each in old.items()}
    if "run" in bundles:
        bundles["run"] = Bundle(*from_format_1(*bundles["run"]))
    graph = trained = graph_from(bundles)
    if any(TRAINED + name in bundles for name in TABLES):
        trained = _with_identities_of(graph, graph_from(as_trained(bundles)))
    for prefix, version in (("", graph), (TRAINED, trained))[: 1 + (trained is not graph)]:
        tables = replace(version, edges=_mirrored_by_pair(version.edges)).tables
        bundles |= {prefix + name: table_bundle(table) for name, table in zip(TABLES, tables, strict=False)}
    return bundles


def _as_table(old: Bundle) -> Bundle:
    """Format 1 spelled out every cell of text."""
    text, codes = coded_text({name: pd.Series(cells, dtype="str") for name, cells in old.meta["text"].items()})
    return Bundle(old.meta | {"text": text, "other_splits": []}, old.arrays | codes | {"mirrored": np.array([False])})


def _mirrored_by_pair(edges: Edges) -> Edges:
    """Format 1 took each pair that was listed both ways with equal weights for one edge."""
    if not len(edges):
        return edges
    listed, (sources, targets) = edges.listed(), edges.ends.T
    return replace(edges, mirrored=listed[sources, targets] == listed[targets, sources])


def _with_identities_of(graph: Graph, trained: Graph) -> Graph:
    """Format 1 matched nodes by their ids, unless the edges showed that the nodes had only been renamed."""
    if len(graph.nodes) == len(trained.nodes) and np.array_equal(graph.edges.ends, trained.edges.ends):
        graph = replace(graph, nodes=replace(graph.nodes, frame=graph.nodes.frame.set_axis(trained.nodes.frame.index)))
    return inherited(trained, graph)


STEPS = (_from_format_1,)
