"""Plotly figures on the page. st.plotly_chart would remount on each change, and cannot report a heatmap click."""

import re
from collections.abc import Callable
from html import unescape
from typing import Any

from dcnn_viz.figures.basics import Figure
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.widgets.bridge import Parcel, mount
from dcnn_viz.ui.widgets.text import Html

HEADING = "<b>{}</b> {} <small>{}</small>"  # the title, what it means, and a remark


def chart(
    session: Session,
    key: str,
    heading: Html,
    figure: Figure,
    *,
    on_click: Callable[[int, int], None] | None = None,
    outlined: tuple[int, int] | None = None,
    film: dict[str, Any] | None = None,
    by_hop: list[str] | None = None,
    column_ids: list[str] | None = None,
    row_ids: list[str] | None = None,
) -> None:
    """`on_click` gets a cell's row and column, and `outlined` is one. A `film` changes the figure with the playhead.

    With `by_hop`, a remark for each row, the rows follow the slider. Pointing lights the nodes with the given ids.
    """
    content = {
        "heading": heading,
        "description": unescape(re.sub("<[^>]*>", "", heading)),
        "figure": figure,
        "film": film,
        "by_hop": by_hop,
        "column_ids": column_ids,
        "row_ids": row_ids,
        "clickable": on_click is not None,
    }

    def click(row: int, column: int) -> None:
        z = figure["data"][0]["z"]
        if on_click and row < len(z) and column < len(z[row]):  # the click may have been on an earlier, larger heatmap
            on_click(row, column)

    mount(
        session,
        "charts/chart",
        key,
        {"outlined": outlined},
        {"content": Parcel(content, lambda: content)},
        {"click": click},
    )
