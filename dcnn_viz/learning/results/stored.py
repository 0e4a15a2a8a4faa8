"""A run as plain data. Later releases must open what this writes; docs/mathematics.md lists the keys."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.settings import Settings
from dcnn_viz.core.table import PARTS
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.model.inputs import Inputs, Preparation, kept_blocks
from dcnn_viz.learning.model.numpy_network import Weights
from dcnn_viz.learning.model.scaling import Scaling
from dcnn_viz.learning.results.epochs import Epoch

if TYPE_CHECKING:
    from dcnn_viz.learning.results.run import Run

FIGURES = 5  # the leading fields of an Epoch, which are numbers
PICTURES = Epoch._fields[FIGURES:]


def to_arrays(run: "Run") -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    preparation = run.preparation
    meta = {
        "classes": list(run.classes),
        "features": list(run.feature_names),
        "structure": list(preparation.structure),
        "best_epoch": run.best_epoch,
        "notes": list(run.notes),
    }
    arrays = {
        **run.weights._asdict(),
        "parts": run.parts,
        "feature_scaling": np.stack(preparation.features),
        "example_scaling": np.stack(preparation.examples),
        **preparation.coordinates,
        "history": np.array([epoch[:FIGURES] for epoch in run.history], float),
    }
    if run.history[0].predicted is not None:
        arrays |= {f"history_{name}": np.stack([getattr(epoch, name) for epoch in run.history]) for name in PICTURES}
    return meta, arrays


def run_fields(
    graph: Graph, settings: Settings, meta: Mapping[str, Any], arrays: Mapping[str, np.ndarray]
) -> dict[str, Any]:
    """The fields of a Run, each checked against the graph. Probabilities are worked out again from the weights."""
    task = Task(graph, replace(settings, structure=_texts(meta, "structure")))
    names, labelled = _texts(meta, "features"), task.table.class_codes >= 0
    _check(_texts(meta, "classes") == task.table.classes and labelled.any(), "classes")
    _check(names == task.feature_names, "features")
    shape, class_count = (settings.hops + 1, len(names)), len(task.table.classes)
    shapes = {"Wc": shape, "Wd": (*shape, class_count), "bias": (class_count,)}
    weights = Weights(*(_numbers(arrays, key, wanted, np.float32) for key, wanted in shapes.items()))
    parts = _numbers(arrays, "parts", labelled.shape, np.int8)
    _check(parts.min() >= -1 and parts.max() < len(PARTS) and np.array_equal(parts >= 0, labelled), "parts")
    coordinates = {
        block.source: _numbers(arrays, block.source, (len(graph.nodes), len(block.names)), np.float32)
        for block in kept_blocks(task)
    }
    scalings = _scaling(arrays, "feature_scaling", shape[1:]), _scaling(arrays, "example_scaling", shape)
    preparation = Preparation(task.structure, coordinates, *scalings)
    history = _history(arrays, len(parts), shape, class_count)
    _check(meta.get("best_epoch") in [epoch.number for epoch in history], "best_epoch")
    probabilities = weights.probabilities(Inputs(task, preparation).by_hop())
    _check(np.isfinite(probabilities).all(), "weights")
    return {
        "preparation": preparation,
        "feature_names": names,
        "weights": weights,
        "probabilities": probabilities,
        "parts": parts,
        "history": history,
        "best_epoch": int(meta["best_epoch"]),
        "notes": _texts(meta, "notes"),
    }


def _history(
    arrays: Mapping[str, np.ndarray], example_count: int, shape: tuple[int, int], class_count: int
) -> tuple[Epoch, ...]:
    figures = np.asarray(arrays.get("history"))
    _check(figures.dtype.kind == "f" and figures.shape[1:] == (FIGURES,), "history")
    _check(np.isfinite(figures[:, :3]).all() and not np.isinf(figures).any(), "history")
    rows: list[list[Any]] = [
        [int(row[0]), *(None if np.isnan(value) else value for value in row[1:])] for row in figures.tolist()
    ]
    if "history_predicted" in arrays:
        predicted = _numbers(arrays, "history_predicted", (len(rows), example_count), np.uint8)
        _check((predicted < class_count).all(), "history_predicted")
        confidence = _numbers(arrays, "history_confidence", predicted.shape, np.uint8)
        Wc = _numbers(arrays, "history_Wc", (len(rows), *shape), np.float16)
        rows = [[*row, *pictures] for row, *pictures in zip(rows, predicted, confidence, Wc, strict=True)]
    return tuple(Epoch(*row) for row in rows)


def _scaling(arrays: Mapping[str, np.ndarray], key: str, shape: tuple[int, ...]) -> Scaling:
    scaling = Scaling(*_numbers(arrays, key, (2, *shape), np.float64))
    _check((scaling.scale > 0).all(), key)
    return scaling


def _numbers(arrays: Mapping[str, np.ndarray], key: str, shape: tuple[int, ...], dtype: type) -> np.ndarray:
    array = np.asarray(arrays.get(key))
    _check(array.dtype.kind in "iuf" and array.shape == shape and np.isfinite(array).all(), key)
    return array.astype(dtype, copy=False)


def _texts(meta: Mapping[str, Any], key: str) -> tuple[str, ...]:
    texts: Any = meta.get(key) if isinstance(meta, Mapping) else None
    _check(isinstance(texts, list) and all(isinstance(text, str) for text in texts), key)
    return tuple(texts)


def _check(holds: object, key: str) -> None:
    if not holds:
        raise GraphError(f'The saved run does not fit its graph: "{key}" is missing or damaged. Train again.')
