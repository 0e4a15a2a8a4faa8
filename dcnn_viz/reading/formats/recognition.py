"""A file is recognised by its content, and by its name only where that cannot tell. A new format gets a row here."""

import re
from collections.abc import Callable, Sequence

from dcnn_viz.core.errors import GraphError
from dcnn_viz.reading.files.archives import is_archive, is_npz, is_workbook
from dcnn_viz.reading.files.file import File, Progress, Text, decode
from dcnn_viz.reading.formats import line_lists, neighbour_lines, refused, tu
from dcnn_viz.reading.formats.excel import read_workbook
from dcnn_viz.reading.formats.gdf import read_gdf
from dcnn_viz.reading.formats.gml import read_gml
from dcnn_viz.reading.formats.json_graph import read_json
from dcnn_viz.reading.formats.matrix_market import read_matrix_market
from dcnn_viz.reading.formats.numpy_files import is_npy, read_npy, read_npz
from dcnn_viz.reading.formats.pajek import read_pajek
from dcnn_viz.reading.formats.parquet import is_parquet, read_parquet
from dcnn_viz.reading.formats.xml_graph import read_xml
from dcnn_viz.reading.tables.delimited import Delimited
from dcnn_viz.reading.tables.parts import Content, Found

Reader = Callable[[Text], Content]

_BINARY: dict[Callable[[File], bool], Callable[[File], Content]] = {
    is_parquet: read_parquet,
    is_npy: read_npy,
    is_npz: read_npz,
}
# The first pattern that fits decides.
_BY_START: dict[str, Reader] = {
    r"\A\s*<(\?xml|!|(\w+:)?(graphml|gexf|graph)[\s>])": read_xml,
    r"\A\s*(\[\[[\d. ]+\]\n|(array|tensor)\(\[\[)": line_lists.read_tuples,  # as NumPy and PyTorch print
    r"\A\s*([\[{][^][{}:,\n]+,[^][{}:\n]+[]}],?\n){2}": line_lists.read_tuples,  # [1, 2] on each line
    r"""\A(\s*(//|#).*\n)?\s*(\{\s*(["'}]|\d+:)|\[\s*[\[{\]])""": read_json,
    r"(?i)\A\s*%+ ?MatrixMarket": read_matrix_market,
    r"(?im)^ *\*vertices\s+\d": read_pajek,
    r"(?m)(^|\" )[ \t]*graph\s*\[\s*(\w+\s+[\"\d\[]|\])": read_gml,
    r"\A\s*% ?(sym|asym|bip)\s": line_lists.read_konect,
    r"(?i)\A\s*nodedef>": read_gdf,
    r"\A(#.*\n)*(?!\[\()[^{\n]+([ ,;|\t])[^{\n]+\2\{('|\})": line_lists.read_networkx_edges,
    r"\A(\([^()\n]+\) \([^()\n]+\)\n){2}": line_lists.read_networkx_edges,  # a grid's nodes are pairs
    r"\A\s*\[?\s*\([^()\n,]+,[^()\n]+\)[,\s\]]*(\(|\Z)": line_lists.read_tuples,
}
_BY_ENDING: dict[str, Reader] = {
    "sif": line_lists.read_sif,
    "adjlist": neighbour_lines.read_adjacency_list,
    "graphml": read_xml,
    "gexf": read_xml,
    "gml": read_gml,
    "json": read_json,
    "mtx": read_matrix_market,
}
_BY_LINES: dict[Callable[[str], bool], Reader] = {
    neighbour_lines.is_arrows: neighbour_lines.read_arrows,
    neighbour_lines.is_lists: neighbour_lines.read_lists,
}


def read_formats(files: Sequence[File], progress: Progress) -> list[Found]:
    refused.check_layout(files)
    if tu.is_collection([file.name for file in files]):
        return [Found(files[0], [tu.read_tu(files)])]
    found = []
    for file in files:
        try:
            found.append(_read(file, progress))
        except GraphError as error:
            found.append(Found(file, fault=error))
    return found


def _read(file: File, progress: Progress) -> Found:
    refused.check_bytes(file)
    for fits, read in _BINARY.items():
        if fits(file):
            return Found(file, [read(file)])
    if is_workbook(file):
        return read_workbook(file, progress)
    if is_archive(file):
        raise GraphError(f"{file.name} is an archive inside an archive. Unpack it first.")
    text = decode(file)._replace(progress=progress)
    start = text.text[:20_000]
    refused.check_text(file.name, start)
    reader = _text_reader(file.name, start)
    return Found(file, [reader(text) if reader else Delimited(text.name, text.text)], text.notes)


def _text_reader(name: str, start: str) -> Reader | None:
    """None for a plain table."""
    by_start = (reader for pattern, reader in _BY_START.items() if re.search(pattern, start))
    by_lines = (reader for fits, reader in _BY_LINES.items() if fits(start))
    return next(by_start, None) or _BY_ENDING.get(name.rpartition(".")[2].lower()) or next(by_lines, None)
