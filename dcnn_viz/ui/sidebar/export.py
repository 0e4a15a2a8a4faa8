"""The files that Export offers. Each is built when its button is clicked, within the host's budget."""

from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st

from dcnn_viz.figures.graph import graph_figure
from dcnn_viz.learning.results.run import Run
from dcnn_viz.saving import sizes
from dcnn_viz.saving.graph_tables import graph_zip
from dcnn_viz.saving.graphml import graphml, is_compressed
from dcnn_viz.saving.report.api import report_page
from dcnn_viz.saving.script import script, script_is_alone
from dcnn_viz.saving.tables import by_hop_csv, predictions_csv
from dcnn_viz.saving.web_page import web_page
from dcnn_viz.ui.state.exporting import Exporting
from dcnn_viz.ui.state.scene import Scene, same_content
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.tabs.compare.methods import current_table
from dcnn_viz.ui.widgets.controls import button
from dcnn_viz.ui.widgets.downloads import download, job_download
from dcnn_viz.ui.widgets.text import say
from dcnn_viz.worker.budget import Need
from dcnn_viz.worker.jobs import KERAS_FILE, REFITTING


def export_panel(scene: Scene) -> None:
    session, run = scene.session, scene.run
    say("<b>The run</b>{}", "" if run else ": retrain first." if session.run else ": train first.")
    if run and session.run:
        with st.container(horizontal=True, gap="xsmall"):
            _run_files(session, run, session.run)
    say("<b>The graph</b>{}", ", with its predictions" if run else "")
    with st.container(horizontal=True, gap="xsmall"):
        _graph_files(session, run)
    say("<b>On view</b>")
    with st.container(horizontal=True, gap="xsmall"):
        _view_files(scene)


def _offer(session: Session, label: str, build: Callable[[], bytes], file_name: str, size: int) -> None:
    need = Need(size, f"Exporting {file_name}", "Save the workspace, and export it where there is more memory.")
    download(session, label, build, file_name, need, size="small", key=f"export-{file_name}")


def _run_files(session: Session, run: Run, trained: Run) -> None:
    """`run` is the `trained` one's weights on the graph as it is now."""
    sample = session.now.origin.sample if same_content(trained.graph, session.now.origin.graph) else None

    def report() -> bytes:
        return report_page(trained, current_table(session), sample)

    _offer(session, "Report", report, "report.html", sizes.report_bytes(trained))
    _offer(session, "Predictions", lambda: predictions_csv(run), "predictions.csv", sizes.predictions_bytes(run))
    job_download(
        session,
        "Refitted on all labels",
        partial(REFITTING.start, run),
        partial(predictions_csv, run),
        "predictions-refitted.csv",
        REFITTING.obstacle(run),
        help="Predictions of a network trained on every label. The score on the page stays the held-out one.",
        size="small",
    )
    start, obstacle = partial(KERAS_FILE.start, trained), KERAS_FILE.obstacle(trained)
    job_download(session, "Keras model", start, bytes, "dcnn.keras", obstacle, size="small")
    file_name = "reproduce.py" if script_is_alone(trained, sample) else "reproduce.zip"
    size = sizes.workspace_bytes(trained.graph, trained)
    _offer(session, "Python script", lambda: script(trained, sample), file_name, size)


def _graph_files(session: Session, run: Run | None) -> None:
    graph, settings, size = session.graph, session.settings, sizes.tables_bytes(session.graph, run)
    _offer(session, "CSV tables", lambda: graph_zip(graph, run, settings), "graph.zip", size)
    _offer(session, "GraphML", lambda: graphml(graph, run), "graph.graphml" + ".gz" * is_compressed(graph, run), size)


def _view_files(scene: Scene) -> None:
    session, task, exporting = scene.session, scene.task, scene.session.lasting(Exporting)

    def by_hop(values: np.ndarray) -> bytes:
        return by_hop_csv(values, task.row_ids)

    def request_picture() -> None:
        exporting.picture_requests += 1

    def plot_page() -> bytes:
        return web_page(graph_figure(task, scene.picture, exporting.paint or scene.labels))

    size = sizes.csv_peak_bytes(task.row_count, session.settings.hops + 2)
    _offer(session, "K", lambda: by_hop(scene.K), "kernel.csv", size)
    _offer(session, "P·X", lambda: by_hop(scene.PX), "diffused-feature.csv", size)
    button(session, "Plot as PNG", request_picture, size="small")
    _offer(session, "Plot as HTML", plot_page, "graph.html", sizes.web_page_bytes(scene.picture))
