"""The graphs of a collection as small pictures, a page at a time."""

from typing import Any

import numpy as np
import streamlit as st

from dcnn_viz.core.graph import Graph
from dcnn_viz.core.settings import Settings
from dcnn_viz.core.tasks import Task
from dcnn_viz.drawing.picture import picture_of
from dcnn_viz.figures.colours import class_colours
from dcnn_viz.figures.paints import Paint, label_paint
from dcnn_viz.ui.plot.graph_view import Stage
from dcnn_viz.ui.plot.parcels import paint_data
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.widgets.bridge import Parcel, mount
from dcnn_viz.ui.widgets.controls import bind
from dcnn_viz.ui.widgets.text import say

PAGE = 36
DRAWN_UP_TO = 300  # nodes; a larger graph gets a blank card


def gallery(scene: Scene, stage: Stage) -> None:
    session, graph = scene.session, scene.session.graph
    if graph.members is None or graph.membership is None or scene.is_empty:
        return
    ids, open_member = graph.members.frame.index, int(graph.membership[scene.node_row])
    present, first_nodes = np.unique(graph.membership, return_index=True)
    page = int(np.searchsorted(present, open_member)) // PAGE
    nodes = first_nodes[page * PAGE : (page + 1) * PAGE]
    predict = stage.paint_of or (scene.predictions_of if scene.run and session.view.tab != "diffuse" else None)
    predict = predict if scene.task.kind == "graph" else None

    def paint() -> Paint:
        if predict:
            return predict(nodes)
        task = Task(graph, Settings(task="graph"))
        return label_paint(task, nodes, class_colours(task.table.classes) | scene.colours)

    parcels = {
        "cards": Parcel((graph.edges, page), lambda: [_card(graph, node) for node in nodes]),
        "paint": Parcel((graph, page, stage.paint), lambda: paint_data(paint())),
    }
    data = {"open": ids[open_member], "film": stage.film["id"] if stage.paint_of and stage.film else None}
    mount(session, "plot/gallery", "gallery", data, parcels, {"open": lambda id: scene.open_member(ids.get_loc(id))})
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        meaning = "Dot: the label. Tint: the prediction." if predict else "Colour: the label."
        say("{} Click a graph to open it.", meaning, style="small")
        if (pages := -(-len(present) // PAGE)) > 1:
            key = bind(
                session, "gallery-page", page + 1, lambda number: scene.open_member(present[(number - 1) * PAGE])
            )
            st.pagination(pages, default=page + 1, max_visible_pages=5, key=key)


def _card(graph: Graph, node: int) -> dict[str, Any]:
    assert graph.members is not None and graph.membership is not None
    member = graph.membership[node]
    card = {"id": graph.members.frame.index[member], "name": graph.members.display_names[member]}
    if np.count_nonzero(graph.membership == member) > DRAWN_UP_TO:
        return card | {"x": [], "y": [], "ends": []}
    picture = picture_of(graph, node)
    x, y = (picture.positions - (picture.positions.min(axis=0) + picture.positions.max(axis=0)) / 2).round(2).T
    return card | {"x": x.tolist(), "y": y.tolist(), "ends": picture.ends.ravel().tolist()}
