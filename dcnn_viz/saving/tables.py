"""Results as CSV."""

import codecs
import io
import zipfile
from collections.abc import Mapping

import numpy as np
import pandas as pd
import pyarrow as pa
from pandas.api.types import is_numeric_dtype
from pyarrow import csv

from dcnn_viz.core.graph import Graph
from dcnn_viz.core.table import PARTS, Edges, Table
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.findings.reasons import reasons
from dcnn_viz.learning.results.prediction import Applied
from dcnn_viz.learning.results.run import Run
from dcnn_viz.learning.results.scores import confidence_in, decide
from dcnn_viz.learning.results.trained import named
from dcnn_viz.learning.train.split import deal
from dcnn_viz.reading.tables.spreadsheet_text import protect


def csv_bytes(frame: pd.DataFrame, with_header: bool = True) -> bytes:
    """With the byte-order mark that tells Excel the encoding, and no cell that it would run as a formula."""
    columns = [
        pa.array(cells if is_numeric_dtype(cells) else protect(cells.astype("str"))) for _, cells in frame.items()
    ]
    header = protect(frame.columns.to_series().astype("str")).tolist()
    buffer = io.BytesIO()
    buffer.write(codecs.BOM_UTF8 * with_header)
    csv.write_csv(pa.table(columns, names=header), buffer, csv.WriteOptions(include_header=with_header))
    return buffer.getvalue()


def zip_bytes(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def result_columns(run: Run, probabilities: np.ndarray | None = None, rows: slice = slice(None)) -> pd.DataFrame:
    """One row for each example. The dcnn_ prefix keeps these from ever being read back as features."""
    probabilities = (run.probabilities if probabilities is None else probabilities)[rows]
    predicted = decide(probabilities, run.threshold)
    columns = {
        "dcnn_predicted": named(predicted, run.classes),
        "dcnn_confidence": confidence_in(predicted, probabilities),
        "dcnn_split": named(run.parts[rows], PARTS),
    }
    columns |= {f"dcnn_p_{name}": probabilities[:, code] for code, name in enumerate(run.classes)}
    return pd.DataFrame(columns, run.task.table.frame.index[rows])


def result_cells(run: Run | None) -> int:
    """The size of `result_columns`, without building them."""
    return run.probabilities.size + 3 * len(run.probabilities) if run else 0


def predictions_csv(run: Run, refitted: np.ndarray | None = None) -> bytes:
    """With `refitted` probabilities every label has trained, so no row is marked as held out, and none has reasons."""
    results = result_columns(run, refitted)
    if refitted is None:
        results["dcnn_reasons"] = reasons(run, np.arange(len(results)))
    else:
        results["dcnn_split"] = results["dcnn_split"].mask(run.task.table.class_codes >= 0, "train")
    return csv_bytes(pd.concat([example_keys(run.task), results], axis=1))


def applied_csv(applied: Applied) -> bytes:
    why = reasons(applied.moved, np.arange(len(applied.probabilities)))
    return _keyed_csv(applied.task, applied.predictions.assign(reasons=why))


def baseline_csv(task: Task, predictions: pd.DataFrame) -> bytes:
    return _keyed_csv(task, predictions.drop(columns="label"))


def _keyed_csv(task: Task, predictions: pd.DataFrame) -> bytes:
    results = predictions.add_prefix("dcnn_").set_axis(task.table.frame.index)
    return csv_bytes(pd.concat([example_keys(task), results], axis=1))


def example_keys(task: Task) -> pd.DataFrame:
    """The original ids of the examples, with their names and labels."""
    table = task.table
    keys = row_keys(task.graph, table)
    shown = {"name": table.name, "class": table.label}
    return keys.assign(**{role: table.frame[column] for role, column in shown.items() if column})


def by_hop_csv(values: np.ndarray, ids: pd.Index) -> bytes:
    """K or P·X, with a row for each node and a column for each hop."""
    return csv_bytes(pd.DataFrame({"id": ids, **{f"hop {hop}": row for hop, row in enumerate(values)}}))


def has_own_split(run: Run) -> bool:
    """Whether the seed alone would deal another split, as it would after labels were painted."""
    return run.split_summary.origin == "given" or not np.array_equal(deal(run.task), run.parts)


def row_keys(graph: Graph, table: Table, rows: slice = slice(None)) -> pd.DataFrame:
    index = table.frame.index[rows]
    if isinstance(table, Edges):
        ids, (sources, targets) = graph.nodes.frame.index, table.ends[rows].T
        return pd.DataFrame({"source": ids[sources], "target": ids[targets]}, index)
    return index.to_frame(name="graph_id" if table is graph.members else "id")
