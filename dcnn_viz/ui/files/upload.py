"""The files that a graph was read from, each with its role and the visitor's choices."""

import json
from dataclasses import asdict, dataclass
from typing import Self

from dcnn_viz.reading.choices import Choices
from dcnn_viz.reading.importer import Imported, Parsed
from dcnn_viz.reading.sources import Source


@dataclass(eq=False)
class Upload:
    sources: tuple[Source, ...]
    holds: tuple[str, ...]  # for each source, in words: "edges", or "nodes and edges"
    notes: tuple[str, ...]
    question_count: int
    imported: Imported | None = None  # a cache: the sources give it again

    @classmethod
    def of(cls, imported: Imported) -> Self:
        sources = tuple(imported.parsed.sources)
        kinds = [{each.kind for each in imported.previews if each.origin == place} for place in range(len(sources))]
        holds = tuple((" and " if len(each) < 3 else ", ").join(sorted(each)) or "not used" for each in kinds)
        return cls(sources, holds, tuple(imported.notes), len(imported.questions), imported)

    @property
    def parsed(self) -> Parsed | None:
        return self.imported.parsed if self.imported else None

    @property
    def nbytes(self) -> int:
        return sum(len(source.data) for source in self.sources)

    def sizes(self) -> dict[int, int]:
        """The bytes held, by the id of what holds them, since readings of the same files share most."""
        tables = {id(next(iter(self.parsed.tables.values()))): self.parsed.nbytes} if self.parsed else {}
        return tables | {id(source.data): len(source.data) for source in self.sources}

    def to_bytes(self) -> bytes:
        """A line of JSON, and then the files end to end."""
        files = [[each.name, len(each.data), each.role, asdict(each.choices)] for each in self.sources]
        outline = json.dumps([files, self.holds, self.notes, self.question_count])
        return b"".join([outline.encode(), b"\n", *(source.data for source in self.sources)])

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """It parses none of the files."""
        start = data.index(b"\n") + 1
        files, holds, notes, question_count = json.loads(data[:start])
        sources = []
        for name, size, role, choices in files:
            sources.append(Source(name, data[start : start + size], role, Choices.of(choices)))
            start += size
        return cls(tuple(sources), tuple(holds), tuple(notes), question_count)
