"""A small graph packed into one parameter of a link. docs/saving.md gives the format."""

import base64
import json
import zlib
from dataclasses import replace

import numpy as np

from dcnn_viz.core.limits import MEGABYTE
from dcnn_viz.saving.bundles import FORMAT, TABLES, Bundle, graph_from, outline_bundle, refusing_damage, table_bundle
from dcnn_viz.saving.migrations import known_format, migrated
from dcnn_viz.saving.view import View
from dcnn_viz.saving.workspace import Workspace

LONGEST_GRAPH = 6000  # characters; many servers refuse a URL past 8,000
MOST_CELLS = 50_000  # not worth trying to pack


def packed_graph(workspace: Workspace) -> str | None:
    """None if it does not fit."""
    graph = workspace.graph
    if sum(len(table) * (len(table.columns) + 2) for table in graph.tables) > MOST_CELLS:
        return None
    positions = None if graph.positions is None else graph.positions.round(3)
    bundles = {"graph": outline_bundle(replace(graph, positions=positions, notes=()))}
    bundles |= dict(zip(TABLES, map(table_bundle, graph.tables), strict=False))
    plain = {
        name: [meta, {key: _as_lists(array) for key, array in arrays.items() if key != "identity_steps"}]
        for name, (meta, arrays) in bundles.items()
    }
    content = {"format": FORMAT, "bundles": plain, "class_order": workspace.view.class_order}
    text = json.dumps(content, separators=(",", ":"))
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")
    return packed if len(packed) <= LONGEST_GRAPH else None


def unpacked_graph(packed: str) -> Workspace:
    with refusing_damage("The graph in this link", "Ask for the link again, and copy all of it."):
        stream = zlib.decompressobj()
        text = stream.decompress(base64.urlsafe_b64decode(packed[:LONGEST_GRAPH] + "=="), 8 * MEGABYTE)
        content = json.loads(text if stream.eof else b"")
        bundles = {
            name: Bundle(meta, {key: _as_array(*each) for key, each in arrays.items()})
            for name, (meta, arrays) in content["bundles"].items()
        }
        bundles = migrated(bundles, known_format(content.get("format", 1), "This link"))
        return Workspace(graph_from(bundles), view=View(class_order=content["class_order"]))


def _as_lists(array: np.ndarray) -> list[object]:
    return [array.dtype.name, array.shape, array.ravel("F").tolist()]


def _as_array(dtype: str, shape: list[int], values: list[float]) -> np.ndarray:
    return np.array(values).astype(dtype if np.dtype(dtype).kind in "biuf" else float).reshape(shape, order="F")
