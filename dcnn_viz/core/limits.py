"""The sizes past which input is refused, so that one visitor cannot spend a shared host's memory."""

from dcnn_viz.core.errors import GraphError

MEGABYTE = 2**20

MAX_BYTES = 100 * MEGABYTE  # of one file, and of what it unpacks to
MAX_NODES = 250_000
MAX_EDGES = 2_500_000
MAX_FEATURES = 10_000
MAX_CLASSES = 200
MAX_CELLS = 30_000_000  # rows × columns of one table
MAX_COLUMNS = MAX_FEATURES + 100  # leaves room for ids, names and labels
MAX_FILES = 200  # in one archive or workbook
MAX_DEPTH = 100  # of nested XML elements


def check_limit(count: int, limit: int, what: str, where: str = "The graph") -> None:
    if count > limit:
        raise GraphError(f"{where} has {count:,} {what}, and the limit is {limit:,}. Use a smaller part of it.")


def check_table(rows: int, columns: int, where: str) -> None:
    check_limit(columns, MAX_COLUMNS, "columns", where)
    check_limit(rows * columns, MAX_CELLS, "cells", where)
