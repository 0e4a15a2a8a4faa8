"""Import files that a test writes inline."""

import io
import zipfile

import openpyxl
import pandas as pd
import pytest
from scipy import sparse

from dcnn_viz.core.graph import Graph
from dcnn_viz.reading.importer import import_files
from dcnn_viz.reading.questions import OpenQuestion, Question
from dcnn_viz.reading.sources import Source


def source(name: str, content: str | bytes) -> Source:
    return Source(name, content.encode() if isinstance(content, str) else content)


def imported(*contents, name="a.csv", **choices):
    """The files are called a.csv, b.csv and so on, so that their names give no hint."""
    names = [name, "b.csv", "c.csv"]
    return import_files([source(*pair).choosing(**choices) for pair in zip(names, contents, strict=False)])


def asked(*contents, **choices) -> Question:
    """The question that stops an import."""
    with pytest.raises(OpenQuestion) as caught:
        imported(*contents, **choices)
    return caught.value.question


def read(*contents, **choices) -> Graph:
    return imported(*contents, **choices).graph


def weights(graph: Graph) -> dict[str, float]:
    """Like {"a-b": 1}, or {"a>b": 1} in a directed graph."""
    ids = graph.node_ids
    entries = (graph.adjacency if graph.directed else sparse.triu(graph.adjacency)).todok().items()
    if graph.directed:
        return {f"{ids[i]}>{ids[j]}": weight for (i, j), weight in entries}
    return {"-".join(sorted((ids[i], ids[j]))): weight for (i, j), weight in entries}


def labels(graph: Graph) -> dict[str, str | None]:
    return dict(zip(graph.node_ids, graph.labels, strict=True))


def notes(graph: Graph) -> str:
    return " ".join(graph.notes)


def zipped(files: dict[str, str | bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def workbook(**sheets: list[list]) -> bytes:
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(buffer)
    return buffer.getvalue()


def answered(question: Question, answer: int, *contents, **choices) -> Graph:
    return read(*contents, **choices | question.answers[answer].choices)


def ring(ids, header="source,target") -> str:
    ids = list(ids)
    return "\n".join([header, *(f"{u},{v}" for u, v in zip(ids, ids[1:] + ids[:1], strict=True))]).lstrip() + "\n"


def node_table(**columns) -> str:
    """Rows for the nodes n0, n1 and so on."""
    return pd.DataFrame(columns).rename(index="n{}".format).to_csv(index_label="id")


def with_nodes(choices=None, **columns):
    """A ring with a node table."""
    count = len(next(iter(columns.values())))
    return imported(ring(f"n{at}" for at in range(count)), node_table(**columns), **choices or {})
