"""A file as it was handed over, with what the user has said about it. A graph is a function of a list of these."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from dcnn_viz.reading.choices import OF_ONE_FILE, Choices

Kind: TypeAlias = Literal["edges", "nodes", "graphs"]


class Source(NamedTuple):
    name: str
    data: bytes
    role: Kind | None = None  # which table it holds; None leaves that to the import
    choices: Choices = Choices()

    def choosing(self, **choices: Any) -> "Source":
        """`role` counts as a choice too."""
        role = choices.pop("role", self.role)
        return self._replace(role=role, choices=Choices.of(self.choices.made | choices))


def with_choices(sources: Sequence[Source], origin: int, choices: Mapping[str, Any]) -> tuple[Source, ...]:
    """Make choices on one source. Those that hold for the whole graph are taken from the others."""
    withdrawn = dict.fromkeys(choices.keys() - {*OF_ONE_FILE, "role"})
    return tuple(source.choosing(**(choices if at == origin else withdrawn)) for at, source in enumerate(sources))


def choices_in_force(sources: Sequence[Source], origin: int) -> Choices:
    """A source's own choices, and those that any source makes for the whole graph."""
    shared = {key: value for each in sources for key, value in each.choices.made.items() if key not in OF_ONE_FILE}
    return Choices(**sources[origin].choices.made | shared)
