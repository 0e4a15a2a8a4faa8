"""Share, Save and Export."""

import streamlit as st

from dcnn_viz.saving.sizes import workspace_bytes
from dcnn_viz.saving.workspace import SUFFIX
from dcnn_viz.ui.sidebar.export import export_panel
from dcnn_viz.ui.sidebar.share import share_panel
from dcnn_viz.ui.state.exporting import Exporting
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.widgets.downloads import download
from dcnn_viz.worker.budget import Need


def share_save_export(scene: Scene) -> None:
    session = scene.session
    with st.container(horizontal=True, gap="xsmall", key="take-away"):
        share = st.popover("Share", on_change="rerun", key="share", size="small")
        download(
            session,
            "Save",
            lambda: session.workspace.to_bytes(),  # as it is at the click, since most changes do not redraw the button
            f"workspace{SUFFIX}",
            Need(workspace_bytes(session.graph, session.run), "Saving"),
            size="small",
            help="One file with the graph, its positions, the settings and the trained run. Upload it to go on.",
        )
        export = st.popover("Export", on_change="rerun", key="export", size="small", disabled=scene.is_empty)
    session.lasting(Exporting).is_open = bool(share.open or export.open)
    if share.open:
        with share, st.container(width=380):
            share_panel(session)
    if export.open and not scene.is_empty:
        with export, st.container(width=380, gap="xsmall"):
            export_panel(scene)
