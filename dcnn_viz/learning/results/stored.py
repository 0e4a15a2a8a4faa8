"""A run as plain data. Later releases must open what this writes; docs/mathematics.md lists the keys."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, get_args

import numpy as np

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.features.structure import KNOWN_LABELS, SPECTRAL, STRUCTURAL
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.settings import RULES, Settings
from dcnn_viz.core.table import PARTS
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.model.inputs import Inputs, Preparation
from dcnn_viz.learning.model.known_labels import FOLDS, KnownLabels
from dcnn_viz.learning.model.numpy_network import Weights
from dcnn_viz.learning.model.scaling import LEVELS, FeatureScaling, Ranking, Scaling
from dcnn_viz.learning.results.epochs import Choice, Epoch
from dcnn_viz.learning.results.trained import Trained
from dcnn_viz.learning.train.split import Origin, SplitSummary, training_classes

Arrays = Mapping[str, np.ndarray]

FIGURES = Epoch._fields.index("predicted")  # the leading fields of an Epoch are numbers


def to_arrays(run: Trained) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    preparation, summary = run.preparation, run.split_summary
    meta = {
        "classes": list(run.classes),
        "features": list(run.feature_names),
        "structure": list(run.task.structure),
        "direction": run.task.direction,
        "offered": list(run.choice.offered),
        "added": list(run.choice.added),
        "direction_tried": run.choice.direction_tried,
        "suggested_threshold": run.suggested_threshold,
        "split_origin": summary.origin,
        "dealt": summary.dealt,
        "best_epoch": run.best_epoch,
        "notes": list(run.notes),
        "reproducible": run.reproducible,
    }
    ranking = preparation.features.ranking
    arrays = {
        **run.weights._asdict(),
        "parts": run.parts,
        "ranked_columns": ranking.columns,
        "ranking": np.stack([ranking.knots, ranking.scores]),
        "feature_scaling": np.stack(preparation.features.linear),
        "example_scaling": np.stack(preparation.examples),
        "history": np.array([epoch[:FIGURES] for epoch in run.history], float),
    }
    if preparation.axes is not None:
        arrays[SPECTRAL] = preparation.axes
    if preparation.known is not None:
        arrays["folds"] = preparation.known.folds
    frames = [epoch._asdict() | (epoch.weights._asdict() if epoch.weights else {}) for epoch in run.history]
    pictures = [name for name, value in frames[0].items() if isinstance(value, np.ndarray)]
    return meta, arrays | {f"history_{name}": np.stack([frame[name] for frame in frames]) for name in pictures}


def run_fields(graph: Graph, settings: Settings, meta: Mapping[str, Any], arrays: Arrays) -> dict[str, Any]:
    """The fields of a Run, each checked against the graph. Probabilities are worked out again from the weights."""
    structure, direction = _groups(meta, "structure"), _one_of(meta, "direction", RULES["direction"].options)
    task = Task(graph, replace(settings, structure=structure, direction=direction if graph.directed else None))
    labelled = task.table.class_codes >= 0
    _check(_texts(meta, "classes") == task.table.classes and labelled.any(), "classes")
    _check(_texts(meta, "features") == task.feature_names, "features")
    shape, class_count = (settings.hops + 1, len(task.feature_names)), len(task.table.classes)
    shapes = {"Wc": shape, "Wd": (*shape, class_count), "bias": (class_count,)}
    weights = Weights(*(_numbers(arrays, key, wanted, np.float32) for key, wanted in shapes.items()))
    parts = _numbers(arrays, "parts", labelled.shape, np.int8)
    _check(parts.min() >= -1 and parts.max() < len(PARTS) and labelled[parts >= 0].all(), "parts")
    preparation = _preparation(task, parts, arrays)
    history = _history(arrays, len(parts), weights)
    probabilities = weights.probabilities(Inputs(task, preparation).by_hop())
    _check(np.isfinite(probabilities).all(), "weights")
    threshold = meta.get("suggested_threshold")
    _check(RULES["threshold"].allows(threshold) if class_count == 2 else threshold is None, "suggested_threshold")
    origin, dealt = _one_of(meta, "split_origin", get_args(Origin)), _one_of(meta, "dealt", range(len(parts) + 1))
    return {
        "preparation": preparation,
        "weights": weights,
        "probabilities": probabilities,
        "suggested_threshold": threshold,
        "parts": parts,
        "split_summary": SplitSummary.of(task, parts, origin, dealt),
        "choice": Choice(
            _groups(meta, "offered"), _groups(meta, "added"), _one_of(meta, "direction_tried", (False, True))
        ),
        "history": history,
        "best_epoch": _one_of(meta, "best_epoch", [epoch.number for epoch in history]),
        "notes": _texts(meta, "notes"),
        "reproducible": _one_of(meta, "reproducible", (False, True)),
    }


def _preparation(task: Task, parts: np.ndarray, arrays: Arrays) -> Preparation:
    width, axes, known = len(task.feature_names), None, None
    if SPECTRAL in task.structure:
        axes = _numbers(
            arrays, SPECTRAL, (len(task.graph.nodes), len(STRUCTURAL[SPECTRAL].names(task.graph))), np.float32
        )
    if KNOWN_LABELS in task.structure:
        folds, classes = _numbers(arrays, "folds", parts.shape, np.int8), training_classes(task, parts)
        _check(folds.min() >= -1 and folds.max() < FOLDS and np.array_equal(folds >= 0, classes >= 0), "folds")
        known = KnownLabels.of(classes, folds, len(task.table.classes))
    columns = _numbers(arrays, "ranked_columns", (np.size(arrays.get("ranked_columns", ())),), np.int64)
    _check(((columns >= 0) & (columns < width)).all(), "ranked_columns")
    ranking = Ranking(columns, *_numbers(arrays, "ranking", (2, len(columns), len(LEVELS)), np.float64))
    features = FeatureScaling(ranking, _scaling(arrays, "feature_scaling", (width,)))
    examples = _scaling(arrays, "example_scaling", (task.settings.hops + 1, width))
    return Preparation(task=task, features=features, examples=examples, axes=axes, known=known)


def _history(arrays: Arrays, example_count: int, weights: Weights) -> tuple[Epoch, ...]:
    figures = np.asarray(arrays.get("history"))
    _check(figures.dtype.kind == "f" and figures.shape[1:] == (FIGURES,), "history")
    _check(np.isfinite(figures[:, :3]).all() and not np.isinf(figures).any(), "history")

    def frames(name: str, shape: tuple[int, ...], dtype: type) -> np.ndarray:
        return _numbers(arrays, f"history_{name}", (len(figures), *shape), dtype)

    pictures: dict[str, Any] = {}
    if "history_predicted" in arrays:
        pictures = {name: frames(name, (example_count,), np.uint8) for name in ("predicted", "confidence")}
        _check((pictures["predicted"] < len(weights.bias)).all(), "history_predicted")
    if "history_places" in arrays:
        pictures["places"] = frames("places", (example_count, 2), np.float16)
    if "history_Wd" in arrays:
        stacks = [frames(name, each.shape, np.float16) for name, each in weights._asdict().items()]
        pictures["weights"] = list(map(Weights, *stacks))
    epochs = []
    for place, (number, *row) in enumerate(figures.tolist()):
        values: list[Any] = [None if np.isnan(value) else value for value in row]
        epochs.append(Epoch(int(number), *values, **{name: stack[place] for name, stack in pictures.items()}))
    return tuple(epochs)


def _scaling(arrays: Arrays, key: str, shape: tuple[int, ...]) -> Scaling:
    scaling = Scaling(*_numbers(arrays, key, (2, *shape), np.float64))
    _check((scaling.scale > 0).all(), key)
    return scaling


def _numbers(arrays: Arrays, key: str, shape: tuple[int, ...], dtype: type) -> np.ndarray:
    array = np.asarray(arrays.get(key))
    _check(array.dtype.kind in "iuf" and array.shape == shape and np.isfinite(array).all(), key)
    return array.astype(dtype, copy=False)


def _texts(meta: Mapping[str, Any], key: str) -> tuple[str, ...]:
    texts: Any = meta.get(key) if isinstance(meta, Mapping) else None
    _check(isinstance(texts, list) and all(isinstance(text, str) for text in texts), key)
    return tuple(texts)


def _groups(meta: Mapping[str, Any], key: str) -> tuple[str, ...]:
    groups = _texts(meta, key)
    _check(RULES["structure"].allows(groups), key)
    return groups


def _one_of(meta: Mapping[str, Any], key: str, options: Sequence) -> Any:
    _check(meta.get(key) in options, key)
    return options[options.index(meta[key])]


def _check(holds: object, key: str) -> None:
    if not holds:
        raise GraphError(f'The saved run does not fit its graph: "{key}" is missing or damaged. Train again.')
