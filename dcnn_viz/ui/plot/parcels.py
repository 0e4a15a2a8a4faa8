"""The plot's large data, in the form that the browser takes."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from dcnn_viz.core.editing import first_free_number
from dcnn_viz.figures.colours import AGAINST, FLOWING, FOR
from dcnn_viz.figures.flow import Streams
from dcnn_viz.figures.paints import Paint, Shades
from dcnn_viz.ui.state.scene import Scene

NUMBERS_UP_TO = 64_000  # frames × items; of more, one frame's numbers are sent, and the other frames' colours alone


@dataclass(frozen=True, eq=False)
class Flow:
    streams: list[Streams]  # from each hop to the next
    is_backwards: bool  # against the edges' direction


def geometry_data(scene: Scene) -> dict[str, Any]:
    picture, graph = scene.picture, scene.session.graph
    weights, bends = picture.weights, picture.bends
    is_weighted = len(weights) and weights.min() < weights.max()
    return {
        "x": np.asarray(picture.positions[:, 0], "float32"),
        "y": np.asarray(picture.positions[:, 1], "float32"),
        "ids": scene.task.row_ids[picture.items].tolist(),
        "names": None if graph.nodes.name is None else graph.nodes.display_names[picture.rows].tolist(),
        "ends": np.asarray(picture.ends, "int32"),
        "bends": np.asarray(bends, "float32") if bends.any() else None,
        "weights": np.asarray(weights, "float32") if (weights != 1).any() else None,
        "widths": np.asarray(0.4 + 2 * np.sqrt(weights / weights.max()), "float32") if is_weighted else None,
        "directed": graph.directed,
        "free_number": graph.nodes.remember("free number", lambda: first_free_number(graph)),
    }


def paint_data(paint: Paint) -> dict[str, Any]:
    shared = {"title": paint.title, "count": paint.frames.shape[1]}
    if isinstance(paint, Shades):
        levels = paint.scale.levels(paint.frames) * (paint.frames != 0)
        return shared | {"frames": np.asarray(levels, "uint8"), "scale": paint.scale._asdict()}
    kinds = {"frames": "int16", "confidence": "uint8", "truth": "int16", "parts": "int16"}
    arrays = {
        name: np.asarray(value, kind) for name, kind in kinds.items() if (value := getattr(paint, name)) is not None
    }
    return shared | arrays | {"names": list(paint.names), "colours": list(paint.colours)}


def numbered_frames(paint: Shades, shown: int) -> range:
    frames = range(len(paint.frames))
    return frames if paint.frames.size <= NUMBERS_UP_TO else frames[min(shown, frames[-1]) :][:1]


def numbers_data(paint: Shades, frames: range) -> dict[str, Any]:
    return {"first": frames.start, "values": np.asarray(paint.frames[frames.start : frames.stop], "float32")}


def flow_data(flow: Flow) -> dict[str, Any]:
    """Amounts go as parts of each hop's largest, which keeps the tiniest and the hugest within float32."""
    amounts = np.concatenate([each.amounts / np.abs(each.amounts).max(initial=0) for each in flow.streams])
    captions = [f"Hop {hop} → {hop + 1}: {each.describe()}" for hop, each in enumerate(flow.streams)]
    return {
        "starts": np.cumsum([0, *(len(each.amounts) for each in flow.streams)]).tolist(),
        "sources": np.asarray(np.concatenate([each.sources for each in flow.streams]), "int32"),
        "targets": np.asarray(np.concatenate([each.targets for each in flow.streams]), "int32"),
        "amounts": np.asarray(amounts, "float32"),
        "colours": [FOR, AGAINST] if (amounts < 0).any() else [FLOWING],
        "captions": ["Hop 0: nothing has moved yet.", *captions],
        "is_backwards": flow.is_backwards,
    }


def seen_data(seen: np.ndarray) -> np.ndarray:
    """Frames × nodes × 2, as whole numbers that fill the plot when all frames are taken together."""
    places = seen.astype(np.float32)
    low, high = places.min(axis=(0, 1)), places.max(axis=(0, 1))
    return np.asarray(np.iinfo(np.int16).max * (2 * places - low - high) / (high - low + 1e-3), "int16")
