"""What the user says about a file. It comes before what the format states, and before any guess."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from difflib import get_close_matches
from numbers import Real
from typing import Any, Literal, Self, TypeAlias

import numpy as np

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.wording import quoted

OptionalColumn: TypeAlias = str | Literal[False] | None


@dataclass(frozen=True, kw_only=True)
class Choices:
    """None leaves a choice to the import. Where a column is optional, False asks for none."""

    encoding: str | None = None
    decimal: str | None = None  # "." or ",": the decimal mark of numbers such as 1,234
    header: bool | None = None  # whether the edge table's first row names its columns
    node_header: bool | None = None  # the same for a node table
    counts_row: bool | None = None  # whether the first row gives the number of nodes and of edges
    matrix: bool | None = None  # whether a square table of numbers is an adjacency matrix
    adjacency_list: bool | None = None  # whether each row is a node and then its neighbours
    several_targets: bool | None = None  # whether a cell such as "b|c" lists several nodes
    two_kinds: bool | None = None  # whether source 1 and target 1 are different nodes
    match_case: bool | None = None  # False makes "Ann" and "ann" one node
    no_id: tuple[str, ...] | None = None  # cells that stand for no node
    source: str | None = None
    target: str | None = None
    directed: bool | None = None
    weight: OptionalColumn = None
    count_repeats: bool | None = None  # whether an edge without a weight weighs as much as it has rows
    mirrored: bool | None = None  # whether a pair listed both ways is one undirected edge, or two that add up
    node_id: OptionalColumn = None  # the node column that the edges refer to; False matches rows by position
    graph_id: OptionalColumn = None  # the column that says which graph of a collection a row belongs to
    name: OptionalColumn = None  # the node column that is shown in place of the id
    label: OptionalColumn = None  # the node column that holds the class
    edge_label: OptionalColumn = None
    graph_label: OptionalColumn = None
    no_label: tuple[str, ...] | None = None  # the values that are no class
    ranges: int | tuple[float, ...] | None = None  # cuts numbers into so many classes, or at these values
    split: OptionalColumn = None
    edge_split: OptionalColumn = None
    graph_split: OptionalColumn = None
    features: tuple[str, ...] | None = None
    edge_features: tuple[str, ...] | None = None
    feature_sets: bool | None = None  # whether lists of one length name features, and do not hold their values

    @classmethod
    def of(cls, keywords: Mapping[str, Any]) -> Self:
        """From keywords as a person or JSON gives them."""
        known = [each.name for each in fields(cls)]
        for keyword in keywords.keys() - known:
            close = get_close_matches(keyword, known, 1)
            remedy = f"Did you mean {close[0]}=?" if close else f"Choose from {', '.join(known)}."
            raise GraphError(f"There is no keyword {quoted(keyword)} for reading a graph. {remedy}")
        return cls(**{keyword: _checked(keyword, value) for keyword, value in keywords.items() if value is not None})

    @property
    def made(self) -> dict[str, Any]:
        return {keyword: value for keyword, value in vars(self).items() if value is not None}


# These hold for the tables of one file. The others hold for the graph, whichever file carries them.
OF_ONE_FILE = ("encoding", "decimal", "header", "node_header", "matrix", "adjacency_list", "node_id", "features")


def _checked(keyword: str, value: Any) -> Any:
    kind = Choices.__annotations__[keyword]
    is_list = isinstance(value, Iterable) and not isinstance(value, str)
    if kind == tuple[str, ...] | None:
        return () if value is False else tuple(map(str, value if is_list else [value]))
    if keyword in ("source", "target") and value is False:  # an edge needs both, so they are still guessed
        return None
    if kind == bool | None:
        expected, is_valid = "True or False", not is_list and value in (True, False)
        value = bool(value) if is_valid else value
    elif keyword == "ranges":
        value = tuple(value) if is_list else int(value) if isinstance(value, np.integer) else value
        expected = "a number of ranges from 2 up, or a list of the values to cut at"
        is_count = isinstance(value, int) and (value is False or value > 1)
        is_valid = is_count or (is_list and all(isinstance(cut, Real) for cut in value))
    elif keyword == "decimal":
        expected, is_valid = '"." or ","', value in (".", ",")
    else:
        value = str(value) if type(value) is int else value
        expected, is_valid = "a name", isinstance(value, str) or (value is False and kind == OptionalColumn)
    if not is_valid:
        raise GraphError(f"{keyword}= cannot be {quoted(value)}. It takes {expected}.")
    return value


class UnknownColumn(GraphError):
    """A choice names a column that the files do not have."""

    def __init__(self, message: str, keyword: str = "", column: str = "") -> None:
        super().__init__(message)
        self.keyword, self.column = keyword, column
