"""The whole of A, P and P^h, in the Diffuse tab."""

import streamlit as st

from dcnn_viz.core.arithmetic import as_decimal
from dcnn_viz.core.operators import OPERATORS
from dcnn_viz.figures.diffusion import ALL_UP_TO, whole_matrix
from dcnn_viz.saving.view import OPTIONS, Cell
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.tabs.diffuse.cells import Worked
from dcnn_viz.ui.widgets.charts import HEADING, chart
from dcnn_viz.ui.widgets.controls import choose, into
from dcnn_viz.ui.widgets.text import Html, fill

MATRICES = dict(zip(OPTIONS["matrix"], ("A", "P", "Pʰ"), strict=True))


def example_entry(scene: Scene) -> Cell:
    """From the selected node to a neighbour, or the first cell of a grouped matrix."""
    if len(scene.scope) > ALL_UP_TO:
        return Cell("matrix", 0, "")
    other = scene.task.row_ids[next(iter(scene.task.adjacency[[scene.row]].indices), scene.row)]
    return Cell("matrix", 0, scene.row_id, other)


def matrices(scene: Scene, cell: Cell) -> Worked | None:
    session, which, hops = scene.session, scene.session.view.matrix, scene.session.settings.hops
    choose(
        session, st.segmented_control, "matrix", "Matrix", MATRICES, which, into(session.look, "matrix"),
        size="small", label_visibility="collapsed",
    )  # fmt: skip
    whole = whole_matrix(scene.diffusion, which, scene.scope)
    names = list(whole.names if whole.rows is None else scene.task.row_ids[whole.rows])
    title, meaning = {
        "A": ("A:", "the weight of the edge from i to j."),
        "P": ("P:", fill("one hop of diffusion. {}.", Html(OPERATORS[session.settings.normalization].formula))),
        "P^h": (fill("P<sup>{}</sup>:", hops), f"P applied {hops} times. Its row i is K[i,{hops},·]."),
    }[which]
    sums = whole.values.sum(axis=1)
    remark = f"Rows sum to {' – '.join(dict.fromkeys(as_decimal(round(end, 2)) for end in (sums.min(), sums.max())))}."
    if whole.grouped_by:
        remark = f"Too large to read, so nodes are grouped by {whole.grouped_by}. {remark}"
    is_open = cell.i in names and cell.j in names
    place = (names.index(cell.i), names.index(cell.j)) if is_open else None
    place = place or ((0, 0) if whole.rows is None else None)

    def open_entry(row: int, column: int) -> None:
        session.look(cell=Cell("matrix", 0, names[row], names[column]))

    chart(
        session,
        "matrix-chart",
        fill(HEADING, title, meaning, remark),
        whole.figure(),
        on_click=open_entry,
        outlined=place,
    )
    if whole.rows is not None or place is None:
        return None
    row, column = place
    size, mean = whole.sizes[row], whole.values[row, column]
    equation = f"{names[row]} → {names[column]}: {as_decimal(mean * size)} / {size:,} = {as_decimal(mean)}"
    return Worked(equation, Html("All entries from the one group to the other, over the size of the first."), {})
