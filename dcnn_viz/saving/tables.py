"""Results and graphs as CSV."""

import codecs
import io
import zipfile
from collections.abc import Mapping
from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa
from pandas.api.types import is_numeric_dtype
from pyarrow import csv

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.table import PARTS, Edges, Table
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.results.run import Run, named
from dcnn_viz.learning.train.split import deal
from dcnn_viz.reading.importer import import_files
from dcnn_viz.reading.sources import Source
from dcnn_viz.reading.spreadsheet_text import protect

RESERVED = ("id", "source", "target", "graph_id", "class", "name", "weight", "split", "type")


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """With the byte-order mark that tells Excel the encoding, and no cell that it would run as a formula."""
    columns = [
        pa.array(cells if is_numeric_dtype(cells) else protect(cells.astype("str"))) for _, cells in frame.items()
    ]
    header = protect(frame.columns.to_series().astype("str")).tolist()
    buffer = io.BytesIO()
    csv.write_csv(pa.table(columns, names=header), buffer)
    return codecs.BOM_UTF8 + buffer.getvalue()


def zip_bytes(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def result_columns(run: Run, probabilities: np.ndarray | None = None) -> pd.DataFrame:
    """One row for each example. The dcnn_ prefix keeps these from ever being read back as features."""
    probabilities = run.probabilities if probabilities is None else probabilities
    columns = {
        "dcnn_predicted": named(probabilities.argmax(axis=1), run.classes),
        "dcnn_confidence": probabilities.max(axis=1),
        "dcnn_split": named(run.parts, PARTS),
    }
    columns |= {f"dcnn_p_{name}": probabilities[:, code] for code, name in enumerate(run.classes)}
    return pd.DataFrame(columns, run.task.table.frame.index)


def predictions_csv(run: Run, refitted: np.ndarray | None = None) -> bytes:
    """With `refitted` probabilities every label has trained, so no row is marked as held out."""
    results = result_columns(run, refitted)
    if refitted is not None:
        results["dcnn_split"] = results["dcnn_split"].mask(run.parts >= 0, "train")
    return csv_bytes(pd.concat([example_keys(run.task), results], axis=1))


def baseline_csv(task: Task, predictions: pd.DataFrame) -> bytes:
    results = predictions.drop(columns="label").add_prefix("dcnn_").set_axis(task.table.frame.index)
    return csv_bytes(pd.concat([example_keys(task), results], axis=1))


def example_keys(task: Task) -> pd.DataFrame:
    """The original ids of the examples, with their names and labels."""
    table = task.table
    keys = _keys(task.graph, table)
    shown = {"name": table.name, "class": table.label}
    return keys.assign(**{role: table.frame[column] for role, column in shown.items() if column})


def by_hop_csv(values: np.ndarray, ids: pd.Index) -> bytes:
    """K or P·X, with a row for each node and a column for each hop."""
    return csv_bytes(pd.DataFrame({"id": ids, **{f"hop {hop}": row for hop, row in enumerate(values)}}))


def graph_zip(graph: Graph, run: Run | None) -> bytes:
    return zip_bytes(dict(graph_files(graph, run)))


def graph_files(graph: Graph, run: Run | None) -> list[Source]:
    return _as_files(graph_tables(graph, run))


def graph_tables(graph: Graph, run: Run | None) -> dict[str, pd.DataFrame]:
    """Tables that upload to the same graph and run.

    Columns keep their names where the reader would guess their roles. Elsewhere they get names that it is sure of.
    """
    pairs = dict(zip(("nodes", "edges", "graphs"), graph.tables, strict=False))
    tables = {name: _with_keys(graph, table, table.frame) for name, table in pairs.items()}
    guessed: list[Table | None] = [None] * len(pairs)
    with suppress(GraphError):
        guessed[:] = [*import_files(_as_files(tables)).graph.tables, None]
    for (name, table), guess in zip(pairs.items(), guessed, strict=False):
        if _roles(guess) != _roles(table) or not tables[name].columns.is_unique:
            tables[name] = _with_keys(graph, table, _by_role(table))
        if run and run.task.kind == name.removesuffix("s"):
            results = result_columns(run)
            tables[name] = pd.concat([tables[name], results], axis=1)
            if has_own_split(run):
                tables[name][table.split if table.split in tables[name] else "split"] = results["dcnn_split"]
    return tables


def _as_files(tables: Mapping[str, pd.DataFrame]) -> list[Source]:
    return [Source(f"{name}.csv", csv_bytes(frame)) for name, frame in tables.items()]


def _roles(table: Table | None) -> list[object]:
    return [getattr(table, role, None) for role in ("label", "name", "split", "weight", "features")]


def _with_keys(graph: Graph, table: Table, columns: pd.DataFrame) -> pd.DataFrame:
    keys = _keys(graph, table)
    if table is graph.edges and graph.directed:
        keys["Type"] = "Directed"
    if graph.members is not None and graph.membership is not None and table is not graph.members:
        members = graph.membership[graph.edges.ends[:, 0]] if table is graph.edges else graph.membership
        keys["graph_id"] = graph.members.frame.index[members]
    return pd.concat([keys, columns], axis=1)


def has_own_split(run: Run) -> bool:
    """Whether the seed alone would deal another split, as it would after labels were painted."""
    return not np.array_equal(deal(run.task), run.parts)


def _keys(graph: Graph, table: Table) -> pd.DataFrame:
    if isinstance(table, Edges):
        ids = graph.nodes.frame.index
        return pd.DataFrame({"source": ids[table.ends[:, 0]], "target": ids[table.ends[:, 1]]}, table.frame.index)
    return table.frame.index.to_frame(name="graph_id" if table is graph.members else "id")


def _by_role(table: Table) -> pd.DataFrame:
    roles = {table.label: "class", table.name: "name", table.split: "split", getattr(table, "weight", None): "weight"}
    features = set(table.features)

    def exported(column: str) -> str:
        if column in roles:
            return roles[column]
        if column not in features:
            return f"dcnn_unused_{column}"
        return f"{column} (feature)" if column.lower() in RESERVED else column

    return table.frame.rename(columns=exported)
