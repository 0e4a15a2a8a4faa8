"""Collections: tables in which a column says which graph each row belongs to."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.errors import GraphError, Remedy
from dcnn_viz.core.table import Table
from dcnn_viz.core.wording import counted, quoted
from dcnn_viz.reading.account import Account
from dcnn_viz.reading.attributes import to_frame, typed_columns
from dcnn_viz.reading.choices import Choices, OptionalColumn
from dcnn_viz.reading.columns import (
    codes_of,
    determines,
    distinct_count,
    filled_count,
    first_rows,
    is_filled,
    is_unique,
)
from dcnn_viz.reading.joining import same_spelling
from dcnn_viz.reading.labels import choose, class_names, guess_label
from dcnn_viz.reading.node_roles import guess_name
from dcnn_viz.reading.sheet import Sheet, find_column
from dcnn_viz.reading.splits import with_split
from dcnn_viz.reading.vocabulary import CLASSES, GRAPH_IDS, class_rank, id_rank, plain

AS_ONE_GRAPH = Remedy("Read it as one graph", {"graph_id": False})


class Rows(NamedTuple):
    """A table of nodes or edges, with a node that each of its rows is about."""

    sheet: Sheet
    nodes: np.ndarray


def choose_graph_id(sheets: Sequence[Sheet], wanted: OptionalColumn) -> str | None:
    names = [name for sheet in sheets for name in sheet.names]
    if wanted is not None:
        return find_column(wanted, dict.fromkeys(names), sheets[0].name) if wanted else None
    for sheet in sheets:
        for name in sheet.names:
            if name == "graph_id" or (plain(name) in GRAPH_IDS and distinct_count(sheet.columns[name]) > 1):
                return name
    return None


def graph_column(sheet: Sheet, graph_id: str) -> str | None:
    """The tables of a collection may spell the name of this column differently."""
    alike = (name for name in sheet.names if plain(name) == plain(graph_id) or plain(name) in GRAPH_IDS)
    return graph_id if graph_id in sheet.columns else next(alike, None)


def qualify(ids: Sequence[tuple[Sheet, pa.Array]], graph_id: str) -> list[pa.Array]:
    """Where node ids start again in each graph, put the graph's id in front of them."""
    columns = [graph_column(sheet, graph_id) for sheet, _ in ids]
    graphs = [sheet.text(column) if column else None for (sheet, _), column in zip(ids, columns, strict=True)]
    pairs = [(graph, nodes) for graph, (_, nodes) in zip(graphs, ids, strict=True) if graph is not None]
    graph_codes, node_codes = (codes_of(pa.concat_arrays(each)) for each in zip(*pairs, strict=True))
    known = (graph_codes >= 0) & (node_codes >= 0)
    if determines(node_codes[known], graph_codes[known]):
        return [nodes for _, nodes in ids]
    for (sheet, _), graph in zip(ids, graphs, strict=True):
        if graph is None or graph.null_count:
            place = sheet.name if graph is None else sheet.place(int(is_filled(graph).argmin()))
            raise GraphError(
                f"Node ids repeat from graph to graph, but {place} has no {quoted(graph_id)}. Add it there.",
                AS_ONE_GRAPH,
            )
    spelled = same_spelling([nodes for _, nodes in ids])
    return [pc.binary_join_element_wise(graph, nodes, "/") for graph, nodes in zip(graphs, spelled, strict=True)]


def graph_of_nodes(tables: Sequence[Rows], graph_id: str, ids: pa.Array, edges: Sheet, ends: np.ndarray) -> pa.Array:
    """The id of each node's graph."""
    said = [(sheet.text(column), nodes) for sheet, nodes in tables if (column := graph_column(sheet, graph_id))]
    graphs = pa.concat_arrays([graph for graph, _ in said])
    nodes = np.concatenate([nodes for _, nodes in said])
    known = is_filled(graphs) & (nodes >= 0)
    rows = first_rows(nodes[known], len(ids))
    if (lost := rows == known.sum()).any():
        node = quoted(ids[int(lost.argmax())])
        raise GraphError(f"Node {node} belongs to no graph. Give it a {quoted(graph_id)}.", AS_ONE_GRAPH)
    of_nodes = graphs.filter(known).take(rows)
    codes = codes_of(of_nodes)
    if (crossing := (ends >= 0).all(axis=1) & (codes[ends[:, 0]] != codes[ends[:, 1]])).any():
        place = edges.place(int(crossing.argmax()))
        raise GraphError(f"{place}: this edge joins two different graphs. Correct its ends.", AS_ONE_GRAPH)
    return of_nodes


def own_graph_columns(tables: Sequence[Rows], graph_id: str, of_nodes: pa.Array, wanted: OptionalColumn) -> Sheet:
    """Without a table of graphs, their class and split may be repeated on each of their node or edge rows."""
    coded = of_nodes.dictionary_encode()
    columns = {graph_id: coded.dictionary}
    for sheet, nodes in tables:
        sheet, graphs = sheet.where(nodes >= 0), coded.indices.to_numpy()[nodes[nodes >= 0]]
        for name in sheet.names:
            if name not in columns and (
                name == wanted or plain(name) == "split" or class_rank(name, CLASSES) is not None
            ):
                column = sheet.text(name)
                if distinct_count(column) > 1 and determines(graphs, codes_of(column)):
                    rows = first_rows(graphs, len(coded.dictionary))
                    columns[name] = column.take(pa.array(rows, mask=rows == len(graphs)))
    return Sheet.of(tables[0].sheet.name, columns)


def member_table(
    graphs: Sheet, graph_id: str, of_nodes: pa.Array, choices: Choices, account: Account
) -> tuple[Table, np.ndarray]:
    """The table of graphs, and each node's row in it."""
    notes = account.notes
    key = graph_column(graphs, graph_id) or next(
        (each for each in graphs.names if id_rank(each) is not None), graphs.names[0]
    )
    listed_ids, of_nodes = same_spelling([graphs.text(key), of_nodes])
    has_nodes = pc.is_in(listed_ids, of_nodes).to_numpy(zero_copy_only=False)
    if len(of_nodes) and not has_nodes.any():
        raise GraphError(f"No id in column {quoted(key)} of {graphs.name} is that of a node's graph. Use the same ids.")
    if not has_nodes.all():
        notes.append(f"Left out {counted((~has_nodes).sum(), 'graph')} without nodes.")
    coded = pa.concat_arrays([listed_ids.filter(has_nodes), of_nodes]).dictionary_encode()
    rows = pc.index_in(coded.dictionary, listed_ids)
    columns = {name: column.take(rows) for name, column in graphs.without(key).columns.items()}
    sheet, split = with_split(replace(graphs, columns=columns, lines=graphs.lines[rows.fill_null(0).to_numpy()]), notes)
    free = sheet.without(split)
    label = choose(choices.graph_label, free, _guess_graph_label)
    name = guess_name(free.without(label))
    settled = {each: sheet.text(each) for each in (split, name) if each}
    if label:
        settled[label] = class_names(sheet, label, "graph_label", notes)
    classes = (
        f"in {counted(distinct_count(settled[label]), 'class')} by {quoted(label)}" if label else "without classes"
    )
    notes.append(f"This is a collection of {counted(len(sheet), 'graph')} {classes}.")
    account.chose(free.names, graph_label=label)
    frame = to_frame(typed_columns(sheet, settled, notes), pd.Index(coded.dictionary.to_pandas(), dtype="str"))
    return Table(frame=frame, label=label, name=name, split=split), coded.indices.to_numpy()[has_nodes.sum() :].astype(
        int
    )


def _guess_graph_label(sheet: Sheet) -> str | None:
    """A table of graphs is there for their classes, so a lone column of repeating values needs no telling name."""
    repeating = [name for name, column in sheet.columns.items() if filled_count(column) and not is_unique(column, 0.5)]
    named = [name for name in sheet.names if plain(name) in ("label", "y", "target") and len(sheet) < 10]
    return (
        guess_label(sheet)
        or next(iter(named), None)
        or (repeating[0] if len(repeating) == 1 == len(sheet.columns) else None)
    )
