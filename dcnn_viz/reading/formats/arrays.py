"""Arrays as researchers hold them: edges, features, classes and masks, with node i on row i."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.features.columns import Features
from dcnn_viz.core.limits import MAX_CELLS, MAX_EDGES, MAX_FEATURES, MAX_NODES, check_limit, check_table
from dcnn_viz.core.table import PARTS
from dcnn_viz.core.wording import counted, listed, quoted
from dcnn_viz.reading.formats.records import text_cells
from dcnn_viz.reading.tables.columns import as_lists, as_text, numbered, text_array
from dcnn_viz.reading.tables.listing import ID, SOURCE, TARGET, WEIGHT, Listing, named_by, sparse_listing
from dcnn_viz.reading.tables.sheet import Sheet, unique_names
from dcnn_viz.reading.tables.vocabulary import PART_OF, words


def arrays_listing(
    name: str,
    edges: Any,
    X: Any = None,
    y: Any = None,
    split: Any = None,
    weights: Any = None,
    node_names: Any = None,
    feature_names: Any = None,
    class_names: Any = None,
) -> Listing:
    """Node i is row i of every array. `edges` is 2 × M, M × 2 or a sparse matrix."""
    X = None if X is None else checked_matrix(name, "the features", X if np.ndim(X) != 1 else np.reshape(X, (-1, 1)))
    y = None if y is None else np.asarray(y.toarray() if sparse.issparse(y) else y)
    sizes = [each.shape[0] for each in (X, y, node_names) if np.ndim(each)]
    listing = _edges_listing(name, edges, weights, sizes[0] if sizes else None)
    assert listing.nodes is not None
    count = len(listing.nodes)
    if wrong := [size for size in sizes if size != count]:
        raise GraphError(
            f"{name}: one array has {counted(wrong[0], 'row')} for {counted(count, 'node')}. Give one each."
        )
    columns = _split_columns(name, split, count)
    if y is not None and y.ndim:
        columns["class"] = _classes(name, y, class_names)
    if np.ndim(node_names) == 1:
        columns["name"] = array_column(node_names)
    features = None
    if X is not None:
        check_limit(X.shape[1], MAX_FEATURES, "features", name)
        is_named = np.shape(feature_names) == X.shape[1:]
        titles = (
            as_text(array_column(feature_names)).to_pylist() if is_named else [f"x{at}" for at in range(X.shape[1])]
        )
        features = Features(tuple(unique_names(titles)), X)
        columns = {key.title() if key in titles else key: column for key, column in columns.items()}
    listing = replace(listing, nodes=listing.nodes.with_columns(columns), features=features)
    return named_by(named_by(listing, "name"), "Name")


def checked_matrix(name: str, what: str, matrix: Any) -> Any:
    matrix = matrix if sparse.issparse(matrix) else np.asarray(matrix)
    if matrix.ndim != 2 or matrix.dtype.kind not in "biuf":
        raise GraphError(
            f"{name}: {what} must be numbers in two dimensions, not {matrix.dtype} of shape {matrix.shape}."
        )
    if sparse.issparse(matrix):
        return sparse.csr_array(matrix, dtype=np.float64, copy=True)
    check_limit(matrix.size, MAX_CELLS, "cells", name)
    return matrix.astype(np.float64)


def _edges_listing(name: str, edges: Any, weights: Any, count: int | None) -> Listing:
    ends = checked_matrix(name, "the edges", edges if sparse.issparse(edges) or np.size(edges) else np.empty((0, 2)))
    if sparse.issparse(ends) or 2 < ends.shape[0] == ends.shape[1]:
        A = sparse.coo_array(ends)
        A.eliminate_zeros()
        check_limit(max(A.shape), MAX_NODES, "nodes", name)
        return sparse_listing(name, A)
    ends = ends.T if len(ends) == 2 else ends
    check_limit(len(ends), MAX_EDGES, "edges", name)
    if ends.shape[1] != 2 or not ((ends >= 0) & (ends == ends.round())).all():
        raise GraphError(f"{name}: the edges must be 2 × M or M × 2 node numbers from 0, or a square matrix.")
    needed = ends.max(initial=-1) + 1
    if count is not None and needed > count:
        raise GraphError(
            f"{name}: an edge names node {needed - 1:,.0f}, but the other arrays have {counted(count, 'row')}."
        )
    check_limit(count := int(min(needed, 2**62) if count is None else count), MAX_NODES, "nodes", name)
    ids = numbered(0, count)
    columns = {end: ids.take(rows) for end, rows in zip((SOURCE, TARGET), ends.T.astype(np.int32), strict=True)}
    if weights is not None:
        if np.size(weights) != len(ends):
            raise GraphError(f"{name} has {counted(np.size(weights), 'weight')} for {counted(len(ends), 'edge')}.")
        columns[WEIGHT] = array_column(np.ravel(weights))
    return Listing(Sheet.of(name, columns, "edge"), Sheet.of(name, {ID: ids}, "node"), anonymous=True)


def array_column(values: np.ndarray) -> pa.Array:
    if values.dtype.kind in "biuf":
        return pa.array(values.astype(np.float64 if values.dtype.kind == "f" else np.int64), from_pandas=True)
    return pc.utf8_trim_whitespace(text_cells(values.tolist()))


def without_minus_one(labels: pa.Array) -> pa.Array:
    """In an array, -1 is no label, unless the two classes are -1 and 1."""
    codes = as_text(labels)
    return codes if set(codes.unique().to_pylist()) == {"-1", "1"} else pc.if_else(pc.equal(codes, "-1"), None, codes)


def _classes(name: str, y: np.ndarray, class_names: Any) -> pa.Array:
    """Several columns have a 1 for each class of a node."""
    columns = [array_column(column) for column in y.reshape(len(y), -1).T] if y.size else [text_array([])]
    if len(columns) > 1:
        return as_lists(columns)
    codes = without_minus_one(columns[0])
    if np.ndim(class_names) != 1:
        return codes
    names = as_text(array_column(class_names)).take(pc.index_in(codes, numbered(0, len(class_names))))
    return pc.coalesce(names, codes)


def _split_columns(name: str, split: Any, count: int) -> dict[str, pa.Array]:
    """A word for each node, or for each part its masks or node numbers. Several masks give several splits."""
    if split is None:
        return {}
    if not isinstance(split, Mapping) and len(split) == len(PARTS) and np.ndim(split[0]):
        split = dict(zip(PARTS, split, strict=True))
    if not isinstance(split, Mapping):
        split = {word: np.asarray(split, dtype=object) == word for word in set(split) if isinstance(word, str) and word}
        if not split:
            raise GraphError(f"{name}: the split needs a word for each node, or masks by the names {listed(PARTS)}.")
    masks: dict[str, np.ndarray] = {}
    for key, rows in split.items():
        part = next((PART_OF[word] for word in words(str(key)) if word in PART_OF), None)
        if part is None:
            raise GraphError(f"{name}: the split has a part {quoted(key)}. Use {listed(PARTS)}.")
        masks[part] = _masks(name, np.asarray(rows), count) | masks.get(part, False)
    parts = np.full((max(map(len, masks.values()), default=0), count), None)
    for part, mask in masks.items():
        if len(mask) not in (1, len(parts)) or (mask & parts.astype(bool)).any():
            raise GraphError(f"{name}: the parts of the split overlap, or differ in number. Put each node in one part.")
        parts[np.broadcast_to(mask, parts.shape)] = part
    return {f"split {at}" if at > 1 else "split": text_array(row) for at, row in enumerate(parts, 1)}


def _masks(name: str, rows: np.ndarray, count: int) -> np.ndarray:
    """A row of truth values for each split."""
    rows = np.atleast_2d(rows.T if rows.ndim == 2 and rows.shape[0] == count != rows.shape[1] else rows)
    if rows.ndim == 2 and rows.shape[1] == count and np.isin(rows, (0, 1)).all() and (count > 2 or rows.dtype == bool):
        return rows.astype(bool)
    if rows.ndim != 2 or (rows.size and (rows.dtype.kind not in "iu" or rows.min() < 0 or rows.max() >= count)):
        raise GraphError(f"{name}: a part of the split needs a mask of {count:,} values, or node numbers from 0.")
    check_table(count, len(rows), name)
    return np.array([np.isin(np.arange(count), each) for each in rows])
