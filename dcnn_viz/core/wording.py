"""Pieces of the sentences in notes and errors."""

from collections.abc import Iterable
from typing import SupportsInt


def counted(count: SupportsInt, noun: str) -> str:
    count = int(count)
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}{'es' if noun.endswith('s') else 's'}"


def shortened(value: object, length: int = 40) -> str:
    text = " ".join(str(value).split())
    return text if len(text) <= length else text[: length - 1] + "…"


def quoted(value: object) -> str:
    return f'"{shortened(value)}"'


def listed(values: Iterable[object], most: int = 4) -> str:
    values = list(values)
    shown = ", ".join(map(quoted, values[:most]))
    return shown if len(values) <= most else f"{shown} and {len(values) - most:,} more"
