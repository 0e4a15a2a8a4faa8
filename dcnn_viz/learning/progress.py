"""The update that long jobs yield."""

from typing import NamedTuple


class Progress(NamedTuple):
    done: int
    total: int
    text: str
