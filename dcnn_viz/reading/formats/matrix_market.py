"""Matrix Market files, read by SciPy."""

import io
import re
from dataclasses import replace

import numpy as np
from scipy import sparse

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_CELLS, MAX_EDGES, MAX_NODES, check_limit
from dcnn_viz.reading.files.file import Text, parsing
from dcnn_viz.reading.tables.delimited import Delimited
from dcnn_viz.reading.tables.listing import Listing, sparse_listing


def read_matrix_market(file: Text) -> Listing | Delimited:
    from scipy.io import mminfo, mmread

    name = file.name
    banner = re.match(r"(?i)\s*%+ ?MatrixMarket(.*)", file.text)  # Network Repository writes a single %
    body = re.sub(r"(?m)^[ \t]*[%#].*", "", file.text).strip() + "\n"
    kind = banner[1] if banner else _missing_banner(body)
    if kind is None:
        return Delimited(name, file.text)
    data = f"%%MatrixMarket {kind.lower().strip()}\n{body}".encode()
    with parsing(name, "in Matrix Market format"):
        height, width, count, storage, field, symmetry = mminfo(io.BytesIO(data))
        check_limit(height + width * (height != width), MAX_NODES, "nodes", name)
        check_limit(count, MAX_CELLS if storage == "array" else 2 * MAX_EDGES, "entries", name)
        if field == "complex" or not height or not width or (symmetry != "general" and height != width):
            raise GraphError(f"{name} needs rows and columns of real entries, as many of each if it is symmetric.")
        A = sparse.coo_array(mmread(io.BytesIO(data)))
    A.eliminate_zeros()
    listing = sparse_listing(name, A, first_id=1)
    is_one_half = not banner and (np.all(A.row >= A.col) or np.all(A.row <= A.col))
    return replace(listing, directed=False, halved=True) if is_one_half else listing


def _missing_banner(body: str) -> str | None:
    """What the banner would say, if the first row of a file without one gives the sizes."""
    sizes = re.match(r"\d+[ \t]+\d+[ \t]+(\d{1,12})[ \t]*\n\s*(.*)", body)
    if sizes is None or int(sizes[1]) != len(re.findall(r"\n *\S", body)):
        return None
    return f"matrix coordinate {'real' if len(sizes[2].split()) > 2 else 'pattern'} general"
