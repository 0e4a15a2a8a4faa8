"""The graphs of a collection, and the one that each node belongs to."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.table import Table
from dcnn_viz.core.wording import counted, quoted
from dcnn_viz.reading.build.rows import Placed, table_fields
from dcnn_viz.reading.plan import Plan, TablePlan
from dcnn_viz.reading.questions import AS_ONE_GRAPH, OpenQuestion
from dcnn_viz.reading.tables.columns import codes_of, first_rows, is_among, is_filled


def build_members(
    plan: Plan, graphs: TablePlan, ids: pa.Array, table_nodes: list[np.ndarray], ends: np.ndarray, notes: list[str]
) -> tuple[Table, np.ndarray]:
    """The table of graphs, and each node's row in it."""
    of_nodes = _graph_of_nodes(plan, ids, table_nodes, ends)
    has_nodes = is_among(graphs.ids, of_nodes)
    if not has_nodes.any():
        raise GraphError(f"No id in {graphs.sheet.name} is that of a node's graph. Use the same ids.")
    if not has_nodes.all():
        notes.append(f"Left out {counted((~has_nodes).sum(), 'graph')} without nodes.")
    coded = pa.concat_arrays([graphs.ids.filter(has_nodes), of_nodes]).dictionary_encode()
    placed = Placed.at(graphs, pc.index_in(coded.dictionary, graphs.ids).fill_null(-1).to_numpy())
    members = Table(**table_fields([placed], pd.Index(coded.dictionary.to_pandas(), dtype="str")))
    count = counted(len(members.classes), "class")
    classes = f"in {count} by {quoted(members.label)}" if members.label else "without classes"
    notes.append(f"This is a collection of {counted(len(members), 'graph')} {classes}.")
    return members, coded.indices.to_numpy()[has_nodes.sum() :].astype(int)


def _graph_of_nodes(plan: Plan, ids: pa.Array, table_nodes: list[np.ndarray], ends: np.ndarray) -> pa.Array:
    tables = zip([*plan.nodes, plan.edges], [*table_nodes, ends.ravel()], strict=True)
    said = [(table.graph_ids, nodes) for table, nodes in tables if table.graph_ids is not None]
    graphs, nodes = pa.concat_arrays([graphs for graphs, _ in said]), np.concatenate([nodes for _, nodes in said])
    known, edges = is_filled(graphs) & (nodes >= 0), plan.edges.sheet
    rows = first_rows(nodes[known], len(ids))
    if (lost := rows == known.sum()).any():
        text = f"Node {quoted(ids[int(lost.argmax())])} belongs to no graph. Give it the id of one."
        raise OpenQuestion(text, edges.origin, AS_ONE_GRAPH)
    of_nodes = graphs.filter(known).take(rows)
    codes = codes_of(of_nodes)
    if (crossing := (ends >= 0).all(axis=1) & (codes[ends[:, 0]] != codes[ends[:, 1]])).any():
        text = f"{edges.place(int(crossing.argmax()))}: this edge joins two different graphs. Correct its ends."
        raise OpenQuestion(text, edges.origin, AS_ONE_GRAPH)
    return of_nodes
