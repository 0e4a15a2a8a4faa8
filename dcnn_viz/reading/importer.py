"""Files in any order to a graph."""

import io
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
import pandas as pd

from dcnn_viz.core.graph import Graph
from dcnn_viz.core.table import Edges, Table
from dcnn_viz.reading.archives import unzip
from dcnn_viz.reading.choices import GUESS_ALL, Choices
from dcnn_viz.reading.sources import Source


class Imported(NamedTuple):
    graph: Graph
    choices: Choices
    options: dict[str, tuple[str, ...]]
    previews: dict[str, pd.DataFrame]


def combine(held: Sequence[Source], dropped: Sequence[Source]) -> tuple[Source, ...]:
    completes = len(dropped) == 1 and len(held) == 1 and held[0].name != dropped[0].name
    return (*held, *dropped) if completes else tuple(dropped)


def _tables(source: Source) -> list[pd.DataFrame]:
    if source.name.endswith(".parquet"):
        return [pd.read_parquet(io.BytesIO(source.data))]
    if not source.name.endswith(".zip"):
        text = dict.fromkeys(["source", "target", "id", "graph_id", "class"], "str")
        return [pd.read_csv(io.BytesIO(source.data), dtype=text)]
    parts = {name: data for name, data in unzip(source).items() if "README" not in name}

    def part(suffix: str) -> pd.DataFrame | None:
        found = [data for name, data in parts.items() if name.endswith(f"_{suffix}.txt")]
        return pd.read_csv(io.BytesIO(found[0]), header=None) if found else None

    edges = part("A").set_axis(["source", "target"], axis=1)
    if part("edge_labels") is not None:
        edges["class"] = part("edge_labels")[0]
    nodes = pd.DataFrame({"graph_id": part("graph_indicator")[0], "node type": part("node_labels")[0]})
    graphs = pd.DataFrame({"class": part("graph_labels")[0]})
    tables = [edges[edges.source <= edges.target], nodes.assign(id=nodes.index + 1)]
    return [table.astype("str") for table in (*tables, graphs.assign(graph_id=graphs.index + 1))]


def import_files(files: Sequence[Source], choices: Choices = GUESS_ALL) -> Imported:
    tables = [table for source in files for table in _tables(source)]
    edges = next(table for table in tables if "source" in table).reset_index(drop=True)
    nodes = next((table for table in tables if "id" in table), pd.DataFrame({"id": []}, dtype="str")).set_index("id")
    ends = edges[["source", "target"]].to_numpy().ravel()
    nodes = nodes.reindex(nodes.index.append(pd.Index(ends, dtype="str")).unique())
    edges = edges.drop(columns=["source", "target"])
    members = membership = None
    if "graph_id" in nodes:
        graphs = next(table for table in tables if "graph_id" in table and "id" not in table).set_index("graph_id")
        members, membership = Table(frame=graphs, label="class"), graphs.index.get_indexer(nodes.pop("graph_id"))
    label = next((name for name in ("class", "club", "subject", "side", "community") if name in nodes), None)
    edge_label = next((name for name in ("class", "relation", "bond_type") if name in edges), None)
    weight = "weight" if "weight" in edges else None
    graph = Graph(
        nodes=Table(frame=nodes, label=label, features=tuple(nodes.columns)),
        edges=Edges(
            frame=edges,
            ends=np.asarray(nodes.index.get_indexer(ends)),
            node_count=len(nodes),
            directed=bool(choices.directed),
            weight=weight,
            label=edge_label,
            features=tuple(name for name in edges.columns if name != weight),
        ),
        members=members,
        membership=membership,
        title=PurePath(files[0].name).stem,
    )
    made = Choices(source="source", target="target", weight=weight or False, label=label or False)
    previews = {source.name: table.head() for source, table in zip(files, tables, strict=False)}
    return Imported(graph, made, {"weight": tuple(edges.columns), "label": tuple(nodes.columns)}, previews)
