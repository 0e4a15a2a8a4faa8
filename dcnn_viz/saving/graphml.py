"""A graph as GraphML, written in blocks. NetworkX would hold it all, and turn undirected edges around."""

import gzip
import io
import re
from collections.abc import Iterator
from xml.sax.saxutils import escape

import numpy as np
import pandas as pd
import pyarrow as pa

from dcnn_viz.core.graph import Graph
from dcnn_viz.core.table import Table
from dcnn_viz.learning.results.run import Run
from dcnn_viz.saving.graph_tables import Exported, exported_tables
from dcnn_viz.saving.tables import result_cells

KINDS = {"i": "long", "u": "long", "f": "double"}
CELL_BYTES = 40  # about what one value or one end takes, with its tags
TEXT_CELLS = 30_000  # that are held as text at once
PLAIN_UP_TO = 40_000_000  # bytes; a download is held in memory, so a larger file is compressed
DEFAULTS_PAST = 50  # number columns. Not every reader fills in a default, so a narrow table spells its zeros out.


def is_compressed(graph: Graph, run: Run | None) -> bool:
    return CELL_BYTES * (result_cells(run) + sum(map(_written_cells, graph.tables))) > PLAIN_UP_TO


def _written_cells(table: Table) -> int:
    if len(table.columns) <= DEFAULTS_PAST:
        return len(table) * (1 + len(table.columns))
    return len(table) + table.encoded.values.size  # of a sparse matrix, the cells that are not 0


def graphml(graph: Graph, run: Run | None) -> bytes:
    buffer = io.BytesIO()
    file = gzip.GzipFile(fileobj=buffer, mode="wb", compresslevel=3) if is_compressed(graph, run) else buffer
    file.writelines(text.encode() for text in _document(exported_tables(graph, run)))
    if file is not buffer:
        file.close()
    return buffer.getvalue()


def _document(tables: dict[str, Exported]) -> Iterator[str]:
    graph = tables["nodes"].graph
    elements = [
        _Elements("node", ["id"], tables["nodes"], tables.get("graphs")),
        _Elements("edge", ["source", "target"], tables["edges"]),
    ]
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for each in elements:
        yield from each.declarations()
    yield f'<graph edgedefault="{"directed" if graph.directed else "undirected"}">\n'
    for each in elements:
        yield from map(each.written, each.blocks())
    yield "</graph>\n</graphml>\n"


class _Elements:
    """The nodes or the edges. GraphML has no table of graphs, so each node of a collection carries its graph's row."""

    def __init__(self, tag: str, ends: list[str], table: Exported, members: Exported | None = None) -> None:
        self.tag, self.ends, self.table = tag, ends, table
        self.members = members.rows(slice(None)).set_index("graph_id") if members else None
        self.dtypes = self._data(table.rows(slice(0))).dtypes
        own = table.table
        is_wide = len(own.columns) > DEFAULTS_PAST
        # A gap must stay a gap, so a column that has one gets no default.
        whole = [
            name for name, cells in own.frame.items() if is_wide and cells.dtype.kind in KINDS and not cells.hasnans
        ]
        whole += own.sparse.names if own.sparse else ()
        self.has_default = self.dtypes.index.isin([table.new_names.get(name, name) for name in whole])

    def declarations(self) -> Iterator[str]:
        for place, (name, dtype) in enumerate(self.dtypes.items()):
            head = f'<key id="{self.tag[0]}{place}" for="{self.tag}" attr.name="{_xml_text(name)}"'
            default = "<default>0</default>" * int(self.has_default[place])
            yield f'{head} attr.type="{KINDS.get(dtype.kind, "string")}">{default}</key>\n'

    def blocks(self) -> Iterator[pd.DataFrame]:
        """The table's own blocks, cut down to what may be held as text."""
        table = self.table.table
        size = TEXT_CELLS * len(table) // (_written_cells(table) + result_cells(self.table.run) + 1) + 1
        return (block[start : start + size] for block in self.table.blocks() for start in range(0, len(block), size))

    def written(self, block: pd.DataFrame) -> str:
        data = self._data(block)
        lines = [[f"<{self.tag}"] for _ in range(len(block))]
        for end in self.ends:
            for line, value in zip(lines, block[end].tolist(), strict=True):
                line.append(f' {end}="{_xml_text(value)}"')
        for line in lines:
            line.append(">")
        for dtype in self.dtypes.unique():
            places = np.flatnonzero(self.dtypes == dtype)
            values = data.iloc[:, places].to_numpy()
            rows, columns = np.nonzero(pd.notna(values) & ~((values == 0) & self.has_default[places]))
            cells = values[rows, columns]
            # Arrow gives a float32 the few digits that it has, where Python would make up seventeen.
            texts = pa.array(cells).cast("string").to_pylist() if dtype.kind in KINDS else map(_xml_text, cells)
            for row, place, text in zip(rows.tolist(), places[columns].tolist(), texts, strict=True):
                lines[row].append(f'<data key="{self.tag[0]}{place}">{text}</data>')
        return "".join(f"{''.join(line)}</{self.tag}>\n" for line in lines)

    def _data(self, block: pd.DataFrame) -> pd.DataFrame:
        is_directed_edges = self.tag == "edge" and self.table.graph.directed
        data = block.drop(columns=[*self.ends, *["Type"] * is_directed_edges])
        if self.members is None:
            return data
        clashes = {name: f"{name} of graph" for name in self.members.columns.intersection(data.columns)}
        return data.join(self.members.rename(columns=clashes), on="graph_id")


_SPECIAL = re.compile('[\x00-\x1f&<>"]')


def _xml_text(value: object) -> str:
    """XML has no way to write most control characters."""
    text = str(value)
    if not _SPECIAL.search(text):
        return text
    text = re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f]", "\ufffd", text)
    return escape(text, {'"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"})
