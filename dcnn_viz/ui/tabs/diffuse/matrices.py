"""The whole of A, P and P^h, in the Diffuse tab."""

import streamlit as st

from dcnn_viz.core.arithmetic import as_decimal
from dcnn_viz.core.operators import OPERATORS
from dcnn_viz.core.wording import counted
from dcnn_viz.figures.diffusion import Whole, whole_matrix
from dcnn_viz.saving.view import OPTIONS, Cell
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.tabs.diffuse.cells import Worked, worked_out
from dcnn_viz.ui.widgets.charts import HEADING, chart
from dcnn_viz.ui.widgets.controls import choose, into
from dcnn_viz.ui.widgets.text import Html, fill

MATRICES = dict(zip(OPTIONS["matrix"], ("A", "P", "Pʰ"), strict=True))


def matrices(scene: Scene, opened: Cell | None) -> Worked:
    """Returns the arithmetic of the open cell, or else of an example."""
    session, which = scene.session, scene.session.view.matrix
    choose(
        session, st.segmented_control, "matrix", "Matrix", MATRICES, which, into(session.look, "matrix"),
        size="small", label_visibility="collapsed",
    )  # fmt: skip
    whole = session.cached(whole_matrix, scene.diffusion, which, scene.scope)
    names = list(whole.names if whole.rows is None else scene.task.row_ids[whole.rows])
    if opened and opened.i in names and opened.j in names:
        row, column = names.index(opened.i), names.index(opened.j)
    else:
        row = 0 if whole.rows is None else names.index(scene.row_id)
        column = int(whole.values[row].argmax())
    ids = None if whole.rows is None else names
    chart(
        session,
        "matrix-chart",
        _heading(scene, whole),
        whole.figure(),
        on_click=lambda row, column: session.look(cell=Cell("matrix", 0, names[row], names[column])),
        outlined=(row, column),
        column_ids=ids,
        row_ids=ids,
    )
    if whole.rows is not None:
        return worked_out(scene, Cell("matrix", 0, names[row], names[column]))
    size, mean = whole.sizes[row], whole.values[row, column]
    equation = f"{names[row]} → {names[column]}: {as_decimal(mean * size)} / {size:,} = {as_decimal(mean)}"
    return Worked(equation, Html("All entries from the one group to the other, over the size of the first."), {})


def _heading(scene: Scene, whole: Whole) -> Html:
    settings = scene.session.settings
    hops = settings.hops
    title, meaning = {
        "A": ("A:", "the weight of the edge from i to j."),
        "P": ("P:", fill("one hop of diffusion. {}.", Html(OPERATORS[settings.normalization].formula))),
        "P^h": (fill("P<sup>{}</sup>:", hops), f"P applied {counted(hops, 'time')}. Its row i is K[i,{hops},·]."),
    }[scene.session.view.matrix]
    sums = whole.values.sum(axis=1)
    least, most = (as_decimal(float(f"{end:.3g}") if end < 100 else round(end)) for end in (sums.min(), sums.max()))
    remark = f"Each row sums to {most}." if least == most else f"Rows sum to between {least} and {most}."
    if not sums.any():
        remark = "Every entry is 0."
    if whole.grouped_by:
        remark = f"Too large to read, so nodes are grouped by {whole.grouped_by}. {remark}"
    return fill(HEADING, title, meaning, remark)
