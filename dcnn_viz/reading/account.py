"""What an import has to tell: its notes, the choices that it made, and the columns it chose from."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class Account:
    notes: list[str] = field(default_factory=list)
    made: dict[str, Any] = field(default_factory=dict)  # by field of Choices
    options: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def chose(self, options: tuple[str, ...], **choices: str | tuple[str, ...] | None) -> None:
        for name, choice in choices.items():
            self.made[name] = False if choice is None else choice
            self.options[name] = options
