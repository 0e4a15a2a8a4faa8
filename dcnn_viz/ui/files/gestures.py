"""What a visitor can do to the import on view. Each gesture reads the files again with other choices."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.wording import quoted
from dcnn_viz.reading.importer import Parsed
from dcnn_viz.reading.plan import Role
from dcnn_viz.reading.preview import Preview, with_features, with_role
from dcnn_viz.reading.questions import Question
from dcnn_viz.reading.sources import Source, with_choices
from dcnn_viz.ui.files.attempts import Review, Take, draft_of
from dcnn_viz.ui.files.opening import read
from dcnn_viz.ui.files.taking import take_again
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.tabs.edit.entries import as_number


class Shown(NamedTuple):
    """An import, finished or not."""

    parsed: Parsed
    previews: Sequence[Preview]
    questions: Sequence[Question]
    take: Take


def shown_import(session: Session) -> Shown | None:
    if draft := draft_of(session):
        return Shown(draft.parsed, draft.previews, [draft.question] if draft.question else [], draft.take)
    imported = upload.imported if (upload := session.now.origin.upload) else None
    return Shown(imported.parsed, imported.previews, imported.questions, take_again) if imported else None


def table_key(preview: Preview) -> str:
    """A gesture names its table, column or question, since an earlier gesture may have moved or removed it."""
    return f"{preview.origin} {preview.kind} {preview.name}"


def found_columns(session: Session, preview: Preview) -> list[str]:
    wanted = session.passing(Review).searches.get(table_key(preview), "").strip().lower()
    return [name for name in preview.roles if wanted in name.lower()]


def movable(preview: Preview, columns: Sequence[str], role: Role) -> list[str]:
    """Those that can go together from being features to being unused, or back."""
    other = "unused" if role == "feature" else "feature"
    return [name for name in columns if preview.roles[name] == other and role in preview.offered(name)]


def set_role(session: Session, table: str, column: str, role: Role) -> None:
    def change(sources: Sequence[Source], preview: Preview) -> Sequence[Source]:
        is_offered = column in preview.roles and role in preview.offered(column)
        return with_role(sources, preview, column, role) if is_offered else sources

    _on_table(session, table, change)


def set_all(session: Session, table: str, role: Role) -> None:
    def change(sources: Sequence[Source], preview: Preview) -> Sequence[Source]:
        columns = dict.fromkeys(movable(preview, found_columns(session, preview), role))
        return with_features(sources, preview, columns, role == "feature") if columns else sources

    _on_table(session, table, change)


def choose(session: Session, table: str, keyword: str, value: str | bool | None) -> None:
    """A switch, the encoding, or the role of the table's file."""
    _on_table(session, table, lambda sources, preview: with_choices(sources, preview.origin, {keyword: value}))


def search(session: Session, table: str, wanted: str) -> None:
    session.passing(Review).searches[table] = wanted


def answer(session: Session, question: str, place: int) -> None:
    _on_question(session, question, lambda asked: dict(asked.answers[place].choices))


def cut(session: Session, question: str, typed: str) -> None:
    try:
        value = float(as_number(typed))
    except ValueError:
        raise GraphError(f"{quoted(typed)} is not a clear number. Type the value to cut at, such as 2.5.") from None
    _on_question(session, question, lambda asked: {str(asked.number): (value,)})


GESTURES: tuple[Callable[..., None], ...] = (set_role, set_all, choose, search, answer, cut)


def _on_table(session: Session, table: str, change: Callable[[Sequence[Source], Preview], Sequence[Source]]) -> None:
    shown = shown_import(session)
    if shown and (preview := next((each for each in shown.previews if table_key(each) == table), None)):
        _read(session, shown, change(shown.parsed.sources, preview))


def _on_question(session: Session, question: str, choices: Callable[[Question], dict[str, Any]]) -> None:
    shown = shown_import(session)
    if shown and (asked := next((each for each in shown.questions if each.text == question), None)):
        _read(session, shown, with_choices(shown.parsed.sources, asked.origin, choices(asked)))


def _read(session: Session, shown: Shown, sources: Sequence[Source]) -> None:
    if tuple(sources) != shown.parsed.sources:
        read(session, sources, shown.take, shown.parsed)
