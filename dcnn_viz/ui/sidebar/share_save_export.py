"""Share, Save and Export. Files are built when their button is clicked."""

from collections.abc import Callable, Generator
from functools import partial
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from dcnn_viz.core.errors import GraphError
from dcnn_viz.figures.graph import graph_figure
from dcnn_viz.learning.results.run import Run
from dcnn_viz.saving import exports, tables
from dcnn_viz.saving.links import share_query
from dcnn_viz.saving.workspace import SUFFIX
from dcnn_viz.ui.lessons.lessons import lesson_query
from dcnn_viz.ui.state.exporting import Exporting
from dcnn_viz.ui.state.scene import Scene, same_content
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.widgets.controls import button
from dcnn_viz.ui.widgets.text import say
from dcnn_viz.worker import jobs
from dcnn_viz.worker.client import WORKER


def share_save_export(scene: Scene) -> None:
    session = scene.session
    with st.container(horizontal=True, gap="xsmall", key="take-away"):
        share = st.popover("Share", on_change="rerun", key="share", size="small")
        # The page reruns, so a click must save the workspace as it is then.
        st.download_button(
            "Save",
            lambda: session.workspace.to_bytes(),
            f"workspace{SUFFIX}",
            "application/octet-stream",
            on_click="ignore",
            size="small",
            help="One file with the graph, its positions, the settings and the trained run. Upload it to go on.",
        )
        export = st.popover("Export", on_change="rerun", key="export", size="small", disabled=scene.is_empty)
    session.lasting(Exporting).is_open = bool(share.open or export.open)
    if share.open:
        with share, st.container(width=380):
            _share(session)
    if export.open and not scene.is_empty:
        with export, st.container(width=380, gap="xsmall"):
            _export(scene)


def _share(session: Session) -> None:
    is_lesson = session.lesson is not None and session.now.sample is not None
    query = lesson_query(session) if is_lesson else share_query(session.workspace, session.now.sample)
    if query is None:
        say("This graph is too large for a link. Press <b>Save</b>, and send the workspace file.", style="info")
        return
    if "graph" in query:
        say("<b>This link contains the whole graph,</b> names and labels included, for anyone who has it.")
    else:
        say("This link opens {}.", "this step of the lesson" if is_lesson else "the same sample, view and settings")
    st.code(f"{st.context.url or ''}?{urlencode(query)}", None, wrap_lines=True, height=120)
    if session.run:
        say("A link holds no trained weights. The workspace file does.", style="small")


def _download(label: str, build: Callable[[], bytes], file_name: str, **options: Any) -> None:
    st.download_button(label, build, file_name, on_click="ignore", size="small", **options)


def _from_worker(job_function: Callable[[Run], Generator[Any, None, Any]], run: Run) -> Any:
    job = WORKER.submit(job_function, run)
    job.wait()
    if job.error:
        raise GraphError(job.error)
    return job.result


def _export(scene: Scene) -> None:
    session, task, graph, run = scene.session, scene.task, scene.session.graph, scene.run

    def request_picture() -> None:
        session.lasting(Exporting).picture_requests += 1

    def web_page() -> bytes:
        return exports.web_page(graph_figure(task, scene.picture, session.lasting(Exporting).paint or scene.labels))

    say("<b>The graph</b>{}", ", with its predictions" if run else "")
    with st.container(horizontal=True, gap="xsmall"):
        _download("CSV tables", lambda: tables.graph_zip(graph, run), "graph.zip")
        _download("GraphML", lambda: exports.graphml(graph, run), "graph.graphml")
    say("<b>On view</b>")
    with st.container(horizontal=True, gap="xsmall"):
        _download("K", lambda: tables.by_hop_csv(scene.K, task.row_ids), "kernel.csv")
        _download("P·X", lambda: tables.by_hop_csv(scene.PX, task.row_ids), "diffused-feature.csv")
        button(session, "Plot as PNG", request_picture, size="small")
        _download("Plot as HTML", web_page, "graph.html")
    say("<b>The run</b>{}", "" if run else ": train first.")
    if run and (trained := session.run):
        sample = session.now.origin.sample if same_content(trained.graph, session.now.origin.graph) else None
        with st.container(horizontal=True, gap="xsmall"):
            _download("Predictions", lambda: tables.predictions_csv(run), "predictions.csv", key="export-predictions")
            _download(
                "Refitted on all labels",
                lambda: tables.predictions_csv(run, _from_worker(jobs.refitting, run)),
                "predictions-refitted.csv",
                help="Predictions of a network trained on every label. The score on the page stays the held-out one.",
                disabled=bool(WORKER.obstacle()),
            )
            keras = partial(_from_worker, jobs.keras_file, trained)
            _download("Keras model", keras, "dcnn.keras", disabled=bool(WORKER.obstacle()))
            ending = "py" if exports.script_is_alone(trained, sample) else "zip"
            _download("Python script", lambda: exports.script(trained, sample), f"reproduce.{ending}")
