"""Opening a visitor's files: a workspace, a new graph, or the graph on the page read again."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from dcnn_viz.core.graph import Graph
from dcnn_viz.reading.dropping import after_drop, replacing, surely_has_edges
from dcnn_viz.reading.files.file import NotText
from dcnn_viz.reading.importer import Imported, Parsed, parse
from dcnn_viz.reading.sources import Source, with_choices
from dcnn_viz.saving.graph_tables import exported_settings, graph_files
from dcnn_viz.saving.sizes import opening_bytes, tables_bytes
from dcnn_viz.saving.view import View
from dcnn_viz.saving.workspace import Workspace, is_workspace, read_workspace
from dcnn_viz.ui.files.attempts import Change, OnShare, Take, draft_of, interpreted, reading_need, start
from dcnn_viz.ui.files.encodings import encodings_that_fit
from dcnn_viz.ui.files.taking import share_a_file, take_again, take_dropped, take_new, take_to_look
from dcnn_viz.ui.files.upload import Upload
from dcnn_viz.ui.state.session import Notice, Session


def open_files(session: Session, dropped: Sequence[Source]) -> None:
    """The files in use stay where the dropped ones complete them."""
    if saved := next(filter(is_workspace, dropped), None):
        _open_workspace(session, saved, Session.load)
        return
    if session.orders.reading:
        session.orders.after_reading.append(lambda session: open_files(session, dropped))
        return
    settings, graph = exported_settings(dropped), session.graph
    draft, upload = draft_of(session), session.now.origin.upload
    if settings is not None:
        _drop(session, dropped, partial(take_new, settings=settings))
    elif draft and draft.question and not (upload and share_a_file(draft.parsed.sources, upload.sources)):
        _drop(session, dropped, draft.take, draft.parsed.sources, draft.parsed)
    elif upload:
        _drop(session, dropped, take_dropped, upload.sources, upload.parsed)
    elif session.now.sample or session.lesson or len(dropped) > 1 or not len(graph.nodes):
        _drop(session, dropped, take_new)
    else:
        need = reading_need(dropped)
        need = need._replace(size=need.size + 2 * tables_bytes(graph, None))
        start(session, need, partial(_asking_encoding, dropped, partial(_drop_on_drawing, graph, dropped[0])))


def read(session: Session, sources: Sequence[Source], take: Take, kept: Parsed | None = None) -> None:
    """Read exactly these. What `kept` has is not parsed again."""
    start(session, reading_need(sources), lambda report: interpreted(parse(sources, kept, report), take))


def read_aside(
    session: Session,
    dropped: Sequence[Source],
    held: Sequence[Source],
    choices: Mapping[str, Any],
    then: Callable[[Session, Graph, Sequence[Source]], None],
) -> None:
    """Read files for another use than opening them, with the `held` ones that they complete.

    `then` gets the graph, whose notes leave out the questions, and the files that it came from.
    """

    def take(session: Session, imported: Imported) -> None:
        then(session, replace(imported.graph, notes=imported.notes), imported.parsed.sources)

    def attempt(report: OnShare) -> Change:
        parsed = after_drop(parse(held, None, report) if held else None, with_choices(dropped, 0, choices), report)
        return interpreted(parsed, take)

    if saved := next(filter(is_workspace, dropped), None):
        _open_workspace(session, saved, lambda session, workspace: then(session, workspace.graph, ()))
    else:
        start(session, reading_need([*held, *dropped]), attempt)


def look_at_files(session: Session, upload: Upload) -> None:
    if upload.imported:
        take_to_look(session, upload.imported)
    else:
        read(session, upload.sources, take_to_look)


def remove_file(session: Session, upload: Upload, place: int) -> None:
    if rest := upload.sources[:place] + upload.sources[place + 1 :]:
        read(session, rest, take_again, upload.parsed)
    else:
        session.load(Workspace(Graph.empty(), view=View(tab=session.view.tab)))


def replace_file(session: Session, upload: Upload, place: int, dropped: Sequence[Source]) -> None:
    def attempt(report: OnShare) -> Change:
        held = parse(upload.sources, upload.parsed, report)
        return interpreted(replacing(held, place, dropped[0], report), take_again)

    if len(dropped) > 1 or is_workspace(dropped[0]):
        open_files(session, dropped)
    else:
        start(session, reading_need([*upload.sources, *dropped]), attempt)


def _open_workspace(session: Session, saved: Source, take: Callable[[Session, Workspace], None]) -> None:
    def attempt(report: OnShare) -> Change:
        workspace = read_workspace(saved)
        return lambda session: take(session, workspace)

    start(session, reading_need([saved], opening_bytes), attempt)


def _drop(
    session: Session, dropped: Sequence[Source], take: Take, held: Sequence[Source] = (), kept: Parsed | None = None
) -> None:
    def attempt(report: OnShare) -> Change:
        parsed = after_drop(parse(held, kept, report) if held else None, dropped, report)
        if len(parsed.sources) == len(dropped):
            return interpreted(parsed, take)
        # The files in use count only now, so that a large graph never keeps a small one from replacing it.
        return lambda session: start(session, reading_need(parsed.sources), lambda _: _joined(parsed, dropped, take))

    start(session, reading_need(dropped if kept else [*held, *dropped]), partial(_asking_encoding, dropped, attempt))


def _drop_on_drawing(graph: Graph, dropped: Source, report: OnShare) -> Change:
    """A graph that was drawn or saved has no files, so it is written out for a node table to join."""
    alone = parse([dropped], None, report)
    if not surely_has_edges(alone):
        _, edges, *_ = written = graph_files(graph)
        joined = after_drop(parse(written), [dropped])
        if edges in joined.sources:
            return _joined(parse([*written, dropped], joined), [dropped], take_again)
    return interpreted(alone, take_new)


def _asking_encoding(dropped: Sequence[Source], attempt: Callable[[OnShare], Change], report: OnShare) -> Change:
    """A file in none of the usual encodings gets a button for each that fits it."""
    try:
        return attempt(report)
    except NotText as error:
        text = str(error)
    again = {
        caption: with_choices(dropped, place, {"encoding": encoding})
        for place, source in enumerate(dropped)
        if text.startswith(source.name)
        for encoding, caption in encodings_that_fit(source)
    }

    def ask(session: Session) -> None:
        session.notice = Notice(text, buttons={label: partial(open_files, session, again[label]) for label in again})

    return ask


def _joined(parsed: Parsed, dropped: Sequence[Source], take: Take) -> Change:
    alone = {"Open it without the earlier files": lambda session: read(session, dropped, take_new, parsed)}
    return interpreted(parsed, take, alone)
