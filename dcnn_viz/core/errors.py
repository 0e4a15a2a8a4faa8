"""The one exception for bad input."""

from collections.abc import Mapping
from typing import NamedTuple


class Remedy(NamedTuple):
    """A way past an error that the page can offer as one button."""

    label: str
    choices: Mapping[str, object]


class GraphError(ValueError):
    """Bad input. The message is plain text that names the file, the place and the remedy."""

    def __init__(self, message: str, remedy: Remedy | None = None) -> None:
        super().__init__(message)
        self.remedy = remedy
