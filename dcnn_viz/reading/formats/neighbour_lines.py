"""A node and a list on each line: "a: b, c", "a -> b, c" or "1 2 3"."""

import re
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.limits import MAX_CELLS, check_limit
from dcnn_viz.core.wording import quoted
from dcnn_viz.reading.files.file import Text
from dcnn_viz.reading.tables.columns import (
    holds_fractions,
    is_filled,
    is_number,
    is_unique,
    items_in,
    matches,
    text_array,
)
from dcnn_viz.reading.tables.listing import (
    DIRECTION,
    ID,
    SOURCE,
    TARGET,
    WEIGHT,
    Listing,
    neighbours_listing,
    row_for_each_item,
    with_lone_nodes,
)
from dcnn_viz.reading.tables.sheet import Sheet, by_name, file_stem

_LINE = "line"
_ARROW = r"<?[-=]{1,3}>|<-{1,3}|[→←↔]|\s--\s"
_TITLE = re.compile(rf"(?i)(?!.*({_ARROW})).*[ ,].*|(from|source|node) *({_ARROW}) *(to|targets?|neighbou?rs)")


def _first_lines(start: str) -> list[str]:
    lines = re.findall(r"(?m)^[^\S\n]*([^#\s].*)", start)
    return [line.rstrip() for line in lines[: -1 if len(start) > 10_000 else None][:300]]


def _lines(file: Text) -> Sheet:
    """Those that are neither empty nor comments."""
    check_limit(sum(map(file.text.count, " ,;\t\n")), MAX_CELLS, "cells", file.name)
    lines = pc.utf8_trim_whitespace(pc.split_pattern(text_array([file.text]), "\n").flatten())
    return Sheet.of(file.name, {_LINE: lines}, "line").where(matches(lines, "^[^#]"))


def _listed(heads: pa.Array, tails: pa.Array) -> pa.Array:
    """Spaces divide the lists if nothing else does, and the ids that begin the lines have none."""
    has_spaces = matches(heads, " ").any() or matches(tails, "[,;].").any()
    return items_in(tails, "[,;\t]" if has_spaces else r"[,;\s]")


def is_lists(start: str) -> bool:
    """Whether each line is an id and a list: whole numbers on lines of many lengths, or ids with a colon."""
    lines = _first_lines(start)
    if len(lines) > 1 and all(re.match(r"[^\s,;:]+:(\s|$)", line) for line in lines):
        return True
    has_colons = all(re.fullmatch(r"[^,;\t:]+:[^:]*", line) for line in lines)
    rows = [re.split(r"\s*[:,;]\s*" if has_colons else r"[\s,]+", line) for line in lines]
    heads = {row[0] for row in rows}
    if len(heads) < max(2, len(rows)):
        return False
    if has_colons:
        return not heads.isdisjoint(row[1] for row in rows)
    return len(set(map(len, rows))) > 3 and all(re.fullmatch(r"\d+([ ,]+\d+)*|\d+(\t\d+)*", line) for line in lines)


def read_lists(file: Text) -> Sheet:
    """A list holds a node's neighbours, or the numbers of its features."""
    sheet = _lines(file)
    has_colons = matches(sheet.text(_LINE), r"^[^,;\t:]+:(\s|[^:]*$)").all()
    head = r"(?P<head>[^:]+?)\s*:" if has_colons else r"(?P<head>[^\s,]*)"
    heads, tails = pc.extract_regex(sheet.text(_LINE), f"^{head}(?P<tail>.*)").flatten()
    lists = _listed(heads, tails) if has_colons else items_in(tails, r"[,\s]")
    return replace(sheet, columns=by_name([ID, file_stem(file.name)], [heads, lists]))


def read_adjacency_list(file: Text) -> Listing:
    sheet = read_lists(file)
    return neighbours_listing(sheet, *sheet.columns.values())


def is_arrows(start: str) -> bool:
    """Lines as regular as "a -> b 2" are a table, with a column of arrows."""
    lines = _first_lines(start)
    heads = [re.split(_ARROW, line)[0] for line in lines]
    may_have_title = len({line.count(",") for line in lines}) > 1  # otherwise a first line with commas is a header
    if sum(map(str.__ne__, heads, lines)) <= len(lines) / 2 or re.search("[,;|]", "".join(heads[may_have_title:])):
        return False
    rows = [line.split() for line in lines]
    further = {cell for row in rows for cell in row[3:] if not is_number(cell)}
    are_regular = len(set(map(len, rows))) == 1 and all(re.fullmatch(r"\S+\s+(-+>|→|--)\s[^,;:>[]+", x) for x in lines)
    return not (are_regular and further.isdisjoint(row[0] for row in rows))


def read_arrows(file: Text) -> Listing:
    """A line may also be a path, "a -> b -> c", end in a weight, or name a node without edges."""
    sheet = _lines(file._replace(text=re.sub(rf"({_ARROW})([^\n<>→←↔]+?)(?={_ARROW})", "\\1\\2\r\\2", file.text)))
    if _TITLE.fullmatch(first := sheet.text(_LINE)[0].as_py()):
        sheet = sheet.between(1).noting(f"Skipped {quoted(first)} above the edges in {file.name}.")
    sheet = row_for_each_item(sheet, _LINE, pc.split_pattern(sheet.text(_LINE), "\r"))
    pattern = rf'^\s*"?(?P<head>.*?)"?\s*(?:(?P<arrow>{_ARROW})(?P<tail>.*?);?)?$'
    heads, arrows, tails = pc.extract_regex(sheet.text(_LINE), pattern).flatten()
    columns = {SOURCE: heads, DIRECTION: arrows}
    weighted = pc.extract_regex(tails, r"^(?P<tail>.*?\S)[\s,:(]+(?P<weight>\d*\.?\d+)\)?$")
    if weighted.is_valid().true_count == matches(tails, ".").sum():
        rest, weights = weighted.flatten()
        are_ids = matches(heads, r"^\d+$").all() and is_unique(heads) and not holds_fractions(weights)
        if not (are_ids or matches(heads, r" \d+$").any()):  # as in "1 -> 2, 3" and "Room 1 -> Room 2"
            tails, columns[WEIGHT] = rest, weights
    edges = row_for_each_item(sheet.derived(columns, sheet.lines), TARGET, _listed(heads, tails))
    return with_lone_nodes(_forwards(edges))


def _forwards(edges: Sheet) -> Sheet:
    """Turn the edges whose arrow points left, and put a word in the place of each arrow."""
    sources, targets, arrows = (edges.text(name) for name in (SOURCE, TARGET, DIRECTION))
    is_backward = matches(arrows, "^(<-+|←)$") & is_filled(targets)
    columns = {
        SOURCE: pc.if_else(is_backward, targets, sources),
        TARGET: pc.if_else(is_backward, sources, targets),
        DIRECTION: pc.if_else(matches(arrows, r"<.*>|↔|--\s"), "undirected", "directed"),
    }
    return replace(edges, columns=columns | edges.without(*columns).columns)
