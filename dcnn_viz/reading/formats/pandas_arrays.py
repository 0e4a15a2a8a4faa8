"""What `from_arrays` is given, as plain arrays. Tables and tuples say more than an array does, and that must count."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.wording import quoted


def plain_edges(edges: Any) -> Any:
    """A table or a list of tuples has an edge on each row, even if it is square."""
    is_table = isinstance(edges, pd.DataFrame) and (edges.shape[1] == 2 or not edges.columns.equals(edges.index))
    is_listed = isinstance(edges, list) and edges and isinstance(edges[0], tuple)
    if is_listed and len(edges) == 2 != len(edges[0]):  # as zip() gives them: all sources, and all targets
        return edges
    if (is_table or is_listed) and np.shape(edges)[1] != 2:
        raise GraphError("from_arrays takes two node numbers for each edge. For weights, pass a SciPy matrix.")
    return np.transpose(edges) if is_table or is_listed else edges


def plain_rows(X: Any, y: Any, split: Any) -> tuple[Any, Any, Any]:
    given = {"X": X, "y": y, "split": split}
    _check_order({name: each.index for name, each in given.items() if isinstance(each, pd.Series | pd.DataFrame)})
    for name, each in given.items():
        if np.isscalar(each) or (isinstance(each, Mapping) and name != "split"):
            raise GraphError(f"{name}= takes an array with a row for each node, not a {type(each).__name__}.")
    if isinstance(X, pd.DataFrame):
        if text := [name for name, kind in X.dtypes.items() if not is_numeric_dtype(kind)]:
            raise GraphError(f"The column {quoted(text[0])} of X is not numeric. Encode it with pd.get_dummies.")
        X = X.astype(float)
    if isinstance(split, pd.DataFrame):
        split = dict(split.items())
    return X, y, split.to_numpy(object, na_value=None) if isinstance(split, pd.Series) else split


def _check_order(indexes: dict[str, pd.Index]) -> None:
    """Row i is node i, so an index that says otherwise leaves two readings."""
    for name, index in indexes.items():
        orders = pd.RangeIndex(len(index)), *indexes.values()
        if any(not index.equals(order) and len(index) == len(order) and index.isin(order).all() for order in orders):
            raise GraphError(
                f"The index of {name} is in another order than the nodes. "
                f"Pass {name}.sort_index() to go by the index, or {name}.to_numpy() to go by the rows."
            )
