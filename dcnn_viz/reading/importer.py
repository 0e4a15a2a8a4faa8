"""Files in any order to a graph.

formats      bytes to tables of cells (Sheet), or to edges and nodes that need no guess (Listing)
arranging    which table holds the edges, the nodes or the graphs
ends, matrix which columns are an edge's ends, unless the table is a matrix
joining      which column of a node table holds the ids
assembly     the Graph, once node_roles and edge_roles have given each column its role
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import pandas as pd
import pyarrow as pa

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.wording import listed, quoted
from dcnn_viz.reading.account import Account
from dcnn_viz.reading.arranging import Part, arrange, sheet_of
from dcnn_viz.reading.assembly import assemble
from dcnn_viz.reading.choices import GUESS_ALL, Choices
from dcnn_viz.reading.columns import text_array
from dcnn_viz.reading.combining import combine
from dcnn_viz.reading.ends import choose_ends
from dcnn_viz.reading.formats import read_parts
from dcnn_viz.reading.heading import rehead
from dcnn_viz.reading.joining import Keyed, key_table, mentioned_ids
from dcnn_viz.reading.listing import ID, SOURCE, TARGET, Listing
from dcnn_viz.reading.matrix import find_matrix, matrix_listing
from dcnn_viz.reading.sheet import Sheet
from dcnn_viz.reading.sources import Source

__all__ = ["Imported", "combine", "import_files", "import_parts"]

RESULT_PREFIX = "dcnn_"


class Imported(NamedTuple):
    graph: Graph
    choices: Choices  # with every guess filled in; None where a choice does not apply to these files
    options: dict[str, tuple[str, ...]]  # the columns that each choice could name
    previews: dict[str, pd.DataFrame]  # the first rows of each table, as text


def import_files(files: Sequence[Source], choices: Choices = GUESS_ALL) -> Imported:
    if not files:
        raise GraphError("There is no file to read. Give an edge list, and a node table if you have one.")
    account = Account()
    return import_parts(read_parts(files, choices.encoding, account), choices, account)


def import_parts(parts: Sequence[Part], choices: Choices, account: Account) -> Imported:
    if choices.decimal not in (None, ".", ","):
        raise GraphError(f'The decimal mark {quoted(choices.decimal)} is unknown. Choose "." or ",".')
    part, node_sheets, graphs, unused = arrange([_with_decimal(each, choices.decimal) for each in parts], choices)
    if part is None:
        account.notes.append(f"{node_sheets[0].name} is a table of nodes. Add its edge list to connect them.")
        part = Listing(Sheet.of(node_sheets[0].name, {SOURCE: text_array([]), TARGET: text_array([])}))
    previews = {}
    if isinstance(part, Sheet):
        previews[part.name] = rehead(part, choices.header).preview()
        part = _as_matrix(part, choices, account) or rehead(part, choices.header)
    listing, edges = part if isinstance(part, Listing) else None, _without_results(sheet_of(part))
    end_names = (SOURCE, TARGET) if listing else choose_ends(edges, choices)
    if listing is None:
        account.chose(edges.names, source=end_names[0], target=end_names[1])
        account.made["header"] = edges.header
    declared = []
    if listing and listing.nodes is not None and len(listing.nodes):
        declared.append(Keyed(_without_results(listing.nodes), listing.nodes.text(ID), ID))
    tables = []
    if node_sheets:
        ids = mentioned_ids([each.ids for each in declared], edges, end_names)
        tables = _keyed(node_sheets, ids, bool(listing and listing.anonymous), choices, account, unused)
    graphs = listing.graphs if graphs is None and listing else graphs
    graphs = None if graphs is None else _without_results(graphs)
    sheets = [edges, *(each.sheet for each in tables + declared), *([] if graphs is None else [graphs])]
    for sheet in sheets:
        account.notes += sheet.notes
        if len(sheet):
            previews.setdefault(sheet.name, sheet.preview())
    if unused:
        account.notes.append(f"Left out {listed(unused)}: no use was found for them in this graph.")
    graph = assemble(edges, end_names, listing, tables + declared, graphs, choices, account)
    made = Choices(decimal=choices.decimal, **account.made)
    return Imported(
        replace(graph, title=(listing and listing.title) or _title(edges.name)), made, account.options, previews
    )


def _with_decimal(part: Part, decimal: str | None) -> Part:
    if decimal is None or isinstance(part, Listing) or part.grid is None:
        return part
    return replace(part, decimal=decimal, grid=replace(part.grid, decimal=decimal))


def _as_matrix(sheet: Sheet, choices: Choices, account: Account) -> Listing | None:
    wanted = False if choices.matrix is None and (choices.source or choices.target) else choices.matrix
    matrix = find_matrix(sheet, insist=bool(wanted))
    if matrix is not None or (wanted is not True and len(sheet) <= len(sheet.columns) and find_matrix(sheet, True)):
        account.made["matrix"] = matrix is not None and wanted is not False
    if wanted and matrix is None:
        raise GraphError(f"{sheet.name} is not a matrix of numbers with a row for each node. Read it as an edge list.")
    return None if matrix is None or wanted is False else matrix_listing(matrix)


def _keyed(
    sheets: Sequence[Sheet], ids: pa.Array, anonymous: bool, choices: Choices, account: Account, unused: list[str]
) -> list[Keyed]:
    """The choices of id column and header apply to the first node table."""
    tables: list[Keyed] = []
    for sheet in sheets:
        own = GUESS_ALL if tables else choices
        try:
            table = key_table(sheet, ids, own.node_id, own.node_header, anonymous)
        except GraphError as error:
            if not sheet.optional or own.node_id is not None:
                raise GraphError(str(error), None if tables else error.remedy) from None
            unused.append(sheet.name)
            continue
        tables.append(table._replace(sheet=_without_results(table.sheet)))
        if len(tables) == 1:
            account.chose(tables[0].sheet.names, node_id=table.column)
            account.made["node_header"] = table.sheet.header
    return tables


def _without_results(sheet: Sheet) -> Sheet:
    """Predictions in a file that this app exported must not come back as features."""
    results = [name for name in sheet.names if name.lower().startswith(RESULT_PREFIX)]
    return sheet.without(*results).noting(f"Left out earlier results: {listed(results)}.") if results else sheet


def _title(file_name: str) -> str:
    """The name without its ending, its sheet or KONECT's "out."."""
    name = re.sub(r" \[.*\]$", "", file_name).removeprefix("out.")
    return re.sub(r"\.[A-Za-z]\w{0,8}$", "", name) or name
