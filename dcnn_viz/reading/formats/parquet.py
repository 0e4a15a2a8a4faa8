"""Parquet tables."""

from uuid import UUID

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.limits import MAX_CELLS, MAX_EDGES, check_limit, check_table
from dcnn_viz.core.wording import listed
from dcnn_viz.reading.files.archives import check_size
from dcnn_viz.reading.files.file import File, parsing
from dcnn_viz.reading.tables.columns import text_array, trimmed
from dcnn_viz.reading.tables.sheet import Sheet, by_name


def is_parquet(file: File) -> bool:
    return file.data.startswith(b"PAR1") and b"\0" in file.data


def read_parquet(file: File) -> Sheet:
    from pyarrow import parquet

    unpacked = f"{file.name}, once unpacked,"
    with parsing(file.name, "a Parquet file"):
        metadata = parquet.read_metadata(pa.BufferReader(file.data))
        check_limit(metadata.num_rows, MAX_EDGES, "rows", file.name)
        check_table(metadata.num_rows, metadata.num_columns, file.name)
        groups = [metadata.row_group(index) for index in range(metadata.num_row_groups)]
        check_size(sum(group.total_byte_size for group in groups), unpacked)
        leaves = [metadata.schema.column(index) for index in range(metadata.num_columns)]
        lists = [index for index, leaf in enumerate(leaves) if leaf.max_repetition_level]
        check_limit(
            sum(group.column(index).num_values for group in groups for index in lists), MAX_CELLS, "cells", file.name
        )
        # Text stays a dictionary until its full size is known: one long value may be repeated a million times.
        texts = [leaf.path for leaf in leaves if leaf.physical_type == "BYTE_ARRAY"]
        table = parquet.ParquetFile(pa.BufferReader(file.data), metadata=metadata, read_dictionary=texts).read()
        check_size(sum(map(_text_bytes, table.columns)), unpacked)
        columns = _index_first(by_name(table.column_names, map(_plain_column, table.columns)), table)
    sheet = Sheet.of(file.name, {name: column for name, column in columns.items() if column is not None})
    nested = [name for name, column in columns.items() if column is None]
    return sheet.noting(f"Left out {listed(nested)} of {file.name}: neither numbers nor text.") if nested else sheet


def _index_first(columns: dict[str, pa.Array | None], table: pa.Table) -> dict[str, pa.Array | None]:
    """pandas puts its index last, and keeps one of evenly spaced numbers only in the metadata."""
    first: dict[str, pa.Array | None] = {}
    for index in (table.schema.pandas_metadata or {}).get("index_columns", ()):
        if isinstance(index, str):
            first[index] = columns.get(index)
        elif index["name"] is not None or (index["start"], index["step"]) != (0, 1):
            ids = index["start"] + index["step"] * np.arange(len(table))
            first[str(index["name"] or "__index_level_0__")] = pa.array(ids)
    return first | columns


def _text_bytes(column: pa.ChunkedArray) -> int:
    if not pa.types.is_dictionary(column.type) or pa.types.is_primitive(column.type.value_type):
        return 0
    return sum(pc.sum(pc.binary_length(chunk.dictionary).take(chunk.indices)).as_py() or 0 for chunk in column.chunks)


def _plain_column(chunks: pa.ChunkedArray) -> pa.Array | None:
    """Whole numbers, floats, lists of floats or text."""
    kind = getattr(chunks.type, "storage_type", chunks.type)
    if kind == pa.binary(16):
        cells = chunks.cast(kind).to_pylist()
        return text_array([cell and str(UUID(bytes=cell)) for cell in cells])
    if pa.types.is_integer(kind):
        return chunks.combine_chunks()
    try:
        if pa.types.is_floating(kind) or (pa.types.is_decimal(kind) and kind.scale):  # whole decimals may be long ids
            numbers = chunks.cast(pa.float64()).combine_chunks()
            return pc.if_else(pc.is_nan(numbers), None, numbers)
        if pa.types.is_nested(kind):
            is_numbers = pa.types.is_primitive(kind.field(0).type) if kind.num_fields else False
            return chunks.cast(pa.list_(pa.float64())).combine_chunks() if is_numbers else None
        text = chunks.cast(pa.string()).combine_chunks()
    except (pa.ArrowNotImplementedError, pa.ArrowTypeError, pa.ArrowInvalid):
        return None
    text.validate(full=True)
    return trimmed(text)
