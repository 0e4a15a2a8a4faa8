"""The first moment of the page: its style and scripts go out before pandas and SciPy are imported."""

from collections.abc import Sequence

import streamlit as st

from dcnn_viz.ui.widgets.component import STYLE, component


def start(paths: Sequence[str]) -> None:
    st.set_page_config("dcnn-viz", "🕸️", "wide")
    st.html(f"<style>{STYLE}</style>")
    component()(key="preload")

    from dcnn_viz.ui.page import main

    main(paths)
