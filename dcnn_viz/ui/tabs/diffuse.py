"""The Diffuse tab: heatmaps of K and P·X, with the arithmetic of one cell."""

import numpy as np
import pandas as pd
import streamlit as st

from dcnn_viz.core.features import dense
from dcnn_viz.figures.colours import scale_for, thin_scale
from dcnn_viz.figures.diffusion import ALL_UP_TO, Excerpt, by_hop, feature_scale
from dcnn_viz.figures.paints import Paint, Shades
from dcnn_viz.ui.charts import HEADING, chart
from dcnn_viz.ui.controls import bind, button, choose, into
from dcnn_viz.ui.formulas import NORMALIZATIONS
from dcnn_viz.ui.graph_view import Stage
from dcnn_viz.ui.session import Cell
from dcnn_viz.ui.subject import Subject
from dcnn_viz.ui.tabs.cells import pooled_values, worked_out
from dcnn_viz.ui.tabs.matrices import example_entry, matrices
from dcnn_viz.ui.text import Html, fill, say

PANELS = {"kernel": "K and P·X", "matrices": "Matrices", "features": "All features"}
COLOURS = {"reach": "Reach", "feature": "Feature", "label": "Label"}


def show(subject: Subject) -> Stage:
    session, view = subject.session, subject.session.view
    if session.cell and not _still_exists(subject, session.cell):
        session.cell = None
    with st.container(horizontal=True, horizontal_alignment="distribute", key="diffuse-options"):
        for name, label, options in (("panel", "Show", PANELS), ("colour", "Colour the graph by", COLOURS)):
            chosen, change = getattr(view, name), into(session.look, name)
            choose(session, st.segmented_control, name, label, options, chosen, change, size="small")
    cell = session.cell or _example_cell(subject)
    draw = {"kernel": _kernel_and_feature, "matrices": matrices, "features": _all_features}[view.panel]
    worked = draw(subject, cell)
    if worked is None:
        key = (subject.diffusion, subject.feature, cell, session.cell is None)
        worked = session.memo("cell", key, lambda: worked_out(subject, cell))
    hint = "" if session.cell else " Click any cell to open it here."
    say("<b>{}</b><small>{}{}</small>", worked.equation, worked.details, hint, style="formula")
    _cell_by_keyboard(subject, cell)
    if session.cell is None:
        return Stage(_paint(subject), _film(subject, session.settings.hops))
    # The terms of P·X are the features before any hop.
    film = _film(subject, 0 if cell.kind == "PX" and view.colour == "feature" else cell.hop)
    return Stage(_paint(subject), film, worked.tags, worked.steps)


def _example_cell(subject: Subject) -> Cell:
    """What is worked out until the visitor opens a cell."""
    view, hops = subject.session.view, subject.session.settings.hops
    if view.panel != "matrices":
        gathered = np.flatnonzero(subject.PX[1:, subject.row])
        return Cell("PX", int(gathered[0]) + 1 if len(gathered) else min(1, hops), subject.row_id)
    return example_entry(subject)


def _still_exists(subject: Subject, cell: Cell) -> bool:
    if cell.kind == "group":
        return subject.session.view.panel == "matrices" and len(subject.scope) > ALL_UP_TO
    rows = [subject.row_of(each) for each in (cell.node, cell.other or cell.node)]
    is_possible = cell.kind != "pool" or subject.task.kind == "graph"
    return is_possible and None not in rows and (cell.hop <= subject.session.settings.hops or cell.kind in "AP")


def _open(subject: Subject, cell: Cell, **view: str) -> None:
    subject.session.cell = cell
    subject.session.look(colour="feature" if cell.kind in ("PX", "pool") else "reach", **view)


def _place(excerpt: Excerpt, hop: int, column: int | None) -> tuple[int, int] | None:
    places = np.flatnonzero(excerpt.columns == column)
    return (hop, int(places[0])) if len(places) else None


def _kernel_and_feature(subject: Subject, cell: Cell) -> None:
    session, task, K, PX = subject.session, subject.task, subject.K, subject.PX
    ids, called = task.row_ids, subject.called(subject.row)
    kernel = by_hop(K, thin_scale(K), "node", task.row_names, subject.scope, [subject.row])
    meaning = NORMALIZATIONS[session.settings.normalization].kernel_meaning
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
        on_click=lambda hop, column: _open(subject, Cell("K", hop, subject.row_id, ids[kernel.columns[column]])),
        outlined=_place(kernel, cell.hop, subject.row_of(cell.other)) if cell.kind == "K" else None,
    )
    pooled = (f"→ {session.settings.pooling}", pooled_values(subject)) if task.kind == "graph" else None
    feature = by_hop(PX, feature_scale(PX), "node", task.row_names, subject.scope, kernel.columns.tolist(), pooled)

    def open_feature(hop: int, column: int) -> None:
        is_pooled = column == len(feature.columns)
        _open(
            subject, Cell("pool", hop, subject.row_id) if is_pooled else Cell("PX", hop, ids[feature.columns[column]])
        )

    outlines = {"PX": _place(feature, cell.hop, subject.row_of(cell.node)), "pool": (cell.hop, len(feature.columns))}
    formula = Html("the feature X as each node gathers it. <i>PX[i,h,f] = Σ<sub>j</sub> K[i,h,j] · X[j,f]</i>")
    heading = fill(
        HEADING,
        f"P·X for {subject.feature}:",
        formula,
        feature.left_out and f"The nodes above come first. {feature.left_out}",
    )
    chart(session, "diffused", heading, feature.figure, on_click=open_feature, outlined=outlines.get(cell.kind))


def _all_features(subject: Subject, cell: Cell) -> None:
    task, K = subject.task, subject.K
    reached = np.flatnonzero(K.any(axis=0))
    blocks = [task.pad(block, task.block_values(block)) for block in task.blocks]
    values = np.hstack([dense(K[:, reached] @ block[reached]) for block in blocks])
    chosen = task.feature_names.index(subject.feature)
    excerpt = by_hop(values, scale_for(values), "feature", pd.Index(task.feature_names), first=[chosen])

    def open_feature(hop: int, column: int) -> None:
        _open(subject, Cell("PX", hop, subject.row_id), feature=task.feature_names[excerpt.columns[column]])

    meaning = "every feature as it gathers them, hop by hop. This is all that the network sees of it."
    heading = fill(HEADING, f"P·X for {subject.called(subject.row)}:", meaning, excerpt.left_out)
    outlined = _place(excerpt, cell.hop, chosen) if (cell.kind, cell.node) == ("PX", subject.row_id) else None
    chart(subject.session, "features", heading, excerpt.figure, on_click=open_feature, outlined=outlined)


def _cell_by_keyboard(subject: Subject, cell: Cell) -> None:
    session, task = subject.session, subject.task
    row = st.container(horizontal=True, vertical_alignment="center")
    with row:
        picker = st.popover("Choose a cell", type="tertiary", size="small", on_change="rerun", key="cell-picker")
        if session.cell:
            button(session, "Close the cell", lambda: setattr(session, "cell", None), type="tertiary", size="small")
    if not picker.open:
        return
    kind = "K" if cell.kind == "K" else "PX"
    column = (cell.other if kind == "K" else cell.node) if cell.kind in ("K", "PX") else subject.row_id

    def reopen(kind: str = kind, hop: int = cell.hop, column: str = column) -> None:
        _open(subject, Cell("K", hop, subject.row_id, column) if kind == "K" else Cell("PX", hop, column))

    with picker:
        choose(session, st.segmented_control, "cell-kind", "Heatmap", {"K": "K", "PX": "P·X"}, kind, reopen)
        hops = {hop: str(hop) for hop in range(session.settings.hops + 1)}
        choose(session, st.selectbox, "cell-hop", "Hop", hops, cell.hop, lambda hop: reopen(hop=hop))
        key = bind(session, "cell-node", column, lambda text: reopen(column=task.row_ids[subject.find(text)]))
        st.text_input("Column: a node's id or name", column, key=key)


def _paint(subject: Subject) -> Paint:
    colour, items = subject.session.view.colour, subject.picture.items
    if colour == "label":
        return subject.labels

    def compute() -> Shades:
        if colour == "reach":
            return Shades(f"Reach K of {subject.called(subject.row)}", subject.K[:, items], thin_scale(subject.K), True)
        return Shades(f"P·X for {subject.feature}", subject.PX[:, items], feature_scale(subject.PX), True)

    key = (subject.diffusion, subject.picture, subject.row if colour == "reach" else subject.feature)
    return subject.session.memo("shades", key, compute)


def _film(subject: Subject, start: int) -> dict[str, object] | None:
    session = subject.session
    if session.view.colour == "label":
        return None
    ticks = [f"hop {hop} of {session.settings.hops}" for hop in range(session.settings.hops + 1)]
    identity = f"{session.now.origin.token} {len(ticks)} {start} {session.cell}"
    return {"id": identity, "name": "Hop shown", "ticks": ticks, "start": start, "pace": 1.1}
