"""Results and graphs as CSV."""

import io
import zipfile
from collections.abc import Mapping

import numpy as np
import pandas as pd

from dcnn_viz.core.graph import Graph
from dcnn_viz.core.table import PARTS, Edges, Table
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.run import Run, named
from dcnn_viz.learning.splits import deal
from dcnn_viz.reading.spreadsheet_text import protect

RESERVED = ("id", "source", "target", "graph_id", "class", "name", "weight", "split", "type")


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """With the byte-order mark that tells Excel the encoding, and no cell that it would run as a formula."""
    frame = frame.copy(deep=False)
    for name in frame.select_dtypes(exclude="number"):
        frame[name] = protect(frame[name].astype("str"))
    header = protect(frame.columns.to_series().astype("str")).tolist()
    return frame.to_csv(index=False, header=header, lineterminator="\r\n").encode("utf-8-sig")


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
    return zip_bytes({f"{name}.csv": csv_bytes(frame) for name, frame in graph_tables(graph, run).items()})


def graph_tables(graph: Graph, run: Run | None) -> dict[str, pd.DataFrame]:
    """Tables that upload to the same graph and run: each role gets the column name that the reader is sure of."""
    tables = {}
    for name, table in zip(("nodes", "edges", "graphs"), graph.tables, strict=False):
        keys = _keys(graph, table)
        if isinstance(table, Edges) and graph.directed:
            keys["Type"] = "Directed"
        if graph.members is not None and graph.membership is not None and table is not graph.members:
            members = graph.membership[graph.edges.ends[:, 0]] if table is graph.edges else graph.membership
            keys["graph_id"] = graph.members.frame.index[members]
        tables[name] = pd.concat([keys, _by_role(table)], axis=1)
        if run and run.task.kind == name.removesuffix("s"):
            tables[name] = with_results(tables[name], run)
    return tables


def with_results(frame: pd.DataFrame, run: Run) -> pd.DataFrame:
    results = result_columns(run)
    frame = pd.concat([frame.drop(columns=results.columns, errors="ignore"), results], axis=1)
    return frame.assign(split=results["dcnn_split"]) if has_own_split(run) else frame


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
