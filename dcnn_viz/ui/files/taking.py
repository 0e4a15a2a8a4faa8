"""Putting a graph that was read on the page: as new work, or under the edits, settings and run that are there."""

from collections.abc import Sequence
from dataclasses import replace

from dcnn_viz.core.graph import Graph
from dcnn_viz.core.merging import with_edits
from dcnn_viz.core.settings import Settings
from dcnn_viz.core.tasks import available_tasks
from dcnn_viz.core.wording import counted
from dcnn_viz.reading.dropping import file_name
from dcnn_viz.reading.importer import Imported
from dcnn_viz.reading.sources import Source
from dcnn_viz.saving.view import View
from dcnn_viz.saving.workspace import Workspace
from dcnn_viz.ui.files.attempts import Review
from dcnn_viz.ui.files.upload import Upload
from dcnn_viz.ui.state.session import Notice, Session


def take_new(session: Session, imported: Imported, settings: Settings | None = None) -> None:
    applicable, _ = _applicable(settings or Settings(), imported.graph)
    session.load(Workspace(imported.graph, applicable, View(tab=session.view.tab)), upload=Upload.of(imported))
    session.passing(Review).tab = session.view.tab


def take_again(session: Session, imported: Imported) -> None:
    """The run stays in any case: the page tells by itself when it is stale."""
    origin = session.now.origin
    # Files that were written out of a drawing hold its edits already.
    before = origin.graph if origin.upload else session.graph
    merged = with_edits(before, session.graph, _in_the_same_places(imported.graph, before))
    settings, lapsed = _applicable(session.settings, merged.graph)
    workspace = Workspace(merged.graph, settings, replace(session.view, cell=None), session.run)
    session.read_again(workspace, merged.unedited, Upload.of(imported))
    session.passing(Review).tab = session.view.tab
    lost = [*merged.lost, *lapsed]
    sentences = [*imported.lapsed, *[f"Could not keep {'; '.join(lost)}."] * bool(lost)]
    if merged.overruled:
        sentences.append(f"Your edits overrule {counted(merged.overruled, 'label')} of the files.")
    if sentences:
        session.notice = Notice(" ".join(sentences), "warning", {"Undo": session.undo})


def take_dropped(session: Session, imported: Imported) -> None:
    """The work goes on if one of its files is still in use, or if a new version of one has mostly the same nodes."""
    held = upload.sources if (upload := session.now.origin.upload) else ()
    sources = imported.parsed.sources
    is_version = not set(map(file_name, held)).isdisjoint(map(file_name, sources))
    goes_on = share_a_file(held, sources) or (is_version and _share_most_nodes(session.graph, imported.graph))
    (take_again if goes_on else take_new)(session, imported)


def take_to_look(session: Session, imported: Imported) -> None:
    """After a restore, the files in use have not been parsed yet."""
    if (upload := session.now.origin.upload) and upload.sources == imported.parsed.sources:
        upload.imported = imported
        session.passing(Review).tab = session.view.tab


def share_a_file(some: Sequence[Source], others: Sequence[Source]) -> bool:
    return any(one.data == other.data for one in some for other in others)


def _in_the_same_places(graph: Graph, before: Graph) -> Graph:
    rows = before.nodes.frame.index.get_indexer(graph.nodes.frame.index)
    if before.positions is None or graph.positions is not None or (rows < 0).any():
        return graph
    return replace(graph, positions=before.positions[rows])


def _share_most_nodes(one: Graph, other: Graph) -> bool:
    return 2 * one.nodes.frame.index.isin(other.nodes.frame.index).sum() > min(len(one.nodes), len(other.nodes))


def _applicable(settings: Settings, graph: Graph) -> tuple[Settings, list[str]]:
    lapsed = []
    if settings.task not in (None, *available_tasks(graph)):
        lapsed.append(f"the choice to classify {settings.task}s")
        settings = replace(settings, task=None)
    if settings.edge_features and not graph.edges.features:
        lapsed.append("the choice to use edge features")
        settings = replace(settings, edge_features=False)
    return settings, lapsed
