"""Finish the parse: split the text that holds tables, and leave out what an archive holds beside them."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from dcnn_viz.core.errors import GraphError
from dcnn_viz.reading.files.file import File
from dcnn_viz.reading.tables.delimited import Delimited, read_table
from dcnn_viz.reading.tables.listing import Part, tagged
from dcnn_viz.reading.tables.triangle import read_triangle

Content: TypeAlias = Part | Delimited


class Found(NamedTuple):
    """What the format of a file gave."""

    file: File
    contents: Sequence[Content] = ()
    notes: tuple[str, ...] = ()
    fault: GraphError | None = None


class Tables(NamedTuple):
    parts: tuple[Part, ...]
    notes: tuple[str, ...]


def as_tables(found: Sequence[Found], name: str) -> Tables:
    parts: list[Part] = []
    notes: list[str] = []
    faults = []
    for file, contents, file_notes, fault in found:
        try:
            if fault:
                raise fault
            read = [_as_part(each) for each in contents]
        except GraphError as error:
            if file.archive is None or file.name.lower().endswith((".csv", ".tsv", ".edges")):
                raise
            faults.append(str(error))
        else:
            parts += [tagged(part, optional=bool(file.archive) or len(read) > 1) for part in read]
            notes += file_notes
    if not parts:
        raise GraphError(f"{name} holds no graph or table. {faults[0] if faults else 'Put an edge list in it.'}")
    return Tables(tuple(parts), (*notes, *(f"Left out a file of {name}: {fault}" for fault in faults[:3])))


def _as_part(content: Content) -> Part:
    return (read_triangle(content) or read_table(content)) if isinstance(content, Delimited) else content
