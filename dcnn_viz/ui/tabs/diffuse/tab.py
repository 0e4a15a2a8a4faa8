"""The Diffuse tab: heatmaps of K and P·X, with the arithmetic of one cell."""

import numpy as np
import pandas as pd
import streamlit as st

from dcnn_viz.core.features.columns import dense
from dcnn_viz.core.operators import OPERATORS
from dcnn_viz.figures.colours import scale_for, thin_scale
from dcnn_viz.figures.diffusion import ALL_UP_TO, Excerpt, by_hop, feature_scale
from dcnn_viz.figures.paints import Paint, Shades
from dcnn_viz.saving.view import Cell
from dcnn_viz.ui.plot.graph_view import Stage
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.tabs.diffuse.cells import pooled_values, worked_out
from dcnn_viz.ui.tabs.diffuse.matrices import example_entry, matrices
from dcnn_viz.ui.widgets.charts import HEADING, chart
from dcnn_viz.ui.widgets.controls import bind, button, choose, into
from dcnn_viz.ui.widgets.text import Html, fill, say

PANELS = {"kernel": "K and P·X", "matrices": "Matrices", "features": "All features"}
COLOURS = {"reach": "Reach", "feature": "Feature", "label": "Label"}


def show(scene: Scene) -> Stage:
    session, view = scene.session, scene.session.view
    if session.view.cell and not _still_exists(scene, session.view.cell):
        session.look(cell=None)
    with st.container(horizontal=True, horizontal_alignment="distribute", key="diffuse-options"):
        for name, label, options in (("panel", "Show", PANELS), ("colour", "Colour the graph by", COLOURS)):
            chosen, change = getattr(view, name), into(session.look, name)
            choose(session, st.segmented_control, name, label, options, chosen, change, size="small")
    cell = session.view.cell or _example_cell(scene)
    draw = {"kernel": _kernel_and_feature, "matrices": matrices, "features": _all_features}[view.panel]
    worked = draw(scene, cell)
    if worked is None:
        worked = worked_out(scene, cell)
    hint = "" if session.view.cell else " Click any cell to open it here."
    say("<b>{}</b><small>{}{}</small>", worked.equation, worked.details, hint, style="formula")
    _cell_by_keyboard(scene, cell)
    if session.view.cell is None:
        return Stage(_paint(scene), _film(scene, session.settings.hops))
    # The terms of P·X are the features before any hop.
    film = _film(scene, 0 if cell.kind == "PX" and view.colour == "feature" else cell.hop)
    return Stage(_paint(scene), film, worked.tags, worked.steps)


def _example_cell(scene: Scene) -> Cell:
    """What is worked out until the visitor opens a cell."""
    view, hops = scene.session.view, scene.session.settings.hops
    if view.panel != "matrices":
        gathered = np.flatnonzero(scene.PX[1:, scene.row])
        return Cell("PX", int(gathered[0]) + 1 if len(gathered) else min(1, hops), scene.row_id)
    return example_entry(scene)


def _still_exists(scene: Scene, cell: Cell) -> bool:
    if (cell.kind == "matrix") != (scene.session.view.panel == "matrices"):
        return False
    if cell.kind == "matrix" and len(scene.scope) > ALL_UP_TO:
        return True
    rows = [scene.row_of(each) for each in (cell.i, cell.j or cell.i)]
    is_possible = cell.kind != "pool" or scene.task.kind == "graph"
    return is_possible and None not in rows and (cell.hop <= scene.session.settings.hops)


def _open(scene: Scene, cell: Cell, **view: str) -> None:
    scene.session.look(cell=cell)
    scene.session.look(colour="feature" if cell.kind in ("PX", "pool") else "reach", **view)


def _place(excerpt: Excerpt, hop: int, column: int | None) -> tuple[int, int] | None:
    places = np.flatnonzero(excerpt.columns == column)
    return (hop, int(places[0])) if len(places) else None


def _kernel_and_feature(scene: Scene, cell: Cell) -> None:
    session, task, K, PX = scene.session, scene.task, scene.K, scene.PX
    ids, called = task.row_ids, scene.called(scene.row)
    kernel = by_hop(K, thin_scale(K), "node", task.row_names, scene.scope, [scene.row])
    meaning = OPERATORS[session.settings.normalization].kernel_meaning
    chart(
        session,
        "kernel",
        fill(
            HEADING,
            f"K for {called}:",
            fill("{}. <i>K[i,h,j] = P<sup>h</sup>[i,j]</i>", meaning),
            kernel.left_out and f"Largest first. {kernel.left_out}",
        ),
        kernel.figure,
        on_click=lambda hop, column: _open(scene, Cell("K", hop, scene.row_id, ids[kernel.columns[column]])),
        outlined=_place(kernel, cell.hop, scene.row_of(cell.j)) if cell.kind == "K" else None,
    )
    pooled = (f"→ {session.settings.pooling}", pooled_values(scene)) if task.kind == "graph" else None
    feature = by_hop(PX, feature_scale(PX), "node", task.row_names, scene.scope, kernel.columns.tolist(), pooled)

    def open_feature(hop: int, column: int) -> None:
        is_pooled = column == len(feature.columns)
        _open(scene, Cell("pool", hop, scene.row_id) if is_pooled else Cell("PX", hop, ids[feature.columns[column]]))

    outlines = {"PX": _place(feature, cell.hop, scene.row_of(cell.i)), "pool": (cell.hop, len(feature.columns))}
    formula = Html("the feature X as each node gathers it. <i>PX[i,h,f] = Σ<sub>j</sub> K[i,h,j] · X[j,f]</i>")
    heading = fill(
        HEADING,
        f"P·X for {scene.feature}:",
        formula,
        feature.left_out and f"The nodes above come first. {feature.left_out}",
    )
    chart(session, "diffused", heading, feature.figure, on_click=open_feature, outlined=outlines.get(cell.kind))


def _all_features(scene: Scene, cell: Cell) -> None:
    task, K = scene.task, scene.K
    reached = np.flatnonzero(K.any(axis=0))
    blocks = [task.pad(block, task.block_values(block)) for block in task.blocks]
    values = np.hstack([dense(K[:, reached] @ block[reached]) for block in blocks])
    chosen = task.feature_names.index(scene.feature)
    excerpt = by_hop(values, scale_for(values), "feature", pd.Index(task.feature_names), first=[chosen])

    def open_feature(hop: int, column: int) -> None:
        _open(scene, Cell("PX", hop, scene.row_id), feature=task.feature_names[excerpt.columns[column]])

    meaning = "every feature as it gathers them, hop by hop. This is all that the network sees of it."
    heading = fill(HEADING, f"P·X for {scene.called(scene.row)}:", meaning, excerpt.left_out)
    outlined = _place(excerpt, cell.hop, chosen) if (cell.kind, cell.i) == ("PX", scene.row_id) else None
    chart(scene.session, "features", heading, excerpt.figure, on_click=open_feature, outlined=outlined)


def _cell_by_keyboard(scene: Scene, cell: Cell) -> None:
    session, task = scene.session, scene.task
    row = st.container(horizontal=True, vertical_alignment="center")
    with row:
        picker = st.popover("Choose a cell", type="tertiary", size="small", on_change="rerun", key="cell-picker")
        if session.view.cell:
            button(session, "Close the cell", lambda: session.look(cell=None), type="tertiary", size="small")
    if not picker.open:
        return
    kind = "K" if cell.kind == "K" else "PX"
    column = (cell.j if kind == "K" else cell.i) if cell.kind in ("K", "PX") else scene.row_id

    def reopen(kind: str = kind, hop: int = cell.hop, column: str = column) -> None:
        _open(scene, Cell("K", hop, scene.row_id, column) if kind == "K" else Cell("PX", hop, column))

    with picker:
        choose(session, st.segmented_control, "cell-kind", "Heatmap", {"K": "K", "PX": "P·X"}, kind, reopen)
        hops = {hop: str(hop) for hop in range(session.settings.hops + 1)}
        choose(session, st.selectbox, "cell-hop", "Hop", hops, cell.hop, lambda hop: reopen(hop=hop))
        key = bind(session, "cell-node", column, lambda text: reopen(column=task.row_ids[scene.find(text)]))
        st.text_input("Column: a node's id or name", column, key=key)


def _paint(scene: Scene) -> Paint:
    colour, items = scene.session.view.colour, scene.picture.items
    if colour == "label":
        return scene.labels

    if colour == "reach":
        return Shades(f"Reach K of {scene.called(scene.row)}", scene.K[:, items], thin_scale(scene.K), True)
    return Shades(f"P·X for {scene.feature}", scene.PX[:, items], feature_scale(scene.PX), True)


def _film(scene: Scene, start: int) -> dict[str, object] | None:
    session = scene.session
    if session.view.colour == "label":
        return None
    ticks = [f"hop {hop} of {session.settings.hops}" for hop in range(session.settings.hops + 1)]
    identity = f"{session.now.origin.token} {len(ticks)} {start} {session.view.cell}"
    return {"id": identity, "name": "Hop shown", "ticks": ticks, "start": start, "pace": 1.1}
