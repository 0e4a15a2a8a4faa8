"""Sentences that keep a user's names apart from our words, so that a page can stress and escape them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sentence:
    template: str = ""  # our own words, with {} for each name
    names: tuple[str, ...] = ()

    def __add__(self, other: "Sentence") -> "Sentence":
        return Sentence(f"{self.template} {other.template}".strip(), self.names + other.names)

    def __str__(self) -> str:
        return self.template.format(*self.names)


def called(class_name: str) -> str:
    """A name such as 0 or B would get lost among the words and numbers around it."""
    return f"class {class_name}" if len(class_name) <= 2 else class_name


def together(phrases: list[str]) -> str:
    """a, b and c"""
    return " and ".join(filter(None, [", ".join(phrases[:-1]), *phrases[-1:]]))
