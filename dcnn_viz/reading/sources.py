"""A file as it was handed over."""

from typing import NamedTuple


class Source(NamedTuple):
    name: str
    data: bytes
