"""Arrays as researchers hold them: in memory, or in NumPy's .npz and .npy files."""

import io
import re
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
from dcnn_viz.reading.files.archives import unzip
from dcnn_viz.reading.files.file import File, parsing
from dcnn_viz.reading.formats.matrix_market import matrix_listing
from dcnn_viz.reading.formats.records import text_cells
from dcnn_viz.reading.tables.columns import as_lists, as_text, numbered, text_array
from dcnn_viz.reading.tables.listing import ID, SOURCE, TARGET, WEIGHT, Listing, named_by
from dcnn_viz.reading.tables.sheet import Sheet, by_name, unique_names
from dcnn_viz.reading.tables.vocabulary import PART_OF, plain, words

# The names under which each array is published, without their underscores. SciPy's save_npz gives its matrix none.
_NAMES = {
    "edges": ("edgeindex", "edges", "edgelist", "links"),
    "matrix": ("adjmatrix", "adj", "adjacency", "adjacencymatrix", "a", "network", ""),
    "X": ("x", "nodefeatures", "nodefeat", "features", "feature", "feats", "feat", "attrmatrix", "attr", "attributes"),
    "y": ("y", "nodelabels", "nodelabel", "labels", "label", "target", "targets"),
    "weights": ("edgeweight", "edgeweights", "weights", "weight"),
    "node_names": ("nodenames", "nodeids", "names"),
    "feature_names": ("attrnames", "featurenames"),
    "class_names": ("classnames", "labelnames"),
}
_MASK = re.compile(rf"(idx|mask)?({'|'.join(PART_OF)})(masks?|idx|index|indices|ids|nodes)?")
_SPARSE_PIECE = re.compile(r"(.*?)[._]?(data|indices|indptr|shape|row|col|format|_is_array)")


def read_npz(file: File) -> Listing:
    members = {path.removesuffix(".npy"): _array(file.name, data) for path, data in unzip(file).items()}
    arrays = {key: array for key, array in members.items() if array is not None}
    with parsing(file.name, "a file of arrays"):
        arrays = _with_sparse_matrices(arrays, file.name)
    published = {"edges": "arr_0"} if list(arrays) == ["arr_0"] else {plain(key): key for key in arrays}
    keys = {role: published[name] for role, names in _NAMES.items() for name in reversed(names) if name in published}
    found = {role: arrays[key] for role, key in keys.items()}
    masks = {key: arrays[key] for key in arrays if _MASK.fullmatch(plain(key))}
    pickled = [key for key in members if members[key] is None]
    notes = [f"Skipped {listed(pickled)} of {file.name}: pickled objects could run code."] * bool(pickled)
    if unused := [key for key in arrays if key not in (*keys.values(), *masks)]:
        notes.append(f"Left out {listed(unused)} of {file.name}: no use was found for them.")
    if (matrix := found.pop("matrix", None)) is not None and "edges" not in found:
        found["edges"] = sparse.coo_array(_numbers(file.name, "the adjacency matrix", matrix))
    if "edges" not in found:
        fault = f'{file.name} has no array of edges. Name it "edge_index" or "adj_matrix".'
        raise GraphError(" ".join([fault, *notes]))
    listing = arrays_listing(file.name, split=masks, **found)
    return replace(listing, edges=listing.edges.noting(*notes))


def read_npy(file: File) -> Sheet:
    """One array is a table without a header: edges, a matrix, or a row for each node."""
    array = _array(file.name, file.data)
    if array is None or array.ndim not in (1, 2) or not array.size:
        raise GraphError(f"{file.name} is no table of plain numbers or text. Save an array of one or two dimensions.")
    columns = array if array.ndim == 2 and len(array) == 2 < array.shape[1] else array.reshape(len(array), -1).T
    if len(columns) == 1 and array.dtype.kind == "i":  # classes, where -1 is no label
        columns = np.where(columns == -1, np.nan, columns)
    check_table(columns.shape[1], len(columns), file.name)
    return replace(Sheet.of(file.name, by_name([None] * len(columns), map(_column, columns))), header=False)


def _array(name: str, data: bytes) -> np.ndarray | None:
    """None for pickled objects, which are never loaded."""
    if re.search(rb"'descr':[^}]*'\|?O\d*'", data[:10_000]):
        return None
    with parsing(name, "a file of arrays"):
        array = np.load(io.BytesIO(data), allow_pickle=False)
        if not array.itemsize:
            raise ValueError("its items are empty")
        return array


def _with_sparse_matrices(arrays: dict[str, Any], name: str) -> dict[str, Any]:
    """Put together each matrix that was saved in pieces, such as adj_data, adj_indices, adj_indptr and adj_shape."""
    groups: dict[str, dict[str, str]] = {}
    for key in arrays:
        if piece := _SPARSE_PIECE.fullmatch(key):
            groups.setdefault(piece[1], {})[piece[2]] = key
    for title, keys in groups.items():
        if {"data", "shape"} <= keys.keys():
            pieces = {piece: arrays.pop(key) for piece, key in keys.items()}
            shape = tuple(map(int, pieces["shape"]))
            check_limit(max(shape), MAX_NODES, "nodes", name)
            if "indptr" in pieces:
                kind = sparse.csc_array if "csc" in str(pieces.get("format")) else sparse.csr_array
                arrays[title] = kind((pieces["data"], pieces["indices"], pieces["indptr"]), shape)
                arrays[title].check_format()
            else:
                arrays[title] = sparse.coo_array((pieces["data"], (pieces["row"], pieces["col"])), shape)
    return arrays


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
    X = None if X is None else _numbers(name, "the features", X if np.ndim(X) != 1 else np.reshape(X, (-1, 1)))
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
        columns["name"] = _column(node_names)
    features = None
    if X is not None:
        check_limit(X.shape[1], MAX_FEATURES, "features", name)
        is_named = np.shape(feature_names) == X.shape[1:]
        titles = as_text(_column(feature_names)).to_pylist() if is_named else [f"x{at}" for at in range(X.shape[1])]
        features = Features(tuple(unique_names(titles)), X)
        columns = {key.title() if key in titles else key: column for key, column in columns.items()}
    listing = replace(listing, nodes=listing.nodes.with_columns(columns), features=features)
    return named_by(named_by(listing, "name"), "Name")


def _numbers(name: str, what: str, matrix: Any) -> Any:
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
    ends = _numbers(name, "the edges", edges if sparse.issparse(edges) or np.size(edges) else np.empty((0, 2)))
    if sparse.issparse(ends) or 2 < ends.shape[0] == ends.shape[1]:
        A = sparse.coo_array(ends)
        A.eliminate_zeros()
        check_limit(max(A.shape), MAX_NODES, "nodes", name)
        return matrix_listing(name, A)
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
        columns[WEIGHT] = _column(np.ravel(weights))
    return Listing(Sheet.of(name, columns, "edge"), Sheet.of(name, {ID: ids}, "node"), anonymous=True)


def _column(values: np.ndarray) -> pa.Array:
    if values.dtype.kind in "biuf":
        return pa.array(values.astype(np.float64 if values.dtype.kind == "f" else np.int64), from_pandas=True)
    return pc.utf8_trim_whitespace(text_cells(values.tolist()))


def _classes(name: str, y: np.ndarray, class_names: Any) -> pa.Array:
    """-1 is no label. Several columns have a 1 for each class of a node."""
    columns = [_column(column) for column in y.reshape(len(y), -1).T] if y.size else [text_array([])]
    if len(columns) > 1:
        return as_lists(columns)
    codes = as_text(columns[0])
    codes = pc.if_else(pc.equal(codes, "-1"), None, codes)
    if np.ndim(class_names) != 1:
        return codes
    names = as_text(_column(class_names)).take(pc.index_in(codes, numbered(0, len(class_names))))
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
