"""The graph plot: what Python tells browser/plot/graph-view.js to draw."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from dcnn_viz.drawing.picture import is_drawn_whole
from dcnn_viz.figures.colours import class_colours
from dcnn_viz.figures.paints import Paint, Shades
from dcnn_viz.ui.plot.highlights import kept_lines, lit_edges, outermost
from dcnn_viz.ui.plot.parcels import (
    Flow,
    flow_data,
    geometry_data,
    numbered_frames,
    numbers_data,
    paint_data,
    seen_data,
)
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.tabs.diffuse.cells import shown_hop
from dcnn_viz.ui.tabs.edit.gestures import gesture_handlers
from dcnn_viz.ui.widgets.bridge import Parcel, mount

FOCUS_FROM = 64  # nodes; a smaller graph is readable without zooming
AUGMENTED_UP_TO = 250  # edges
IN_REACH = "Coloured nodes have a share, and each is joined by its shortest way. The faint ones have none."
ARRANGED = "Near nodes look alike to the network. Only links of the selected node are drawn."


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
    flow: Flow | None = None  # with one, the paint's frames are the hops, and the plot follows the slider


@dataclass
class Framing:
    """The last neighbourhood that the camera was fitted to."""

    name: str = ""


def graph_view(scene: Scene, stage: Stage) -> None:
    session, picture, paint = scene.session, scene.picture, stage.paint
    items, editing = picture.items, session.view.tab == "edit"

    def item_of(row: int) -> int:
        place = int(np.searchsorted(items, row))
        return place if place < len(items) and items[place] == row else -1

    seen = stage.seen if session.view.arrange == "network" else None
    is_arranged = seen is not None
    focus = stage.focus if len(picture.rows) > FOCUS_FROM and not is_arranged else ()
    reach = paint if focus and isinstance(paint, Shades) else None
    data = {
        "framing": _framing(scene),
        "selected": item_of(scene.row),
        "tags": [[item, tag] for row, tag in stage.tags.items() if (item := item_of(row)) >= 0],
        "lit_edges": lit_edges(scene, stage.steps),
        "focus": [item for item in map(item_of, focus) if item >= 0] + outermost(scene, reach),
        "is_focused": reach is not None,
        "film": stage.film,
        "editing": editing,
        "colour": session.view.colour if stage.flow else None,
        "can_arrange": stage.seen is not None,
        "has_edge_nodes": scene.task.augmented and len(picture.edge_rows) <= AUGMENTED_UP_TO,
        "can_undo": bool(session.undo_steps.past),
        "can_redo": bool(session.undo_steps.future),
        "note": ARRANGED if is_arranged else IN_REACH if reach else _note(scene),
        "description": f"Plot of {len(picture.rows)} nodes and {len(picture.edge_rows)} edges. {paint.title}"
        + (f", {stage.film['ticks'][-1]}" if stage.film else ""),
    }
    parcels = {
        "geometry": Parcel(picture, lambda: geometry_data(scene)),
        "paint": Parcel(paint, lambda: paint_data(paint)),
        "lines": Parcel(
            (picture, is_arranged, reach, scene.row), lambda: np.asarray(kept_lines(scene, is_arranged, reach), "int32")
        ),
    }
    if isinstance(paint, Shades):
        frames = numbered_frames(paint, shown_hop(scene))
        parcels["numbers"] = Parcel((paint, frames), lambda: numbers_data(paint, frames))
    if flow := stage.flow:
        parcels["flow"] = Parcel(flow, lambda: flow_data(flow))
    if seen:
        parcels["seen"] = Parcel(paint, lambda: seen_data(seen()[:, picture.rows]))
    if editing:
        parcels["labels"] = Parcel(scene.labels, lambda: paint_data(scene.labels))
        data |= _brushes(scene)
    choices = {"arrange": lambda by: session.look(arrange=by), "colour": lambda by: session.look(colour=by)}
    mount(session, "plot/graph-view", "graph", data, parcels, gesture_handlers(session) | choices)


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


def _brushes(scene: Scene) -> dict[str, Any]:
    """The classes to paint with. A graph that has fewer than the two that training needs is offered A and B."""
    names = list(scene.task.table.classes)
    names += [name for name in "AB" if name not in names][: max(0, 2 - len(names))]
    *colours, next_colour = class_colours([*dict.fromkeys([*scene.colours, *names]), ""]).items()
    return {"brushes": [[name, dict(colours)[name]] for name in names], "next_colour": next_colour[1]}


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
    if picture.is_thinned:
        drawn = f"{len(picture.edge_rows):,} of {len(picture.edges_inside):,} edges"
        notes.append(f"Thinned to an even sample of {drawn}, and the selected node’s own.")
    return " ".join(notes)
