"""Whether the edges have a direction, as a format, a comment or a column like Gephi's Type states it."""

import re

import numpy as np
import pyarrow as pa

from dcnn_viz.core.wording import quoted
from dcnn_viz.reading.plan import Findings, TablePlan
from dcnn_viz.reading.questions import yes_or_no
from dcnn_viz.reading.tables.columns import as_text, distinct_values, first_cells, is_among, is_filled, text_array
from dcnn_viz.reading.tables.listing import Listing
from dcnn_viz.reading.tables.vocabulary import TRUTH, plain

_DIRECTED = (
    r"directed|orient(e|ee|at[oa]|ad[oa]|ovan\w+)|dirig(e|ee|id[oa])|direc?cionad[oa]|dirett[oa]|gericht(et)?|"
    r"skierowan\w|ориентирован\w*|направлен\w*|有向的?"
)
_UNDIRECTED = rf"(un|non?|not|nao|on|nie|ne|не)({_DIRECTED})|mutual|bidirectional|[无無]向的?"
_ARROWS = {"->": True, "-->": True, "→": True, "--": False, "<->": False}
# "Films directed by women" states nothing.
_STATEMENT = re.compile(
    r"(?i)\b(?P<negated>(?:un|non?)[- ]?|not (?:an? )?)?directed\b(?:(?:\W*[:=?]\W*| (?=true|false))"
    r"(?P<truth>true|yes|1|false|no|0)\b|"
    r"(?=\s*(?:$|[^\w\s:=])| from |,? (?:\w+ ){,2}(?:\w*graph|network|edge\w*|links?|ties|(?:un)?weighted)\b))"
)
_SYNONYMS = re.compile(r"(?i)\b(multi)?digraph\b|\b(orientée?|orientato|dirigid[oa])\b|gerichtete[rs]\b")


def guess_direction(edges: TablePlan, listing: Listing | None, findings: Findings) -> tuple[bool, np.ndarray]:
    """Whether the graph is directed, and which rows then go both ways."""
    sheet = edges.free
    stated = listing.directed if listing and listing.directed is not None else _in_comments(sheet.preamble)
    two_way = np.full(len(sheet), bool(listing and listing.halved))
    for name in sheet.names[:30]:
        if (one_way := _one_way_rows(name, sheet.columns[name], stated)) is not None:
            stated, edges.roles[name] = bool(one_way.any()), "direction"
            two_way = ~one_way if stated else two_way
            break
    else:
        _ask_about_type(edges, findings)
    edges.switches["directed"] = directed = stated if edges.choices.directed is None else edges.choices.directed
    if directed and edges.choices.directed is None:
        findings.notes.append(f"The graph is directed, as {sheet.name} says.")
    return directed, two_way & directed


def _ask_about_type(edges: TablePlan, findings: Findings) -> None:
    """Gephi writes its Type in the user's language, which may be one that is not known here."""
    sheet = edges.sheet
    is_gephi = sheet.names[:3] == ("Source", "Target", "Type") and edges.choices.directed is None
    if is_gephi and len(sheet) > 1 and len(types := distinct_values(sheet.columns["Type"])) == 1:
        answers = reversed(yes_or_no("directed", "Directed", "Undirected"))
        findings.ask(sheet, f"Every edge has the Type {quoted(types[0])}. Does that mean directed?", *answers)


def _in_comments(lines: tuple[str, ...]) -> bool:
    """The first line that speaks of it decides. One that says both, as of a converted graph, means undirected."""
    statements = (
        list(_STATEMENT.finditer(_SYNONYMS.sub("directed graph", line[:300].replace("_", " ")))) for line in lines
    )
    said = [
        bool(each["negated"]) != TRUTH[(each["truth"] or "1").lower()] for each in next(filter(None, statements), [])
    ]
    return bool(said) and all(said)


def _one_way_rows(name: str, column: pa.Array, default: bool) -> np.ndarray | None:
    """Which rows are directed, if that is what the column says."""

    def meaning(cell: str) -> bool | None:
        if re.fullmatch("(is)?(un)?directed", plain(name)) and cell.lower() in TRUTH:
            return TRUTH[cell.lower()] != ("un" in plain(name))
        if re.fullmatch(_DIRECTED, plain(cell)):
            return True
        return False if re.fullmatch(_UNDIRECTED, plain(cell)) else _ARROWS.get(cell)

    if not (start := first_cells(column, 5)) or None in map(meaning, start):
        return None
    meanings = {cell: meaning(cell) for cell in distinct_values(column)[:20].to_pylist()}
    if None in meanings.values():
        return None
    one_way = is_among(as_text(column), text_array([cell for cell in meanings if meanings[cell]]))
    return np.where(is_filled(column), one_way, default)
