"""A graph as tables that upload to the same graph and run. Rows come in blocks, which bounds the memory."""

import io
import json
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.settings import Settings
from dcnn_viz.core.table import Edges, Table
from dcnn_viz.learning.results.run import Run
from dcnn_viz.reading.guess.export_marks import CLASS_SUFFIX, FEATURE_SUFFIX, UNUSED_PREFIX
from dcnn_viz.reading.importer import import_files
from dcnn_viz.reading.sources import Source
from dcnn_viz.reading.tables.listing import has_reverse, pairs_agree
from dcnn_viz.saving.bundles import refusing_damage
from dcnn_viz.saving.tables import csv_bytes, has_own_split, result_columns, row_keys

SETTINGS_FILE = "dcnn_settings.json"
ROLE_NAMES = {"label": "class", "name": "name", "split": "split", "weight": "weight"}
RESERVED = ("id", "source", "target", "graph_id", "type", *ROLE_NAMES.values())
BLOCK_CELLS, BLOCK_ROWS = 2_000_000, 10_000
EXCERPT_ROWS, EXCERPT_NUMBERS = 5_000, 50  # enough to see what the reader would guess


@dataclass(frozen=True, eq=False)
class Exported:
    """One table of a graph, with its keys before its columns and a run's results after them."""

    graph: Graph
    table: Table
    run: Run | None = None
    new_names: Mapping[str, str] = field(default_factory=dict)  # of columns whose role the reader would mistake

    def blocks(self) -> Iterator[pd.DataFrame]:
        size = min(BLOCK_CELLS // (len(self.table.columns) + 1) + 1, BLOCK_ROWS)
        return (self.rows(slice(start, start + size)) for start in range(0, max(len(self.table), 1), size))

    def rows(self, rows: slice) -> pd.DataFrame:
        graph, table = self.graph, self.table
        keys, cells = row_keys(graph, table, rows), table.cells(rows)
        if isinstance(table, Edges) and graph.directed:
            keys["Type"] = "Directed"
        if graph.members is not None and graph.membership is not None and table is not graph.members:
            members = graph.membership[table.ends[rows, 0] if isinstance(table, Edges) else rows]
            keys["graph_id"] = graph.members.frame.index[members]
        if self.run is None:
            return pd.concat([keys, cells.rename(columns=self.new_names)], axis=1)
        results = result_columns(self.run, rows=rows)
        if self._has_own_split:
            cells = cells.drop(columns=list(table.other_splits)).assign(
                **{table.split or "split": results["dcnn_split"]}
            )
        return pd.concat([keys, cells.rename(columns=self.new_names), results], axis=1)

    @cached_property
    def _has_own_split(self) -> bool:
        return self.run is not None and has_own_split(self.run)


def exported_tables(graph: Graph, run: Run | None) -> dict[str, Exported]:
    """Columns keep their names where the reader would guess their roles."""
    graph = replace(graph, edges=_unambiguous(graph.edges))
    tables, excerpt = _by_name(graph), _excerpt(graph)
    for (name, each), tried, guess in zip(tables.items(), excerpt.tables, _read_back(excerpt), strict=False):
        results = run if run and run.task.kind == name.removesuffix("s") else None
        is_guessed = _roles(guess) == _roles(tried) and each.rows(slice(0)).columns.is_unique and not each.table.sparse
        doubted = set(tried.features) - set(guess.features if guess else ())
        new_names = {} if is_guessed else _by_role(each.table, doubted)
        if new_names and name == "nodes" and (label := each.table.label) and label.lower() not in RESERVED:
            new_names[label] = label + CLASS_SUFFIX  # under another name it would not give way to a newer table's
        tables[name] = replace(each, run=results, new_names=new_names)
    return tables


def graph_files(graph: Graph) -> list[Source]:
    """Named like sheets of the graph, which says where they came from and keeps its title when they are read."""
    tables = exported_tables(graph, None).items()
    return [_as_file(kind, table)._replace(name=f"{graph.title} [{kind} from the page]") for kind, table in tables]


def graph_zip(graph: Graph, run: Run | None, settings: Settings) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, table in exported_tables(graph, run).items():
            with archive.open(f"{name}.csv", "w", force_zip64=True) as file:
                file.writelines(_csv_blocks(table))
        archive.writestr(SETTINGS_FILE, json.dumps(asdict(run.settings if run else settings), indent=1))
    return buffer.getvalue()


def exported_settings(sources: Sequence[Source]) -> Settings | None:
    """Those that came with exported tables, in their zip or beside them."""
    for source in sources:
        with refusing_damage(SETTINGS_FILE, "Export the tables again, or leave that file out."):
            if source.name == SETTINGS_FILE:
                return Settings(**json.loads(source.data))
            with suppress(zipfile.BadZipFile, KeyError), zipfile.ZipFile(io.BytesIO(source.data)) as archive:
                return Settings(**json.loads(archive.open(SETTINGS_FILE).read(10_000)))
    return None


def _by_name(graph: Graph) -> dict[str, Exported]:
    return {
        name: Exported(graph, table) for name, table in zip(("nodes", "edges", "graphs"), graph.tables, strict=False)
    }


def _csv_blocks(table: Exported) -> Iterator[bytes]:
    return (csv_bytes(block, with_header=place == 0) for place, block in enumerate(table.blocks()))


def _as_file(name: str, table: Exported) -> Source:
    return Source(f"{name}.csv", b"".join(_csv_blocks(table)))


def _unambiguous(edges: Edges) -> Edges:
    """Pairs listed both ways are read as mirrored if all have equal weights. Where that misleads, they go one way."""
    if edges.directed or edges.weight is None:
        return edges
    rows = np.flatnonzero(has_reverse(edges.ends) & (edges.ends[:, 0] != edges.ends[:, 1]))
    listed = edges.listed(rows)
    if np.all(edges.mirrored_rows[rows] == pairs_agree(listed)):
        return edges
    ends, weights = edges.ends.copy(), edges.weights.copy()
    ends[rows] = np.sort(ends[rows], axis=1)
    pairs = tuple(ends[rows].T)
    total = (listed + listed.T)[pairs]
    weights[rows] *= edges.adjacency[pairs] / np.where(total > 0, total, 1)
    return replace(edges, frame=edges.frame.assign(**{edges.weight: weights}), ends=ends, mirrored=False)


def _excerpt(graph: Graph) -> Graph:
    """The first rows of a large graph, with the first of its number columns."""
    edges = graph.edges.only(np.arange(min(len(graph.edges), EXCERPT_ROWS)))
    rows = np.union1d(edges.ends, np.arange(min(len(graph.nodes), EXCERPT_ROWS)))
    frame = graph.nodes.frame
    frame = frame.drop(
        columns=frame.select_dtypes("number").columns.intersection(graph.nodes.features)[EXCERPT_NUMBERS:]
    )
    features = tuple(name for name in graph.nodes.features if name in frame)
    nodes = replace(graph.nodes, frame=frame, sparse=None, features=features).only(rows)
    edges = replace(edges, ends=np.searchsorted(rows, edges.ends), node_count=len(rows))
    if graph.members is None or graph.membership is None:
        return Graph(nodes=nodes, edges=edges)
    members, membership = np.unique(graph.membership[rows], return_inverse=True)
    return Graph(nodes=nodes, edges=edges, members=graph.members.only(members), membership=membership)


def _read_back(graph: Graph) -> list[Table | None]:
    with suppress(GraphError):
        return [*import_files([_as_file(*each) for each in _by_name(graph).items()]).graph.tables, None]
    return [None] * len(graph.tables)


def _by_role(table: Table, doubted: set[str]) -> dict[str, str]:
    """Names that leave the reader no doubt. Sparse columns are words, and any of them may look like a role."""
    features = set(table.features)
    names = {name: UNUSED_PREFIX + name for name in table.columns if name not in features}
    doubted = doubted | (features - set(table.frame)) | {name for name in features if name.lower() in RESERVED}
    names |= {name: name + FEATURE_SUFFIX for name in doubted}
    names |= {name: f"split {number}" for number, name in enumerate(table.other_splits, 2)}
    return names | {column: new for role, new in ROLE_NAMES.items() if (column := getattr(table, role, None))}


def _roles(table: Table | None) -> list[object]:
    return [getattr(table, role, None) for role in (*ROLE_NAMES, "other_splits", "features")]
