"""GDF, of Gephi and GUESS: two CSV tables, with a type and perhaps a default after the name of each column."""

import re
from dataclasses import replace

from dcnn_viz.reading.files.file import Text
from dcnn_viz.reading.tables.columns import filled_count
from dcnn_viz.reading.tables.comments import without_comments
from dcnn_viz.reading.tables.listing import ID, SOURCE, TARGET, Listing, with_keys
from dcnn_viz.reading.tables.sheet import Sheet, unique_names
from dcnn_viz.reading.tables.splitting import split_table

_TYPE = r"varchar|(?:tiny|small|big)?int|integer|long|double|float|real|boolean|bool|text|string|date"
_COLUMN = re.compile(rf"(?i)(.*?)(?: +(?:{_TYPE})(?: ?\(\d+\))?)?(?: +default +(.*))?")


def read_gdf(file: Text) -> Listing:
    node_text, *rest = re.split("(?i)edgedef>", re.sub("(?i)nodedef>", "", file.text, count=1), maxsplit=1)
    edge_text = "\n" * node_text.count("\n") + (rest[0] if rest else "node1,node2")
    return Listing(with_keys(_table(file.name, edge_text), SOURCE, TARGET), with_keys(_table(file.name, node_text), ID))


def _table(name: str, text: str) -> Sheet:
    header = text.lstrip().partition("\n")[0]
    definitions = [_COLUMN.fullmatch(each.strip()) for each in re.findall(r"(?:'[^']*'|[^,])+", header)]
    titles = unique_names(each and each[1].strip("'\"") for each in definitions)
    body = text.replace(header, "", 1)
    grid = without_comments(split_table(name, body, ",", len(titles) or 1), body, 0)
    columns = {}
    for title, definition, column in zip(titles, definitions, grid.columns.values(), strict=False):
        default = (definition and definition[2] and definition[2].strip("'\"")) or None
        columns[title] = column.fill_null(default) if default else column
    kept = {title: column for at, (title, column) in enumerate(columns.items()) if at < 2 or filled_count(column)}
    return replace(grid, columns=kept, decimal=".")
