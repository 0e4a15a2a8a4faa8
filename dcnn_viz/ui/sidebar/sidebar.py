"""The sidebar: which graph, what it holds, and how it diffuses."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dcnn_viz.core.operators import OPERATORS
from dcnn_viz.core.tasks import available_tasks
from dcnn_viz.core.wording import counted
from dcnn_viz.reading.samples import SAMPLES
from dcnn_viz.saving.links import OPENING_SAMPLE
from dcnn_viz.ui.files.file_list import files_in_use
from dcnn_viz.ui.files.uploader import paste_box, upload_error, uploader
from dcnn_viz.ui.lessons.lessons import lesson_menu
from dcnn_viz.ui.sidebar.share_save_export import share_save_export
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.tabs.edit.tab import start_empty
from dcnn_viz.ui.widgets.bridge import mount
from dcnn_viz.ui.widgets.controls import button, choose
from dcnn_viz.ui.widgets.setting_controls import setting
from dcnn_viz.ui.widgets.text import Html, fill, join, say


def sidebar(scene: Scene) -> DeltaGenerator:
    """Returns the place for `counts`, which change with every edit."""
    session = scene.session
    say("<h1>dcnn-viz</h1>See diffusion on a graph. Train on it.", style="brand")
    share_save_export(scene)
    lesson_menu(session)
    titles = {name: sample.title for name, sample in SAMPLES.items()}
    choose(
        session,
        st.selectbox,
        "sample",
        "Sample",
        titles,
        session.now.sample,
        session.load_sample,
        any_graph=True,
        placeholder="Choose a sample",
    )
    with st.container(gap="xsmall"):
        _describe(session)
        counts_slot = st.container(key="counts")
        files_in_use(session)
    with st.container(gap=None):
        uploader(session)
        with st.container(horizontal=True):
            paste_box(session)
            button(session, "Draw one", lambda: start_empty(session), type="tertiary", size="small")
        upload_error(session)
    mount(session, "keeping/recent", "recent", {"is_opening": session.now.sample == OPENING_SAMPLE}, {}, {})
    with st.container(key="normalization-box", gap="xsmall"):
        setting(session, "normalization", st.selectbox, {name: each.title for name, each in OPERATORS.items()})
        operator = OPERATORS[session.settings.normalization]
        formula, meaning = Html(operator.formula), operator.meaning
        say(
            "<b>{}</b><br>A[i,j] is the weight of the edge i → j, and P is one hop. {}", formula, meaning, style="small"
        )
    with st.container():
        _task_options(scene)
    return counts_slot


def _describe(session: Session) -> None:
    if name := session.now.sample:
        sample = SAMPLES[name]
        say("{} <span>{}</span>", sample.look_for, sample.credit and f"Data: {sample.credit}", style="about")


def counts(scene: Scene) -> None:
    graph, task, now = scene.session.graph, scene.task, scene.session.now
    parts = [] if graph.members is None else [counted(len(graph.members), "graph")]
    parts.append(counted(len(graph.nodes), "node"))
    parts.append(counted(graph.edge_count, "directed edge" if graph.directed else "edge"))
    if not scene.is_empty:
        has_own = graph.nodes.features or (task.augmented and graph.edges.features)
        parts.append(counted(len(task.feature_names), "feature") + ("" if has_own else " made from the links"))
        parts.append(counted(len(task.table.classes), "class") if task.table.classes else "no labels")
    title = "" if now.sample else now.title
    say("{}<p>{}</p>", title, join([fill("<i>{}</i>", part) for part in parts], " · "), style="about")


def _task_options(scene: Scene) -> None:
    session, task, graph = scene.session, scene.task, scene.session.graph
    if len(tasks := available_tasks(graph)) > 1:
        setting(
            session, "task", captions={kind: f"{kind.capitalize()}s" for kind in tasks}, value=task.kind, size="small"
        )
    if task.kind == "graph":
        setting(session, "pooling", size="small")
