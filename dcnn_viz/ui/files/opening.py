"""Opening a visitor's files: a workspace, a new graph, or a table that completes the graph on the page."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.reading.dropping import after_drop
from dcnn_viz.reading.importer import import_files, parse
from dcnn_viz.reading.questions import OpenQuestion
from dcnn_viz.reading.sources import Source, with_choices
from dcnn_viz.saving.graph_tables import graph_files
from dcnn_viz.saving.view import View
from dcnn_viz.saving.workspace import Workspace, is_workspace, read_workspace
from dcnn_viz.ui.state.session import Notice, Session
from dcnn_viz.ui.state.undo import Upload


def open_files(session: Session, dropped: Sequence[Source]) -> None:
    if saved := next(filter(is_workspace, dropped), None):
        session.load(read_workspace(saved))
        return
    origin, graph = session.now.origin, session.graph
    if origin.upload and graph is origin.graph:
        files = after_drop(origin.upload.imported.parsed, dropped).sources
    else:
        files = tuple(dropped) if session.now.sample or len(dropped) > 1 else _with_shown_graph(graph, dropped[0])
    read(session, files, alone=tuple(dropped) if len(files) > len(dropped) else ())


def _with_shown_graph(graph: Graph, dropped: Source) -> tuple[Source, ...]:
    """A drawn or edited graph has no files, so it is written out for a node table to join."""
    if not len(graph.nodes):
        return (dropped,)
    nodes, edges, *members = (file._replace(name=f"{graph.title} {file.name}") for file in graph_files(graph, None))
    files = after_drop(parse([nodes, edges, *members]), [dropped]).sources
    if edges not in files:
        return (dropped,)
    # If the new table takes the place of the old one, nodes that neither it nor an edge mentions must stay.
    return files if nodes in files else (*files, graph_files(_bare(graph), None)[0]._replace(name=nodes.name))


def _bare(graph: Graph) -> Graph:
    nodes = replace(graph.nodes, frame=graph.nodes.frame[[]], label=None, features=(), name=None, split=None)
    return replace(graph, nodes=nodes)


def read(session: Session, files: tuple[Source, ...], alone: tuple[Source, ...] = ()) -> None:
    """`alone` is the newly dropped files, if `files` adds earlier ones to them."""
    try:
        imported = import_files(files)
    except GraphError as error:
        ways_on = {}
        if isinstance(error, OpenQuestion):
            for label, choices in error.question.answers:
                ways_on[label] = partial(read, session, with_choices(files, error.question.origin, choices))
        if alone:
            ways_on["Open it without the earlier files"] = partial(read, session, alone)
        session.notice = Notice(str(error), buttons=ways_on)
        return
    graph = _in_the_same_places(imported.graph, session.graph) if alone else imported.graph
    session.load(Workspace(graph, view=View(tab=session.view.tab)), upload=Upload(files, imported))


def _in_the_same_places(graph: Graph, shown: Graph) -> Graph:
    rows = shown.nodes.frame.index.get_indexer(graph.nodes.frame.index)
    return graph if shown.positions is None or np.any(rows < 0) else replace(graph, positions=shown.positions[rows])
