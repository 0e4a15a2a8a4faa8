"""Tables whose rows are not simply one edge or one node each."""

from dataclasses import replace

import pyarrow.compute as pc

from dcnn_viz.core.wording import listed
from dcnn_viz.reading.columns import distinct_values, filled_count, is_filled, is_number, shared_count, text_array
from dcnn_viz.reading.listing import SOURCE, TARGET
from dcnn_viz.reading.sheet import Sheet
from dcnn_viz.reading.vocabulary import id_rank, named_ends


def reshape(sheet: Sheet) -> list[Sheet]:
    if not len(sheet) or len(sheet.columns) < 2:
        return [sheet]
    if sheet.header is False:
        return [_without_sizes(_upright(sheet))]
    return _nodes_apart(_with_cytoscape_ends(sheet))


def _upright(sheet: Sheet) -> Sheet:
    """PyTorch Geometric's edge_index is a row of sources above a row of targets."""
    if len(sheet) != 2 or len(sheet.columns) < 8 or not all(map(is_number, sheet.row(0) + sheet.row(1))):
        return sheet
    columns = {SOURCE: text_array(sheet.row(0)), TARGET: text_array(sheet.row(1))}
    return Sheet.of(sheet.name, columns, "column").noting(f"Read the two rows of {sheet.name} as sources and targets.")


def _without_sizes(sheet: Sheet) -> Sheet:
    """Many edge lists begin with the number of nodes and the number of edges."""
    *nodes, edges = [cell for cell in sheet.row(0) if cell] or [""]
    if len(sheet) < 6 or len(set(nodes)) != 1 or not nodes[0].isdigit() or edges != str(len(sheet) - 1):
        return sheet
    body = sheet.between(1)
    ids = {each for name in sheet.names[:2] for each in distinct_values(body.columns[name]).to_pylist()}
    if not len(ids) <= float(nodes[0]) <= 2 * len(ids):
        return sheet
    return body.noting(f"Took the first row of {sheet.name} ({listed([*nodes, edges])}) as counts of nodes and edges.")


def _with_cytoscape_ends(sheet: Sheet) -> Sheet:
    """Cytoscape's edge table gives the ends only inside a name, as in "a (interacts with) b"."""
    if not {"name", "interaction"} <= set(sheet.names) or named_ends(sheet.names):
        return sheet
    parts = pc.extract_regex(sheet.text("name"), r"^(?P<source>.+) \([^()]*\) (?P<target>.+)$")
    if parts.null_count:
        return sheet
    ends = {end: parts.field(end) for end in (SOURCE, TARGET)}
    return replace(sheet, columns=ends | sheet.columns, grid=None, header=None)


def _nodes_apart(sheet: Sheet) -> list[Sheet]:
    """Neo4j's APOC exports nodes and edges as one table, each with the other's columns empty."""
    ends = named_ends(sheet.names)
    if ends is None or id_rank(sheet.names[0]) is None or not sheet.columns[ends.source].null_count:
        return [sheet]
    is_edge = is_filled(sheet.columns[ends.source]) | is_filled(sheet.columns[ends.target])
    edges, nodes = (replace(sheet.where(rows), grid=None, header=None) for rows in (is_edge, ~is_edge))
    if not len(edges) or shared_count(edges.text(ends.source), nodes.text(sheet.names[0])) < len(edges):
        return [sheet]
    edges = edges.without(ends.source, ends.target).with_columns(
        {SOURCE: edges.columns[ends.source], TARGET: edges.columns[ends.target]}
    )
    parts = (edges, replace(nodes, name=f"{sheet.name} [nodes]"))
    return [part.without(*(name for name in part.names if not filled_count(part.columns[name]))) for part in parts]
