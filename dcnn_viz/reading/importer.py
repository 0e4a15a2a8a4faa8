"""Files to a graph in five steps, one for each room. `parse` takes the first three and `interpret` the last two.

files    Source  -> File    archives are unpacked
formats  File    -> Found   each format gives plain tables, and what it states about them
tables   Found   -> Tables  text is split into cells
guess    Tables  -> Plan    every table and column gets its role, or a question
build    Plan    -> Graph   ids are numbered and tables joined
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.wording import quoted
from dcnn_viz.reading.build.graph import build
from dcnn_viz.reading.choices import Choices, UnknownColumn
from dcnn_viz.reading.files.archives import is_ours, unpack
from dcnn_viz.reading.files.file import Progress, untold
from dcnn_viz.reading.formats import tu
from dcnn_viz.reading.formats.recognition import read_formats
from dcnn_viz.reading.guess.planning import guess
from dcnn_viz.reading.preview import Preview, previews_of
from dcnn_viz.reading.questions import Question
from dcnn_viz.reading.sources import Source, choices_in_force
from dcnn_viz.reading.tables.listing import Listing, Part, sheets_of, tagged
from dcnn_viz.reading.tables.parts import Tables, as_tables

Key: TypeAlias = tuple[tuple[str, bytes, str | None], ...]  # all that a parse depends on


@dataclass(frozen=True, eq=False)
class Parsed:
    """Some sources with their tables. Roles and choices can change without another parse, apart from the encoding."""

    sources: tuple[Source, ...]
    tables: Mapping[Key, Tables]

    @classmethod
    def of(cls, listing: Listing, choices: Choices) -> "Parsed":
        """For a graph that is in memory already."""
        source = Source(listing.edges.name, b"", "edges", choices)
        return cls((source,), {_key([source]): Tables((listing,), ())})

    @property
    def parts(self) -> list[Part]:
        """Each with its source and the choices that hold for it."""
        return [
            tagged(part, origin=origin, choices=choices_in_force(self.sources, origin))
            for origin, batch in _batches(self.sources)
            for part in self.tables[_key(batch)].parts
        ]

    @property
    def nbytes(self) -> int:
        """Of the tables, without the bytes of the sources."""
        sheets = (
            sheet for tables in self.tables.values() for part in tables.parts for sheet in sheets_of(part).values()
        )
        return sum(sheet.lines.nbytes + sum(column.nbytes for column in sheet.columns.values()) for sheet in sheets)


class Imported(NamedTuple):
    graph: Graph
    parsed: Parsed
    previews: tuple[Preview, ...]
    notes: tuple[str, ...]  # the graph's, without the questions and keywords
    questions: tuple[Question, ...]
    lapsed: tuple[str, ...] = ()  # a sentence for each choice that no longer applies


def import_files(sources: Sequence[Source]) -> Imported:
    return interpret(parse(sources))


def parse(sources: Sequence[Source], kept: Parsed | None = None, progress: Progress | None = None) -> Parsed:
    """Files that `kept` has are not parsed again."""
    if all(is_ours(source.name) for source in sources):
        raise GraphError("There is no file to read. Give an edge list, and a node table if you have one.")
    tables = {}
    for _, batch in _batches(sources):
        if kept and _key(batch) in kept.tables:
            tables[_key(batch)] = kept.tables[_key(batch)]
            continue
        files = [file for source in batch for file in unpack(source)]
        found = read_formats(files, progress or untold)
        tables[_key(batch)] = as_tables(found, batch[0].name)
    return Parsed(tuple(sources), tables)


def interpret(parsed: Parsed, forgiving: bool = False) -> Imported:
    """With `forgiving`, a choice of a column that is gone is dropped and reported, where it would be an error."""
    try:
        plan = guess(parsed.parts, [source.role for source in parsed.sources])
    except UnknownColumn as error:
        sources = tuple(_without(source, error.keyword, error.column) for source in parsed.sources)
        if not forgiving or sources == parsed.sources:
            raise
        imported = interpret(replace(parsed, sources=sources), forgiving)
        lapsed = f"There is no column {quoted(error.column)} to use any more, so that choice was dropped."
        return imported._replace(lapsed=(lapsed, *imported.lapsed))
    graph = build(plan)
    parse_notes = (note for tables in parsed.tables.values() for note in tables.notes)
    notes = tuple(dict.fromkeys([*parse_notes, *plan.findings.notes, *graph.notes]))
    questions = tuple(plan.findings.questions)
    in_python = (note + plan.findings.remedies.get(note, "") for note in notes)
    graph = replace(graph, notes=(*in_python, *(question.with_keywords(first=1) for question in questions)))
    return Imported(graph, parsed, previews_of(plan), notes, questions)


def _batches(sources: Sequence[Source]) -> Iterator[tuple[int, Sequence[Source]]]:
    """Each source is parsed by itself, apart from the loose files of a TU collection."""
    if tu.is_collection([source.name.removesuffix(".gz") for source in sources]):
        yield 0, sources
    else:
        yield from ((origin, [source]) for origin, source in enumerate(sources) if not is_ours(source.name))


def _key(batch: Sequence[Source]) -> Key:
    return tuple((source.name, source.data, source.choices.encoding) for source in batch)


def _without(source: Source, keyword: str, column: str) -> Source:
    chosen = getattr(source.choices, keyword)
    if isinstance(chosen, tuple):
        return source.choosing(**{keyword: tuple(name for name in chosen if name != column) or None})
    return source.choosing(**{keyword: None}) if chosen == column else source
