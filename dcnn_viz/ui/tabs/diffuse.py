"""The Diffuse tab: heatmaps of K and P·X, the whole matrices, and the arithmetic of a cell."""

import numpy as np
import pandas as pd
import streamlit as st

from dcnn_viz.core.arithmetic import as_decimal
from dcnn_viz.core.features import dense
from dcnn_viz.figures.colours import scale_for, thin_scale
from dcnn_viz.figures.diffusion import ALL_UP_TO, Excerpt, by_hop, feature_scale, whole_matrix
from dcnn_viz.figures.paints import Paint, Shades
from dcnn_viz.saving.view import OPTIONS
from dcnn_viz.ui.charts import chart
from dcnn_viz.ui.controls import bind, button, choose
from dcnn_viz.ui.formulas import NORMALIZATIONS
from dcnn_viz.ui.graph_view import Stage
from dcnn_viz.ui.session import Cell
from dcnn_viz.ui.subject import Subject
from dcnn_viz.ui.tabs.cells import Worked, pooled_values, worked_out
from dcnn_viz.ui.text import Html, fill, say

PANELS = {"kernel": "K and P·X", "matrices": "Matrices", "features": "All features"}
COLOURS = {"reach": "Reach", "feature": "Feature", "label": "Label"}
MATRICES = dict(zip(OPTIONS["matrix"], ("A", "P", "Pʰ"), strict=True))
HEADING = "<b>{}</b> {} <small>{}</small>"


def show(subject: Subject) -> Stage:
    session, view = subject.session, subject.session.view
    if session.cell and not _still_exists(subject, session.cell):
        session.cell = None
    with st.container(horizontal=True, horizontal_alignment="distribute", key="diffuse-options"):
        for name, label, options in (("panel", "Show", PANELS), ("colour", "Colour the graph by", COLOURS)):
            change = lambda value, name=name: session.look(**{name: value})  # noqa: E731
            choose(session, st.segmented_control, name, label, options, getattr(view, name), change, size="small")
    cell = session.cell or _example_cell(subject)
    worked = {"kernel": _kernel_and_feature, "matrices": _matrices, "features": _all_features}[view.panel](
        subject, cell
    )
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
    if len(subject.scope) > ALL_UP_TO:
        return Cell("group", 0, "")
    other = subject.task.row_ids[next(iter(subject.task.adjacency[[subject.row]].indices), subject.row)]
    return (
        Cell("K", hops, subject.row_id, other) if view.matrix == "P^h" else Cell(view.matrix, 1, subject.row_id, other)
    )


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


def _matrices(subject: Subject, cell: Cell) -> Worked | None:
    session, which, hops = subject.session, subject.session.view.matrix, subject.session.settings.hops
    choose(
        session, st.segmented_control, "matrix", "Matrix", MATRICES, which, lambda name: session.look(matrix=name),
        size="small", label_visibility="collapsed",
    )  # fmt: skip
    key = (subject.diffusion, which, subject.centre)
    whole = session.memo("matrix", key, lambda: whole_matrix(subject.diffusion, which, subject.scope))
    names = list(whole.names if whole.rows is None else subject.task.row_ids[whole.rows])
    kind = "group" if whole.rows is None else {"A": "A", "P": "P", "P^h": "K"}[which]
    title, meaning = {
        "A": ("A:", "the weight of the edge from i to j."),
        "P": ("P:", fill("one hop of diffusion. {}.", NORMALIZATIONS[session.settings.normalization].formula)),
        "P^h": (fill("P<sup>{}</sup>:", hops), f"P applied {hops} times. Its row i is K[i,{hops},·]."),
    }[which]
    sums = whole.values.sum(axis=1)
    remark = f"Rows sum to {' – '.join(dict.fromkeys(as_decimal(round(end, 2)) for end in (sums.min(), sums.max())))}."
    if whole.grouped_by:
        remark = f"Too large to read, so nodes are grouped by {whole.grouped_by}. {remark}"
    is_open = cell.kind == kind and cell.node in names and cell.other in names
    place = (names.index(cell.node), names.index(cell.other)) if is_open else None
    place = place or ((0, 0) if cell.kind == "group" else None)

    def open_entry(row: int, column: int) -> None:
        session.cell = Cell(kind, hops if which == "P^h" else min(1, hops), names[row], names[column])

    chart(
        session,
        "matrix-chart",
        fill(HEADING, title, meaning, remark),
        whole.figure(),
        on_click=open_entry,
        outlined=place,
    )
    if cell.kind != "group" or place is None:
        return None
    row, column = place
    size, mean = whole.sizes[row], whole.values[row, column]
    equation = f"{names[row]} → {names[column]}: {as_decimal(mean * size)} / {size:,} = {as_decimal(mean)}"
    return Worked(equation, Html("All entries from the one group to the other, over the size of the first."), {})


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
