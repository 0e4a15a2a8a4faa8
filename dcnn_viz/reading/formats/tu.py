"""Collections in the TU Dortmund format: NAME_A.txt and its companions, with one line for each node, edge or graph."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.wording import counted
from dcnn_viz.reading.files.file import File, decode
from dcnn_viz.reading.tables.columns import numbered, prefixed
from dcnn_viz.reading.tables.listing import ID, SOURCE, TARGET, Listing, has_reverse
from dcnn_viz.reading.tables.numbers import read_numbers
from dcnn_viz.reading.tables.sheet import Sheet
from dcnn_viz.reading.tables.splitting import split_table

_EDGES, _INDICATOR = "_A.txt", "_graph_indicator.txt"


def is_collection(names: Sequence[str]) -> bool:
    return any(name.endswith(_INDICATOR) for name in names)


def read_tu(files: Sequence[File]) -> Listing:
    title, *others = sorted({file.name.removesuffix(_INDICATOR) for file in files if file.name.endswith(_INDICATOR)})
    if others:
        raise GraphError(f"There are several collections here, such as {title} and {others[0]}. Give one of them.")
    by_ending = {file.name.removeprefix(title): file for file in files}
    if _EDGES not in by_ending:
        raise GraphError(f"{title}{_EDGES}, which holds the edges, is missing. Zip the collection's whole folder.")

    def columns(ending: str, name: str, count: int) -> dict[str, pa.Array]:
        """The columns of an optional file that has a line for each of `count` things."""
        if ending not in by_ending:
            return {}
        sheet = _read(by_ending[ending])
        if len(sheet) != count:
            raise GraphError(f"{sheet.name} has {counted(len(sheet), 'line')}, but needs {count:,}. Download it again.")
        names = [name] if len(sheet.columns) == 1 else [f"{name} {at}" for at in range(len(sheet.columns))]
        return dict(zip(names, sheet.columns.values(), strict=True))

    indicator, pairs = _read(by_ending[_INDICATOR]), _read(by_ending[_EDGES], width=2)
    count = len(indicator)
    graph_count = int(_positions(indicator, indicator.names[0], count).max(initial=-1)) + 1
    ids = numbered(1, count)
    nodes = {ID: ids, "graph_id": indicator.text(indicator.names[0])}
    types = columns("_node_labels.txt", "node type", count)
    nodes |= {name: prefixed("type", codes) for name, codes in types.items()}
    nodes |= columns("_node_attributes.txt", "attribute", count)
    ends = np.column_stack([_positions(pairs, name, count) for name in pairs.names])
    edges = {SOURCE: ids.take(ends[:, 0]), TARGET: ids.take(ends[:, 1])}
    edges |= columns("_edge_labels.txt", "class", len(pairs)) | columns("_edge_attributes.txt", "attribute", len(pairs))
    graphs = {"graph_id": numbered(1, graph_count)} | columns("_graph_labels.txt", "class", graph_count)
    graphs |= columns("_graph_attributes.txt", "attribute", graph_count)
    both_ways = has_reverse(ends)
    once = replace(pairs, columns=edges).where((ends[:, 0] <= ends[:, 1]) | ~both_ways)
    return Listing(
        once, Sheet.of(indicator.name, nodes), Sheet.of(title, graphs), halved=bool(both_ways.all()), title=title
    )


def _read(file: File, width: int | None = None) -> Sheet:
    text = decode(file).text
    sheet = split_table(file.name, text, ",", width or text.lstrip().partition("\n")[0].count(",") + 1)
    if sheet.surplus:
        raise GraphError(f"{sheet.surplus.place(0)} has more numbers than the other lines. Download it again.")
    return sheet


def _positions(cells: Sheet, column: str, count: int) -> np.ndarray:
    """A column that counts from 1, as indexes from 0."""
    values = read_numbers(cells, column).values
    if (outside := ~((values >= 1) & (values <= count) & (values == values.round()))).any():
        place = cells.place(int(outside.argmax()))
        raise GraphError(f"{place} needs a whole number from 1 to {count:,}. Correct the line.")
    return values.astype(int) - 1
