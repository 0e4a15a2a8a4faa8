"""Collections: which column says which graph a row belongs to, and which table describes the graphs."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.wording import quoted
from dcnn_viz.reading.guess.ids import settled, spelled_like
from dcnn_viz.reading.plan import Findings, TablePlan
from dcnn_viz.reading.questions import AS_ONE_GRAPH, OpenQuestion
from dcnn_viz.reading.tables.columns import codes_of, determines, distinct_count, first_rows, is_filled, prefixed
from dcnn_viz.reading.tables.sheet import Sheet, find_column
from dcnn_viz.reading.tables.vocabulary import CLASSES, GRAPH_IDS, class_rank, id_rank, plain


def plan_graphs(edges: TablePlan, nodes: list[TablePlan], sheet: Sheet | None, findings: Findings) -> TablePlan | None:
    """The table of a collection's graphs. Gives the other tables the graph of each of their ids."""
    tables = [*nodes, edges]
    graph_id = _choose_graph_id(tables)
    if graph_id is None:
        if sheet is not None:
            findings.notes.append(f"Left out {sheet.name}, as no column says which graph a node belongs to.")
        return None
    known = None
    for table in tables:
        if column := _graph_column(table.free, graph_id):
            graphs = settled(table.sheet.text(column), table.sheet)[0].dictionary_decode()
            graphs = graphs if known is None else spelled_like(graphs, known)
            known = graphs.unique().drop_null() if known is None else known
            table.roles[column] = "graph"
            table.graph_ids = graphs.take(np.arange(2 * len(graphs)) // 2) if table is edges else graphs
    _keep_ids_apart(tables, graph_id)
    if sheet is None:
        return _from_repeated_columns(tables, graph_id)
    key = _graph_column(sheet, graph_id) or next(
        (each for each in sheet.names if id_rank(each) is not None), sheet.names[0]
    )
    return TablePlan("graphs", sheet, spelled_like(sheet.text(key), known), {key: "id"}, is_stated=True)


def _choose_graph_id(tables: Sequence[TablePlan]) -> str | None:
    columns = {name: column for table in reversed(tables) for name, column in table.free.columns.items()}
    if (wanted := tables[-1].choices.graph_id) is not None:
        return find_column("graph_id", wanted, columns, tables[0].sheet.name) if wanted else None
    named = (name for name in columns if plain(name) in GRAPH_IDS)
    return next((name for name in named if name == "graph_id" or distinct_count(columns[name]) > 1), None)


def _graph_column(sheet: Sheet, graph_id: str) -> str | None:
    """The tables of a collection may spell the name of this column differently."""
    alike = (name for name in sheet.names if plain(name) == plain(graph_id) or plain(name) in GRAPH_IDS)
    return graph_id if graph_id in sheet.columns else next(alike, None)


def _memberships(tables: Sequence[TablePlan]) -> tuple[pa.Array, pa.Array]:
    """Each mention of a node together with a graph."""
    said = [(table.ids.cast(pa.string()), table.graph_ids) for table in tables if table.graph_ids is not None]
    ids, graphs = (pa.concat_arrays(each) for each in zip(*said, strict=True))
    known = is_filled(ids) & is_filled(graphs)
    return ids.filter(known), graphs.filter(known)


def _keep_ids_apart(tables: Sequence[TablePlan], graph_id: str) -> None:
    """Where node ids start again in each graph, put the graph's id in front of them."""
    if determines(*map(codes_of, _memberships(tables))):
        return
    for table in tables:
        sheet, graphs, per_row = table.sheet, table.graph_ids, 1 + (table.kind == "edges")
        if graphs is None or graphs.null_count:
            place = sheet.name if graphs is None else sheet.place(int(is_filled(graphs).argmin()) // per_row)
            text = f"Node ids repeat from graph to graph, but {place} has no {quoted(graph_id)}. Add it there."
            raise OpenQuestion(text, sheet.origin, AS_ONE_GRAPH)
        ids = prefixed(graphs, table.ids.cast(pa.string()), "/")
        table.ids = ids.dictionary_encode() if table.kind == "edges" else ids


def _from_repeated_columns(tables: Sequence[TablePlan], graph_id: str) -> TablePlan:
    """Without a table of graphs, their class and split may be repeated on each of their node or edge rows."""
    nodes, graphs = _memberships(tables)
    coded = graphs.dictionary_encode()
    columns = {graph_id: coded.dictionary}
    for table in tables:
        ids = table.ids.cast(pa.string())[:: 1 + (table.kind == "edges")]
        of_rows = coded.indices.take(pc.index_in(ids, nodes))
        sheet, codes = table.free.where(is_filled(of_rows)), of_rows.drop_null().to_numpy()
        rows = first_rows(codes, len(coded.dictionary))
        for name in sheet.without(*columns).names:
            if name == table.choices.graph_label or plain(name) == "split" or class_rank(name, CLASSES) is not None:
                column = sheet.text(name)
                if distinct_count(column) > 1 and determines(codes, codes_of(column)):
                    columns[name] = column.take(pa.array(rows, mask=rows == len(codes)))
    for table in tables:
        table.roles |= {name: "unused" for name in table.free.names if name in columns}
    sheet = replace(tables[0].sheet.derived(columns, np.arange(len(coded.dictionary)) + 1), notes=())
    return TablePlan("graphs", sheet, coded.dictionary, {graph_id: "id"}, is_stated=True)
