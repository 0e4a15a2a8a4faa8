"""One reader for each format. A file is recognised by its content, and by its name only where that cannot tell."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from dcnn_viz.core.errors import GraphError
from dcnn_viz.reading.account import Account
from dcnn_viz.reading.archives import check_size, data_files, decompress, is_archive
from dcnn_viz.reading.arranging import Part
from dcnn_viz.reading.delimited import read_table
from dcnn_viz.reading.formats import excel, line_lists, tu
from dcnn_viz.reading.formats.gml import read_gml
from dcnn_viz.reading.formats.json_graph import read_json
from dcnn_viz.reading.formats.matrix_market import read_matrix_market
from dcnn_viz.reading.formats.pajek import read_pajek
from dcnn_viz.reading.formats.parquet import read_parquet
from dcnn_viz.reading.formats.xml_graph import read_xml
from dcnn_viz.reading.listing import Listing
from dcnn_viz.reading.reshaping import reshape
from dcnn_viz.reading.sheet import Sheet
from dcnn_viz.reading.sources import Source, decode

Reader = Callable[[str, str], Part]

_BY_START: dict[str, Reader] = {
    r"\A\s*<(\?xml|!|(\w+:)?(graphml|gexf|graph|html|svg)[\s>])": read_xml,
    r"""\A(\s*(//|#).*\n)?\s*(\{\s*["}]|\[\s*[\[{\]])""": read_json,
    r"(?i)\A\s*%+ ?MatrixMarket": read_matrix_market,
    r"(?im)^ *\*vertices\s+\d": read_pajek,
    r"(?m)(^|\" )[ \t]*graph\s*\[\s*(\w+\s+[\"\d\[]|\])": read_gml,
    r"\A\s*% ?(sym|asym|bip)\s": line_lists.read_konect,
    r"(?i)\A\s*nodedef>": line_lists.read_gdf,
    r"\A(#.*\n)*\S+ \S+ \{('|\})": line_lists.read_networkx_edges,
    r"\A\s*\[?\s*\([^()\n,]+,[^()\n]+\)[,\s\]]*(\(|\Z)": line_lists.read_tuples,
}
_BY_ENDING: dict[str, Reader] = {
    "sif": line_lists.read_sif,
    "adjlist": line_lists.read_adjacency_list,
    "graphml": read_xml,
    "gexf": read_xml,
    "gml": read_gml,
    "json": read_json,
}
_UNSUPPORTED = {
    r"(?i)\A\s*(/\*.*\*/\s*)?(strict\s+)?(di)?graph\b[^\n,;]*\s*\{": "a Graphviz file",
    r"(?i)\A\s*dl[\s,]+n\s*[=a-z]": "a UCINET DL file",
    r"(?m)^LEDA\.GRAPH$": "a LEDA file",
    r"(?m)^p (edge|sp|max|col) \d+ \d+": "a DIMACS file",
    r"\A%PDF": "a PDF",
    r"\A\{\\rtf": "a rich text document",
    r"\Aversion https://git-lfs": "a Git LFS pointer to a file that was never downloaded",
}
_EXPORT = "Export the graph as a CSV edge list or as GraphML."


def read_parts(files: Sequence[Source], encoding: str | None, account: Account) -> list[Part]:
    """Every table and graph in some files."""
    for source in files:
        check_size(len(source.data), source.name)
    files = [decompress(source) for source in files]
    if tu.is_collection(files):
        return [tu.read_tu(files)]
    parts = []
    for source in files:
        packed = is_archive(source) and not excel.is_workbook(source)
        parts += _read_archive(source, encoding, account) if packed else _read_file(source, encoding, account)
    return [each for part in parts for each in (reshape(part) if isinstance(part, Sheet) else [part])]


def _read_archive(archive: Source, encoding: str | None, account: Account) -> list[Part]:
    files = data_files(archive)
    if tu.is_collection(files):
        return [tu.read_tu(files)]
    parts, faults = [], []
    for source in files:
        try:
            parts += _read_file(source, encoding, account)
        except GraphError as error:
            if source.name.lower().endswith((".csv", ".tsv", ".edges")):
                raise
            faults.append(str(error))
    if not parts:
        raise GraphError(f"{archive.name} holds no graph or table. {faults[0] if faults else _EXPORT}")
    account.notes += [f"Left out a file of {archive.name}: {fault}" for fault in faults[:3]]
    return [_optional(part) for part in parts]


def _optional(part: Part) -> Part:
    if isinstance(part, Listing):
        return replace(part, edges=replace(part.edges, optional=True))
    return replace(part, optional=True)


def _read_file(source: Source, encoding: str | None, account: Account) -> list[Part]:
    if not source.data or source.data.isspace():
        raise GraphError(f"{source.name} is empty. Export it again.")
    if source.data.startswith(b"PAR1") and b"\0" in source.data:
        return [read_parquet(source)]
    if excel.is_workbook(source):
        sheets = excel.read_workbook(source)
        return [_optional(sheet) if len(sheets) > 1 else sheet for sheet in sheets]
    if is_archive(source):
        raise GraphError(f"{source.name} is an archive inside an archive. Unpack it first.")
    text, found = decode(source, encoding)
    if account.made.get("encoding") in (None, "utf_8"):
        account.made["encoding"] = encoding or found
    if encoding is None and found == "cp1252" and not source.data.isascii():
        account.notes.append(f"Read {source.name} as Windows-1252. If its letters look wrong, choose its encoding.")
    if text.startswith("```"):  # pasted along with its Markdown code fence
        text = re.sub(r"(?m)^```.*", "", text)
    return [_reader(source.name, text[:20_000])(source.name, text)]


def _reader(name: str, start: str) -> Reader:
    ending = name.rpartition(".")[2].lower()
    kinds = [kind for pattern, kind in _UNSUPPORTED.items() if re.search(pattern, start)]
    if kinds or ending in ("tgf", "lgl"):
        raise GraphError(
            f"{name} is {kinds[0] if kinds else f'in {ending.upper()} format'}, which cannot be read. {_EXPORT}"
        )
    by_start = (reader for pattern, reader in _BY_START.items() if re.search(pattern, start))
    plain_reader = line_lists.read_adjacency_list if line_lists.is_adjacency_list(start) else read_table
    return next(by_start, _BY_ENDING.get(ending, plain_reader))
