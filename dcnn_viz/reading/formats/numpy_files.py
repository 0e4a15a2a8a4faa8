"""NumPy's .npz and .npy files, under the names that researchers give their arrays."""

import io
import re
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_NODES, check_limit, check_table
from dcnn_viz.core.wording import listed
from dcnn_viz.reading.files.archives import unzip
from dcnn_viz.reading.files.file import File, parsing
from dcnn_viz.reading.formats.arrays import array_column, arrays_listing, checked_matrix, without_minus_one
from dcnn_viz.reading.tables.listing import Listing
from dcnn_viz.reading.tables.sheet import Sheet, by_name
from dcnn_viz.reading.tables.vocabulary import PART_OF, plain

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
        found["edges"] = sparse.coo_array(checked_matrix(file.name, "the adjacency matrix", matrix))
    if "edges" not in found:
        fault = f'{file.name} has no array of edges. Name it "edge_index" or "adj_matrix".'
        raise GraphError(" ".join([fault, *notes]))
    listing = arrays_listing(file.name, split=masks, **found)
    return replace(listing, edges=listing.edges.noting(*notes))


def is_npy(file: File) -> bool:
    return file.data.startswith(b"\x93NUMPY")


def read_npy(file: File) -> Sheet:
    """One array is a table without a header: edges, a matrix, or a row for each node."""
    array = _array(file.name, file.data)
    if array is None or array.ndim not in (1, 2) or not array.size:
        raise GraphError(f"{file.name} is no table of plain numbers or text. Save an array of one or two dimensions.")
    columns = array if array.ndim == 2 and len(array) == 2 < array.shape[1] else array.reshape(len(array), -1).T
    check_table(columns.shape[1], len(columns), file.name)
    cells = [array_column(column) for column in columns]
    if len(cells) == 1 and array.dtype.kind == "i":  # classes
        cells = [without_minus_one(cells[0])]
    return replace(Sheet.of(file.name, by_name([None] * len(cells), cells)), header=False)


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
