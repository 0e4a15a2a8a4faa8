"""Immutable tables of nodes, edges and whole graphs, with the role that each column plays."""

import hashlib
import re
import secrets
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Self, TypeVar

import numpy as np
import pandas as pd
from scipy import sparse

from dcnn_viz.core.features.columns import Features, dense, encode

T = TypeVar("T")

PARTS = ("train", "validation", "test")


def class_sort_key(name: str) -> tuple[float, float, str]:
    """Ranges such as "9 to under 21" come in the order of their bounds, then whole numbers by value, then the rest."""
    bound = re.match(r"(-?\d[\d,]*\.?\d*(?:e[+-]?\d+)?) to ", name)
    return float(bound[1].replace(",", "")) if bound else np.inf, len(name) if name.isdigit() else np.inf, name


def new_identities(count: int) -> np.ndarray:
    """A run of numbers from a random start, so that no two tables share one by accident."""
    return secrets.randbits(62) + np.arange(count, dtype=np.int64)


@dataclass(frozen=True, eq=False, kw_only=True)
class Table:
    """Rows with attributes. A column holds numbers, or text of dtype "str"; NaN marks a gap in either.

    Derived values are cached on the table, so every version of an edited graph that shares it shares them.
    """

    frame: pd.DataFrame  # nodes and graphs are indexed by their text ids, edges by position
    label: str | None = None  # the text column that holds the class
    features: tuple[str, ...] = ()
    name: str | None = None  # the text column that is shown in place of the id
    split: str | None = None  # a text column whose values are in PARTS
    other_splits: tuple[str, ...] = ()  # more such columns, where the data was published with several
    sparse: Features | None = None  # number columns that are mostly 0, such as words, kept outside the frame
    # A number for each row that survives any edit and is never used again. A new table gets new ones.
    identities: np.ndarray = field(default_factory=lambda: new_identities(0))
    _cache: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        if len(self.identities) != len(self):
            object.__setattr__(self, "identities", new_identities(len(self)))
        if self.label in self.features:
            object.__setattr__(self, "features", tuple(name for name in self.features if name != self.label))

    def __len__(self) -> int:
        return len(self.frame)

    def __getstate__(self) -> dict[str, Any]:
        """Leave the caches behind when a table goes to the worker."""
        return {each.name: getattr(self, each.name) for each in fields(self)} | {"_cache": {}}

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Cache a value that depends on this table alone. Keys come from a small fixed set, which bounds the cache."""
        if key not in self._cache:
            self._cache[key] = compute()
        return self._cache[key]

    @property
    def columns(self) -> list[str]:
        return [*self.frame.columns, *(self.sparse.names if self.sparse else ())]

    def column(self, name: str) -> pd.Series:
        if name in self.frame or self.sparse is None:
            return self.frame[name]
        return pd.Series(dense(self.sparse.values[:, [self.sparse.names.index(name)]]).ravel(), self.frame.index)

    def cells(self, rows: slice = slice(None)) -> pd.DataFrame:
        """Some rows with every column, the sparse ones too."""
        frame = self.frame.iloc[rows]
        if self.sparse is None:
            return frame
        return pd.concat([frame, pd.DataFrame(dense(self.sparse.values[rows]), frame.index, self.sparse.names)], axis=1)

    def only(self, rows: np.ndarray) -> Self:
        """The table of some rows, given by position or by a mask."""
        return replace(self, **self._fields_of(rows))

    def _fields_of(self, rows: np.ndarray) -> dict[str, Any]:
        kept = self.sparse and self.sparse._replace(values=self.sparse.values[rows])
        return {"frame": self.frame.iloc[rows], "sparse": kept, "identities": self.identities[rows]}

    def rows_in(self, other: "Table") -> np.ndarray:
        """Where each row is in another version of this table, whatever it is called there, or -1."""
        if np.array_equal(self.identities, other.identities):
            return np.arange(len(self))
        return pd.Index(other.identities).get_indexer(self.identities)

    def split_for(self, seed: int) -> str | None:
        """The split column that a seed picks."""
        return (self.split, *self.other_splits)[seed % (1 + len(self.other_splits))]

    @cached_property
    def encoded(self) -> Features:
        return encode(self.frame, self.features, self.sparse)

    @cached_property
    def display_names(self) -> pd.Index:
        ids = self.frame.index
        return ids if self.name is None else pd.Index(self.frame[self.name].fillna(ids.to_series()))

    @property
    def classes(self) -> tuple[str, ...]:
        """Class names in the order of `class_sort_key`."""
        return self._coded_labels[0]

    @property
    def class_codes(self) -> np.ndarray:
        """Each row's position in `classes`, or -1 where it has no label."""
        return self._coded_labels[1]

    @property
    def class_ranges(self) -> pd.Series | None:
        """The rising lower bound of each class, if the import cut them from amounts and named them by their bounds."""
        names = pd.Series(self.classes, self.classes, dtype="str")
        bounds = pd.to_numeric(names.str.replace(r" to (under )?\S+$", "", regex=True), errors="coerce")
        are_cut = names.str.contains(" to under ").any() and bounds.notna().all() and bounds.is_unique
        return bounds.sort_values() if are_cut else None

    @cached_property
    def _coded_labels(self) -> tuple[tuple[str, ...], np.ndarray]:
        if self.label is None:
            return (), np.full(len(self), -1)
        labels = self.frame[self.label]
        classes = sorted(labels.dropna().unique(), key=class_sort_key)
        return tuple(classes), pd.Index(classes, dtype="str").get_indexer(labels)

    @cached_property
    def fingerprint(self) -> str:
        """Equal for tables of equal content and roles."""
        digest = hashlib.sha256(repr(self.columns).encode())
        for each in fields(self):
            value = getattr(self, each.name)
            if each.init and each.name not in ("frame", "sparse", "identities"):
                digest.update(value.tobytes() if isinstance(value, np.ndarray) else repr(value).encode())
        if self.sparse:
            filled = sparse.coo_array(self.sparse.values)
            digest.update(np.stack([*filled.coords, filled.data], dtype=np.float64).tobytes())
        digest.update(self.frame.select_dtypes("number").to_numpy().tobytes("F"))
        digest.update(pd.util.hash_pandas_object(self.frame.select_dtypes(exclude="number")).to_numpy())
        return digest.hexdigest()[:24]

    @property
    def nbytes(self) -> int:
        """The memory held, caches included."""
        return self._frame_bytes + _array_bytes(vars(self))

    @property
    def own_bytes(self) -> int:
        """Without the caches: what a copy takes."""
        return self._frame_bytes + _array_bytes(self.__getstate__())

    @cached_property
    def _frame_bytes(self) -> int:
        # memory_usage visits columns one by one, which is slow on thousands of number columns.
        cells = len(self) * sum(dtype.itemsize for dtype in self.frame.select_dtypes("number").dtypes)
        return cells + int(self.frame.select_dtypes(exclude="number").memory_usage().sum())


@dataclass(frozen=True, eq=False, kw_only=True)
class Edges(Table):
    """One row for each edge as it was listed, repeats included."""

    ends: np.ndarray  # M × 2: the node rows of each source and target
    node_count: int
    directed: bool = False
    weight: str | None = None  # a column of finite numbers, none negative
    # The rows, or all or none, that are one side of a pair listed both ways. The import decides, and edits keep it.
    mirrored: np.ndarray | bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "ends", np.ascontiguousarray(self.ends, dtype=np.int32).reshape(-1, 2))
        if np.all(self.mirrored) or not np.any(self.mirrored):
            object.__setattr__(self, "mirrored", bool(np.any(self.mirrored)))
        if self.weight == self.label:
            object.__setattr__(self, "weight", None)

    def _fields_of(self, rows: np.ndarray) -> dict[str, Any]:
        kept = super()._fields_of(rows) | {"ends": self.ends[rows], "mirrored": self.mirrored_rows[rows]}
        return kept | {"frame": kept["frame"].reset_index(drop=True)}

    @property
    def mirrored_rows(self) -> np.ndarray:
        return np.broadcast_to(self.mirrored, len(self))

    @property
    def weights(self) -> np.ndarray:
        return np.ones(len(self)) if self.weight is None else self.frame[self.weight].to_numpy(np.float64)

    @cached_property
    def adjacency(self) -> sparse.csr_array:
        """A[i, j] is the weight of i → j, and a self-loop counts once.

        Repeated rows add up, but without directions a mirrored pair is one edge.
        Without a weight column every entry is 0 or 1.
        """
        if self.directed:
            A = self.listed()
        elif self.weight is None or self.mirrored is True:
            A = _once(self.listed())
        else:
            plain = self.listed(~self.mirrored_rows)
            A = plain + plain.T - sparse.diags_array(plain.diagonal()) + _once(self.listed(self.mirrored_rows))
        A.eliminate_zeros()
        if self.weight is None:
            A.data[:] = 1
        return A

    def listed(self, rows: np.ndarray | slice = slice(None)) -> sparse.csr_array:
        """The summed weights of some rows, each from its source to its target."""
        return sparse.csr_array((self.weights[rows], tuple(self.ends[rows].T)), (self.node_count, self.node_count))

    @cached_property
    def pairs(self) -> np.ndarray:
        """A number for each row that is equal for rows joining the same two nodes, in either direction."""
        return self.ends.min(axis=1).astype(np.int64) * self.node_count + self.ends.max(axis=1)


def _once(listed: sparse.csr_array) -> sparse.csr_array:
    return listed.maximum(listed.T)


def _array_bytes(value: object) -> int:
    if isinstance(value, sparse.csr_array):
        return value.data.nbytes + value.indices.nbytes + value.indptr.nbytes
    if isinstance(value, dict):
        return sum(map(_array_bytes, list(value.values())))
    if isinstance(value, tuple) and not all(isinstance(part, str) for part in value[:1]):
        return sum(map(_array_bytes, value))
    return value.nbytes if isinstance(value, np.ndarray | pd.Index) else 0
