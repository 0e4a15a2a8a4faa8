"""A graph as plain data, which both the workspace file and the link store. docs/saving.md gives the format."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.features.columns import Features
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.limits import MAX_BYTES, MAX_CELLS, MAX_CLASSES, MAX_FEATURES, check_limit
from dcnn_viz.core.table import Edges, Table

FORMAT = 2
TABLES = ("nodes", "edges", "members")
CSR_PARTS = ("data", "indices", "indptr")
TRAINED = "trained-"  # before the name of a bundle that has been edited since the run was trained


class Bundle(NamedTuple):
    meta: dict[str, Any]  # for JSON
    arrays: dict[str, np.ndarray]  # numbers only


@contextmanager
def refusing_damage(what: str, remedy: str) -> Iterator[None]:
    """Stored data comes from outside, and each way in which it can be wrong gets the same answer."""
    try:
        yield
    except GraphError:
        raise
    except Exception as error:
        raise GraphError(f"{what} is damaged or incomplete. {remedy}") from error


def table_bundle(table: Table) -> Bundle:
    frame = table.frame
    kinds = frame.dtypes.map({dtype: str(dtype) for dtype in set(frame.dtypes)}.get).astype("str")
    numbers = {kind: kinds.index[kinds == kind].tolist() for kind in kinds.unique() if kind != "str"}
    text, codes = coded_text({name: frame[name] for name in kinds.index[kinds == "str"]})
    meta = {
        "columns": frame.columns.tolist(),
        "text": text,
        "numbers": numbers,
        **{role: getattr(table, role) for role in ("label", "features", "name", "split", "other_splits")},
    }
    arrays = {kind: frame[names].to_numpy() for kind, names in numbers.items()} | codes
    arrays["identity_steps"] = np.diff(table.identities, prepend=0)  # nearly all 1, which packs to nothing
    if table.sparse:
        meta["sparse"] = table.sparse.names
        arrays |= {f"sparse_{part}": getattr(table.sparse.values, part) for part in CSR_PARTS}
    if isinstance(table, Edges):
        arrays |= {"ends": table.ends, "mirrored": np.atleast_1d(table.mirrored)}
        return Bundle(meta | {"directed": table.directed, "weight": table.weight}, arrays)
    return Bundle(meta | {"ids": frame.index.tolist()}, arrays)


def coded_text(columns: Mapping[str, pd.Series]) -> tuple[dict[str, list[str]], dict[str, np.ndarray]]:
    """The distinct values of each text column, and an array of each cell's place among them, or -1."""
    coded = [pd.factorize(cells) for cells in columns.values()]
    values = {name: distinct.tolist() for name, (_, distinct) in zip(columns, coded, strict=True)}
    return values, {f"text_{place}": codes.astype(np.int32) for place, (codes, _) in enumerate(coded)}


def outline_bundle(graph: Graph) -> Bundle:
    """What a graph holds beside its tables."""
    arrays = {name: value for name in ("positions", "membership") if (value := getattr(graph, name)) is not None}
    return Bundle({"title": graph.title, "notes": graph.notes}, arrays)


def graph_from(bundles: Mapping[str, Bundle]) -> Graph:
    """From the bundles "graph", "nodes", "edges" and perhaps "members". Call it within `refusing_damage`."""
    nodes = Table(**_table_fields(bundles["nodes"]))
    meta, arrays = bundles["edges"]
    fields = _table_fields(bundles["edges"], pd.RangeIndex(len(arrays["ends"])))
    _require(arrays["ends"].shape[1:] == (2,) and _are_rows(arrays["ends"], nodes))
    fields |= {"ends": arrays["ends"], "mirrored": np.broadcast_to(arrays["mirrored"] != 0, len(arrays["ends"]))}
    edges = Edges(**fields, node_count=len(nodes), directed=bool(meta["directed"]), weight=meta["weight"])
    _require(np.isfinite(edges.weights).all() and (edges.weights >= 0).all())
    meta, arrays = bundles["graph"]
    members = Table(**_table_fields(bundles["members"])) if "members" in bundles else None
    membership, positions = None if members is None else arrays["membership"], arrays.get("positions")
    if members is not None and membership is not None:
        _require(membership.shape == (len(nodes),) and _are_rows(membership, members))
    _require(positions is None or (positions.shape == (len(nodes), 2) and not (abs(positions) > 1e30).any()))
    graph = Graph(
        nodes=nodes,
        edges=edges,
        members=members,
        membership=membership,
        positions=None if positions is None else positions.astype(float),
        title=str(meta["title"]),
        notes=tuple(map(str, meta["notes"])),
    )
    for table in graph.tables:
        check_limit(len(table.classes), MAX_CLASSES, "classes")
        check_limit(len(table.encoded.names), MAX_FEATURES, "features")
    return graph


def as_trained(bundles: Mapping[str, Bundle]) -> dict[str, Bundle]:
    """The bundles of the graph that the run was trained on."""
    return {
        **bundles,
        **{name.removeprefix(TRAINED): each for name, each in bundles.items() if name.startswith(TRAINED)},
    }


def _table_fields(bundle: Bundle, index: pd.Index | None = None) -> dict[str, Any]:
    meta, arrays = bundle
    index = pd.Index(meta["ids"], dtype="str") if index is None else index
    columns = pd.Index(meta["columns"], dtype="str")
    check_limit(len(index) * len(columns), MAX_CELLS, "cells")
    _require(index.is_unique and not index.hasnans and columns.is_unique)
    _require(all(array.dtype.kind in "biuf" for array in arrays.values()))
    pieces = [pd.DataFrame(arrays[kind], index, names) for kind, names in meta["numbers"].items()]
    text = {
        name: _decoded(pd.array(values, dtype="str"), arrays[f"text_{place}"])
        for place, (name, values) in enumerate(meta["text"].items())
    }
    frame = pd.concat([pd.DataFrame(text, index), *pieces], axis=1)[columns]
    roles = {role: meta[role] for role in ("label", "name", "split")}
    _require(all(column is None or column in meta["text"] for column in [*roles.values(), *meta["other_splits"]]))
    fields = {"frame": frame, **roles, **{role: tuple(meta[role]) for role in ("features", "other_splits")}}
    if "identity_steps" in arrays:  # a link has none, since it holds no run
        fields["identities"] = np.cumsum(arrays["identity_steps"], dtype=np.int64)
        _require(len(fields["identities"]) == len(index) and pd.Index(fields["identities"]).is_unique)
    if names := tuple(map(str, meta.get("sparse", ()))):
        values = sparse.csr_array(tuple(arrays[f"sparse_{part}"] for part in CSR_PARTS), (len(index), len(names)))
        values.check_format()
        _require(np.isfinite(values.data).all())
        fields["sparse"] = Features(names, values)
    return fields


def _decoded(values: pd.api.extensions.ExtensionArray, codes: np.ndarray) -> pd.api.extensions.ExtensionArray:
    """One long value may stand for a million cells, so their size is checked before they are made."""
    uses = np.bincount(codes[codes >= 0], minlength=len(values))
    check_limit(int(uses @ pd.Series(values).str.len()), 2 * MAX_BYTES, "characters in one column")
    return values.take(codes, allow_fill=True)


def _are_rows(numbers: np.ndarray, table: Table) -> bool:
    return numbers.dtype.kind in "iu" and bool(((numbers >= 0) & (numbers < len(table))).all())


def _require(holds: object) -> None:
    if not holds:
        raise ValueError("stored data is inconsistent")
