"""The order of the guesses. The user's word comes first, then the format's, then a sure guess, and else a question."""

from collections.abc import Sequence
from dataclasses import replace

import pyarrow as pa

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.wording import counted, listed
from dcnn_viz.reading.guess.arrangement import Arrangement, arrange
from dcnn_viz.reading.guess.collection import plan_graphs
from dcnn_viz.reading.guess.columns.roles import assign_edge_roles, assign_graph_roles, assign_node_roles
from dcnn_viz.reading.guess.direction import guess_direction
from dcnn_viz.reading.guess.edges import plan_edges
from dcnn_viz.reading.guess.evidence import name_hint
from dcnn_viz.reading.guess.export_marks import read_export_marks
from dcnn_viz.reading.guess.ids import note_look_alikes
from dcnn_viz.reading.guess.joining import Mentioned, check_one_row_each, plan_nodes, stacked
from dcnn_viz.reading.guess.layouts import as_edges
from dcnn_viz.reading.guess.repeats import weigh_repeats
from dcnn_viz.reading.guess.uneven import without_surplus
from dcnn_viz.reading.plan import Findings, Plan, TablePlan
from dcnn_viz.reading.sources import Kind
from dcnn_viz.reading.tables.columns import text_array
from dcnn_viz.reading.tables.listing import ID, SOURCE, TARGET, Listing, Part
from dcnn_viz.reading.tables.sheet import Sheet, file_stem, unique_names

# Once answered, these stay in view as switches.
_ASKED = ("adjacency_list", "counts_row", "several_targets", "two_kinds", "match_case")


def guess(parts: Sequence[Part], roles: Sequence[Kind | None]) -> Plan:
    """`roles` has the role of each source."""
    findings = Findings()
    arrangement = arrange(parts, roles)
    listing, edges, nodes = _nodes_and_edges(arrangement, findings)
    graphs = plan_graphs(edges, nodes, arrangement.graphs or (listing.graphs if listing else None), findings)
    for table in nodes:
        check_one_row_each(table)
    directed, two_way = guess_direction(edges, listing, findings)
    if graphs:
        read_export_marks([graphs], findings)
        assign_graph_roles(graphs, findings)
    assign_node_roles(nodes, edges.sheet, graphs is not None, findings)
    assign_edge_roles(edges, findings)
    mirrored = weigh_repeats(edges, directed, findings)
    title = (listing and listing.title) or file_stem(edges.sheet.name)
    plan = Plan(title, edges, nodes, graphs, directed, two_way, mirrored, findings)
    findings.notes[:0] = [note for table in plan.tables for note in table.sheet.notes]
    return plan


def _nodes_and_edges(arrangement: Arrangement, findings: Findings) -> tuple[Listing | None, TablePlan, list[TablePlan]]:
    """What a format states, and the tables with their ids."""
    part, sheets, _, unused = arrangement
    if part is None:
        findings.notes.append(f"{sheets[0].name} is a table of nodes. Add its edge list to connect them.")
        no_rows = sheets[0].derived(dict.fromkeys((SOURCE, TARGET), text_array([])), sheets[0].lines[:0])
        part = Listing(replace(no_rows, notes=(), preamble=()))
    part, switches = as_edges(part)
    listing = part if isinstance(part, Listing) else None
    edges, kinds = plan_edges(part, sheets, findings)
    edges.switches |= switches | {keyword: value for keyword, value in edges.choices.made.items() if keyword in _ASKED}
    nodes = [*_joined(sheets, Mentioned.of(part, edges, kinds), unused), *_declared_nodes(listing)]
    if unused:
        findings.notes.append(f"Left out {listed(unused)}: no use was found for them in this graph.")
    if not (listing and listing.nodes):
        note_look_alikes(edges, nodes, findings)
    read_export_marks([edges], findings)
    read_export_marks(nodes, findings)
    return listing, edges, nodes


def _declared_nodes(listing: Listing | None) -> list[TablePlan]:
    """The nodes that a graph format lists, if it does."""
    if listing is None or not listing.nodes:
        return []
    table = TablePlan("nodes", listing.nodes, listing.nodes.text(ID), {ID: "id"}, is_stated=True)
    if features := listing.features:
        column = unique_names([*table.sheet.names, "features"])[-1]
        cells = pa.repeat(counted(len(features.names), "number"), len(table.sheet))
        table.sheet, table.packed[column] = table.sheet.with_columns({column: cells}), features
        table.roles[column] = "feature"
    return [table]


def _joined(sheets: Sequence[Sheet], mentioned: Mentioned, unused: list[str]) -> list[TablePlan]:
    """A sheet that came in a workbook or an archive and joins nothing is added to `unused`, unless named for nodes."""
    tables: list[TablePlan] = []
    for sheet in sheets:
        if any(table.sheet.origin == sheet.origin for table in tables):  # those choices were for the file's first table
            sheet = replace(sheet, choices=replace(sheet.choices, node_id=None, node_header=None))
        try:
            tables.append(plan_nodes(without_surplus(sheet), mentioned))
        except GraphError:
            if not sheet.optional or name_hint(sheet) < 0 or sheet.choices.node_id is not None:
                raise
            unused.append(sheet.name)
    return stacked(tables)
