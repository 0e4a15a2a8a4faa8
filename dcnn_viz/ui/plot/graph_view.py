"""The graph plot: what Python tells browser/plot/graph-view.js to draw."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from dcnn_viz.core.editing import first_free_number
from dcnn_viz.drawing.picture import is_drawn_whole
from dcnn_viz.figures.colours import class_colours
from dcnn_viz.figures.paints import Paint, Shades
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.tabs.edit.gestures import gesture_handlers
from dcnn_viz.ui.widgets.bridge import Parcel, mount, packed

FOCUS_FROM = 64  # nodes; a smaller graph is readable without zooming
AUGMENTED_UP_TO = 250  # edges


@dataclass(frozen=True)
class Stage:
    """What the open tab wants on the plot. Rows are those of the task."""

    paint: Paint
    film: dict[str, Any] | None = None  # see load() in browser/time/player.js
    tags: dict[int, str] = field(default_factory=dict)  # rows to ring, each with a few words or none
    steps: frozenset[tuple[int, int]] = frozenset()  # pairs of rows whose edge lights up
    focus: tuple[int, ...] = ()  # rows to zoom to
    paint_of: Callable[[np.ndarray], Paint] | None = None  # the film for other rows, which the gallery plays
    seen: Callable[[], np.ndarray] | None = None  # where the network sees each node: the paint's frames × nodes × 2


@dataclass
class Framing:
    """The last neighbourhood that the camera was fitted to."""

    name: str = ""


def graph_view(scene: Scene, stage: Stage) -> None:
    session, picture = scene.session, scene.picture
    items, editing = picture.items, session.view.tab == "edit"

    def item_of(row: int) -> int:
        place = int(np.searchsorted(items, row))
        return place if place < len(items) and items[place] == row else -1

    data = {
        "framing": _framing(scene),
        "selected": item_of(scene.row),
        "tags": [[item, tag] for row, tag in stage.tags.items() if (item := item_of(row)) >= 0],
        "lit_edges": _lit_edges(scene, stage.steps),
        "focus": [item for item in map(item_of, stage.focus) if item >= 0] if len(picture.rows) > FOCUS_FROM else [],
        "film": stage.film,
        "editing": editing,
        "around": 200 + (90 if session.lesson else 0) + (0 if session.graph.members is None else 280),
        "can_undo": bool(session.history.past),
        "can_redo": bool(session.history.future),
        "note": _note(scene),
        "description": f"Plot of {len(picture.rows)} nodes and {len(picture.edge_rows)} edges. {stage.paint.title}"
        + (f", {stage.film['ticks'][-1]}" if stage.film else ""),
    }
    as_nodes = scene.task.augmented and len(picture.edge_rows) <= AUGMENTED_UP_TO
    parcels = {
        "geometry": Parcel((picture, as_nodes), lambda: _geometry(scene, as_nodes)),
        "paint": Parcel(stage.paint, lambda: paint_data(stage.paint)),
    }
    if editing:
        parcels["labels"] = Parcel(scene.labels, lambda: paint_data(scene.labels))
        data |= _brushes(scene)
    mount(session, "plot/graph-view", "graph", data, parcels, gesture_handlers(session))


def _framing(scene: Scene) -> str:
    """The camera fits the plot anew when this changes: for another graph, member or neighbourhood."""
    session, graph, picture = scene.session, scene.session.graph, scene.picture
    if is_drawn_whole(graph) or scene.is_empty:
        return session.now.origin.token
    if graph.members is not None and graph.membership is not None:
        return f"{session.now.origin.token} {graph.members.frame.index[graph.membership[scene.centre]]}"
    is_pinned = graph.positions is not None and np.array_equal(picture.positions, graph.positions[picture.rows])
    framing = session.passing(Framing)
    if not is_pinned or not framing.name:
        framing.name = f"{session.now.origin.token} {scene.centre}"
    return framing.name


def paint_data(paint: Paint) -> dict[str, Any]:
    shared = {"title": paint.title, "count": paint.frames.shape[1]}
    if isinstance(paint, Shades):
        frames = packed(paint.frames, "float32")
        return shared | {"frames": frames, "scale": paint.scale._asdict(), "zero_is_absent": paint.zero_is_absent}
    kinds = {"frames": "int16", "confidence": "uint8", "truth": "int16", "parts": "int16"}
    arrays = {name: packed(value, kind) for name, kind in kinds.items() if (value := getattr(paint, name)) is not None}
    return shared | arrays | {"names": list(paint.names), "colours": list(paint.colours)}


def _geometry(scene: Scene, edges_as_nodes: bool) -> dict[str, Any]:
    picture, graph = scene.picture, scene.session.graph
    weights = picture.weights
    is_weighted = len(weights) and weights.min() < weights.max()
    return {
        "x": packed(picture.positions[:, 0], "float32"),
        "y": packed(picture.positions[:, 1], "float32"),
        "ids": scene.task.row_ids[picture.items].tolist(),
        "names": None if graph.nodes.name is None else graph.nodes.display_names[picture.rows].tolist(),
        "ends": packed(picture.ends, "int32"),
        "bends": packed(picture.bends, "float32"),
        "weights": packed(weights, "float32"),
        "widths": packed(0.4 + 2 * np.sqrt(weights / weights.max()), "float32") if is_weighted else None,
        "directed": graph.directed,
        "edges_as_nodes": edges_as_nodes,
        "free_number": graph.nodes.remember("free number", lambda: first_free_number(graph)),
    }


def _brushes(scene: Scene) -> dict[str, Any]:
    """The classes to paint with. A graph that has fewer than the two that training needs is offered A and B."""
    names = list(scene.task.table.classes)
    names += [name for name in "AB" if name not in names][: max(0, 2 - len(names))]
    *colours, next_colour = class_colours([*dict.fromkeys([*scene.colours, *names]), ""]).items()
    return {"brushes": [[name, dict(colours)[name]] for name in names], "next_colour": next_colour[1]}


def _lit_edges(scene: Scene, steps: frozenset[tuple[int, int]]) -> list[int]:
    picture, graph = scene.picture, scene.session.graph
    if not steps:
        return []
    sources, targets = graph.edges.ends[picture.edge_rows].T
    lit = np.zeros(len(sources), bool)
    for start, end in steps:
        lit |= ((sources == start) & (targets == end)) | (picture.edge_rows == max(start, end) - len(graph.nodes))
        if not graph.directed:
            lit |= (sources == end) & (targets == start)
    return np.flatnonzero(lit).tolist()


def _note(scene: Scene) -> str:
    picture, graph = scene.picture, scene.session.graph
    if scene.is_empty:
        return "Click anywhere to add a node." if scene.session.view.tab == "edit" else "The graph is empty."
    notes = []
    if graph.members is not None and graph.membership is not None:
        name = graph.members.display_names[graph.membership[scene.centre]]
        notes.append(f"Graph {name}, one of {len(graph.members):,}.")
    if len(picture.rows) < np.count_nonzero(scene.scope < len(graph.nodes)):
        notes.append(
            f"A neighbourhood: {len(picture.rows):,} of {len(graph.nodes):,} nodes. Select a node to go there."
        )
    if len(picture.edge_rows) < len(picture.edges_inside):
        notes.append(f"An even sample of {len(picture.edge_rows):,} of {len(picture.edges_inside):,} edges is drawn.")
    return " ".join(notes)
