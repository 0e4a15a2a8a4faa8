"""The memory that an import needs at its peak, from the bytes alone. The rates are measured, and rounded up."""

import re

import pyarrow as pa

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_CELLS, MAX_EDGES, MEGABYTE
from dcnn_viz.reading.files.archives import is_npz, is_zip, unpack, unzip
from dcnn_viz.reading.files.file import File, parsing
from dcnn_viz.reading.formats.parquet import is_parquet
from dcnn_viz.reading.sources import Source

_AT_LEAST = 30 * MEGABYTE
_PER_ROW, _PER_CELL, _PER_JSON_VALUE = 100, 28, 64


def parsing_bytes(source: Source) -> int:
    try:
        return _AT_LEAST + sum(map(_file_bytes, unpack(source)))
    except GraphError:  # the import will refuse it at the same point
        return _AT_LEAST


def _file_bytes(file: File) -> int:
    data = file.data
    if is_zip(file):
        return (16 if is_npz(file) else 8) * sum(map(len, unzip(file).values()))
    if is_parquet(file):
        from pyarrow import parquet

        with parsing(file.name, "a Parquet file"):
            metadata = parquet.read_metadata(pa.BufferReader(data))
        rows, cells = metadata.num_rows, metadata.num_rows * metadata.num_columns * _PER_CELL
    elif re.match(rb"\W*[<\[{]", data) or re.search(rb"\bgraph\s*\[", data[:20_000]):
        rows, cells = sum(map(data.count, (b"[", b"{", b"<edge", b"<node"))), data.count(b",") * _PER_JSON_VALUE
    else:
        rows = max(data.count(b"\n"), data.count(b"\r"))
        cells = (rows + max(map(data.count, (b",", b";", b"\t", b"|", b" ")))) * _PER_CELL
    # Python keeps text at up to four bytes to a character, and decoding holds a few copies.
    text = len(data) * (4 if data.isascii() else 10)
    return text + min(rows, 2 * MAX_EDGES) * _PER_ROW + min(cells, MAX_CELLS * _PER_JSON_VALUE)
