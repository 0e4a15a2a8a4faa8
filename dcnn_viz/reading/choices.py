"""The guesses of an import, each of which can be overridden."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

OptionalColumn: TypeAlias = str | Literal[False] | None


@dataclass(frozen=True, kw_only=True)
class Choices:
    """None asks for a guess. Where a column is optional, False asks for none."""

    source: str | None = None
    target: str | None = None
    weight: OptionalColumn = None
    label: OptionalColumn = None  # the node column that holds the class
    edge_label: OptionalColumn = None
    graph_label: OptionalColumn = None  # in a collection, the class of each whole graph
    graph_id: OptionalColumn = None  # the column that says which graph of a collection a row belongs to
    node_id: OptionalColumn = None  # the node column that the edges refer to; False matches rows by position
    name: OptionalColumn = None  # the node column that is shown in place of the id
    features: tuple[str, ...] | None = None
    edge_features: tuple[str, ...] | None = None
    directed: bool | None = None
    header: bool | None = None  # whether the edge table's first row names its columns
    node_header: bool | None = None  # the same for the node table
    matrix: bool | None = None  # whether a square table of numbers is an adjacency matrix
    decimal: str | None = None  # "." or ",": the decimal mark of numbers such as 1,234
    encoding: str | None = None


GUESS_ALL = Choices()
