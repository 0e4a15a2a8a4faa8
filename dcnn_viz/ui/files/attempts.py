"""An attempt to read files, as a job that waits its turn, shows its progress and can be cancelled.

The job's result is the change to make to the session, so nothing changes until all has been read.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, TypeAlias

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.wording import listed
from dcnn_viz.learning.progress import Progress
from dcnn_viz.reading.importer import Imported, Parsed, interpret
from dcnn_viz.reading.memory import parsing_bytes
from dcnn_viz.reading.outcomes import outcomes
from dcnn_viz.reading.preview import Preview, unread
from dcnn_viz.reading.questions import OpenQuestion, Question
from dcnn_viz.reading.sources import Source
from dcnn_viz.ui.state.session import Notice, Session
from dcnn_viz.worker.budget import Need
from dcnn_viz.worker.running import Job

OnShare: TypeAlias = Callable[[float], None]
Change: TypeAlias = Callable[[Session], None]
Take: TypeAlias = Callable[[Session, Imported], None]

SHOWN_AFTER = 1.5  # seconds; a quicker reading needs neither a bar nor a second round trip


class Draft(NamedTuple):
    """Files that could not be opened as they are. They are on view in place of their notice, while it lasts."""

    notice: Notice
    parsed: Parsed
    previews: tuple[Preview, ...]
    question: Question | None
    outcomes: tuple[str, ...]  # of the question's answers
    take: Take


@dataclass
class Review:
    """What the panel above the tabs shows."""

    tab: str | None = None  # that it was opened on; going to another closes it
    draft: Draft | None = None
    searches: dict[str, str] = field(default_factory=dict)  # for a column, by table


def draft_of(session: Session) -> Draft | None:
    review = session.passing(Review)
    if review.draft and review.draft.notice is not session.notice:
        review.draft = None
    return review.draft


def reading_need(sources: Sequence[Source], size: Callable[[Source], int] = parsing_bytes) -> Need:
    remedy = "Use a smaller part of the graph; a CSV edge list takes the least memory."
    return Need(sum(map(size, sources)), f"Reading {listed(source.name for source in sources)}", remedy)


def start(session: Session, need: Need, read: Callable[[OnShare], Change]) -> None:
    def work(job: Job[Progress, Change]) -> Change:
        def report(share: float) -> None:
            job.check()
            job.report(Progress(round(100 * share), 100, "Reading…"))

        with job.turn(need):
            return read(report)

    session.orders.cancel_reading()
    session.orders.reading = Job(work)
    session.orders.reading.wait(SHOWN_AFTER)
    collect_reading(session)


def collect_reading(session: Session) -> None:
    if (job := session.orders.reading) and job.done:
        waiting, session.orders.after_reading, session.orders.reading = session.orders.after_reading, [], None
        session.attempt(lambda: job.outcome()(session))
        for change in waiting:
            session.attempt(partial(change, session))


def interpreted(parsed: Parsed, take: Take, ways_on: Mapping[str, Change] = {}) -> Change:
    """The change that takes the graph, or else shows why there is none yet."""
    try:
        imported = interpret(parsed, forgiving=True)
    except GraphError as error:
        question = error.question if isinstance(error, OpenQuestion) else None
        notice = Notice(question.text if question else str(error))
        given = outcomes(parsed, question) if question else ()
        previews = unread(parsed.parts, parsed.sources)
        return partial(_hold, Draft(notice, parsed, previews, question, given, take), ways_on)
    return lambda session: take(session, imported)


def _hold(draft: Draft, ways_on: Mapping[str, Change], session: Session) -> None:
    session.notice = draft.notice._replace(buttons={label: partial(way, session) for label, way in ways_on.items()})
    session.passing(Review).draft = draft._replace(notice=session.notice)
