"""Apply to new files: the trained run on another graph, or on more rows of its own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import streamlit as st

from dcnn_viz.core.appending import appended
from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.tasks import Task
from dcnn_viz.core.wording import counted, quoted
from dcnn_viz.learning.findings.reasons import reasons
from dcnn_viz.learning.findings.summary import applied_sentence
from dcnn_viz.learning.results.activations import activation_bytes
from dcnn_viz.learning.results.conforming import conformed
from dcnn_viz.learning.results.prediction import Applied, UnrelatedGraph
from dcnn_viz.learning.results.run import Run
from dcnn_viz.reading.likeness import choices_like, notes_that_hold
from dcnn_viz.reading.sources import Source
from dcnn_viz.saving.sizes import predictions_bytes
from dcnn_viz.saving.tables import applied_csv
from dcnn_viz.ui.files.opening import read_aside
from dcnn_viz.ui.files.uploader import file_drop
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.tabs.train.launch import start_training
from dcnn_viz.ui.widgets.controls import button, choose
from dcnn_viz.ui.widgets.downloads import download
from dcnn_viz.ui.widgets.jobs import in_turn
from dcnn_viz.ui.widgets.text import Html, fill, say, table
from dcnn_viz.worker.budget import Need

PREVIEWED = 5
WAYS = {False: "Another graph", True: "More of this one"}
TIED = (
    "<b>The new files hold another graph.</b> This run uses {}, which tie it to its own. "
    "Without them it can travel, though it may score lower."
)
HELP = {
    False: "The run predicts the new graph, and the one on the page stays as it is. Columns match by name.",
    True: "New nodes, edges or graphs join the graph on the page, as an edit that you can undo.",
}


@dataclass
class NewFiles:
    are_appended: bool = False
    drops: int = 0  # each one closes the popover
    graph: Graph | None = None  # what the run is applied to, until the visitor closes the result
    before: Graph | None = None  # what that graph grew from, if the files were appended
    notes: tuple[str, ...] = ()  # on how the files were read
    sources: Sequence[Source] = ()  # of another graph, which the next drop may complete


def apply_button(session: Session, run: Run) -> None:
    new = session.passing(NewFiles)
    popover = st.popover("Apply to new files", on_change="rerun", key=f"apply-{new.drops}")
    if not popover.open:
        return
    pick, receive = partial(setattr, new, "are_appended"), partial(apply_to_files, session, run)
    with popover, st.container(width=340):
        choose(session, st.segmented_control, "appending", "The files hold", WAYS, new.are_appended, pick)
        say("{}", HELP[new.are_appended], style="small")
        file_drop(session, "new-files", "New files", receive, label_visibility="collapsed")


def apply_to_files(session: Session, run: Run, sources: list[Source]) -> None:
    new, upload = session.passing(NewFiles), session.now.origin.upload
    new.drops += 1
    held = () if new.graph is None or new.are_appended else new.sources
    read_aside(session, sources, held, choices_like(run.graph, upload.sources if upload else ()), _take)


def _take(session: Session, graph: Graph, sources: Sequence[Source]) -> None:
    new, run, before = session.passing(NewFiles), session.run, None
    if run is None:
        return
    graph, notes = conformed(graph, run.graph), notes_that_hold(graph, new.are_appended)
    if new.are_appended:
        before, graph = session.graph, appended(session.graph, graph)
        session.cached(_applied, run, graph, before)  # files that the run cannot use change nothing
        session.edit(graph)
        notes += graph.notes[-1:]  # how much was added
    new.graph, new.before, new.notes, session.notice = graph, before, notes, None
    new.sources = () if new.are_appended else sources


def _applied(run: Run, graph: Graph, before: Graph | None) -> Applied:
    with in_turn(Need(activation_bytes(run, graph), "Predicting the new data")):
        applied = run.apply(graph)
    if before is None:
        return applied
    earlier = Task(before, run.task.settings).having(task=run.task.kind).table
    rows = applied.task.table.rows_in(earlier)
    return replace(applied, among=(rows < 0) | (earlier.class_codes[rows] != applied.task.table.class_codes))


def applied_card(session: Session, run: Run) -> None:
    """It follows the run, so a retrain or another threshold shows here at once."""
    new = session.passing(NewFiles)
    if new.graph is None or (new.before and new.graph is not session.graph):
        return
    with st.container(border=True, key="applied"):
        applied, is_tied = None, False
        try:
            with st.container():
                applied = session.cached(_applied, run, new.graph, new.before)
            _outcome(session, applied, new)
        except UnrelatedGraph:
            say(TIED, run.ties)
            is_tied = True
        except GraphError as error:
            say("{}", error, style="error")
        with st.container(horizontal=True, gap="xsmall"):
            if applied:
                _download(session, applied)
            if is_tied:
                retrain = partial(_retrain, session, run)
                button(session, "Retrain so that it can travel", retrain, type="primary", size="small")
            button(session, "Close", partial(setattr, new, "graph", None), size="small", key="close-applied")


def _outcome(session: Session, applied: Applied, new: NewFiles) -> None:
    task = applied.task
    count = np.broadcast_to(applied.among, len(task.table)).sum()
    title = "the added rows" if new.before else quoted(task.graph.title)
    say("<b>Applied to {}: {}.</b> {}", title, counted(count, task.kind), applied_sentence(applied))
    if count:
        with st.container():
            top = session.cached(_top_of_the_list, applied)
        say("{}", top)
    if notes := (*applied.notes, *new.notes):
        say("{}", " ".join(notes), style="small")


def _top_of_the_list(applied: Applied) -> Html:
    """As in the ranked list: the likeliest to be of the rarer of two classes, or else the surest."""
    task, rare = applied.task, applied.run.rare_class
    found = applied.predictions.reset_index()[np.broadcast_to(applied.among, len(task.table))]
    column, heading = ("confidence", "sure") if rare is None else (f"p_{rare}", f"p({rare})")
    top, code = found.nlargest(PREVIEWED, column), None if rare is None else applied.run.classes.index(rare)
    with in_turn(Need(activation_bytes(applied.moved), "Finding the reasons")):
        why = reasons(applied.moved, top.index.to_numpy(), code)
    cells = zip(task.example_names[top.index], top["predicted"], map("{:.1%}".format, top[column]), why, strict=True)
    count = "" if rare is None else f"It predicts {quoted(rare)} for {(found['predicted'] == rare).sum():,} of them. "
    listing = table([task.kind, "predicted", heading, "reasons"], list(map(list, cells)))
    return fill("{}The {}:{}", count, "surest" if rare is None else "likeliest", listing)


def _download(session: Session, applied: Applied) -> None:
    need = Need(predictions_bytes(applied.moved), "Exporting the new predictions")
    download(session, "Download", partial(applied_csv, applied), "new-predictions.csv", need, size="small")


def _retrain(session: Session, run: Run) -> None:
    session.set(structure=run.travelling_settings.structure)
    start_training(session)
