"""Files that are no graph, and layouts that are not read. Each is refused for what it is."""

import re
from collections.abc import Sequence

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.wording import quoted
from dcnn_viz.reading.files.file import File

_EXPORT = "Export the graph as a CSV edge list or as GraphML."
_BY_BYTES = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0|....ftyp(heic|avif)": "a picture",
    rb"%PDF": "a PDF",
    rb"\{\\rtf|PK\x03\x04.*word/document\.xml": "a text document",
    rb"\x80[\x02-\x05]|PK\x03\x04.{,200}/data\.pkl": "a pickle, which could run code",
    rb"SQLite format": "a database",
    rb"\x89HDF|MATLAB \d": "an HDF5 or MATLAB file",
    rb"RD[AX]\d\n|X\n\0\0\0": "a file of R's own",
}
_BY_TEXT = {
    r"(?is)\A\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype )?(html|head|body|title|script|div|h1)\b": "a web page",
    r"(?is)\A\s*(<[?!][^>]*>\s*)*<svg\b": "a picture",
    r"(?i)\A\s*(/\*.*\*/\s*)?(strict\s+)?(di)?graph\b[^\n,;]*\s*\{": "a Graphviz file",
    r"(?i)\A\s*dl[\s,]+n\s*[=a-z]": "a UCINET DL file",
    r"(?i)\A\s*\*node data\n": "a VNA file",
    r"\A\s*(graph|flowchart) (T[BD]|BT|LR|RL)\b": "a Mermaid diagram",
    r"\A(\d+( [^\d\s].*)?\n)+#\n\d+ \d": "in TGF format",
    r"\At # \d+\nv \d": "in gSpan format",
    r"\A\s*(IGRAPH \w*|\[,1\]) ": "a printout of R",
    r"(?m)^LEDA\.GRAPH$": "a LEDA file",
    r"(?m)^p (edge|sp|max|col) \d+ \d+": "a DIMACS file",
    r"\Aversion https://git-lfs": "a Git LFS pointer to a file that was never downloaded",
}
_SERVER_ERROR = re.compile(
    r"(?i)\bnot ?found\b|\b(access|permission) ?denied|bad (gateway|request)|service (temporarily )?unavailable|"
    r"too many requests|server error|rate limit|gateway time|moved permanently|no such (file|key)|"
    r"\A\W*(forbidden|unauthorized)\W*\Z|\A\W*(error[\w ]*:\s|error \d{3}$|errors?\W:|http/\d)|"
    r"\A[45]\d\d\W+(forbidden|unauthorized|error|gone)\b"
)
_CONTROL_CHARACTER = re.compile("[\x00-\x08\x0e-\x19]")
_SENTENCE = re.compile(r"\w+:?( [a-z']{2,}){2,}|[\w',]+( [\w',]+){3,}[.!]", re.IGNORECASE)


def check_layout(files: Sequence[File]) -> None:
    for file in files:
        if re.match(r"num-(node|edge)-(list|dict)\.", file.name):
            raise GraphError(
                f"{file.archive or file.name} is in the raw layout of the Open Graph Benchmark, which cannot be read. "
                "Load it with the ogb package, and pass its arrays to from_arrays or save them as .npz."
            )


def check_bytes(file: File) -> None:
    if not file.data or file.data.isspace():
        raise GraphError(f"{file.name} is empty. Export it again.")
    for pattern, kind in _BY_BYTES.items():
        if re.match(pattern, file.data, re.DOTALL):
            raise GraphError(f"{file.name} is {kind}, and no graph can be read from it. {_EXPORT}")


def check_text(name: str, start: str) -> None:
    kinds = [kind for pattern, kind in _BY_TEXT.items() if re.search(pattern, start)]
    if (ending := name.rpartition(".")[2].upper()) in ("TGF", "LGL", "METIS"):
        kinds.append(f"in {ending} format")
    if _is_multiline_list(start):
        kinds.append("a multiline adjacency list")
    if len(_CONTROL_CHARACTER.findall(start)) > max(1, len(start) // 50):
        kinds.append("a binary file")
    if kinds:
        raise GraphError(f"{name} is {kinds[0]}, which cannot be read. {_EXPORT}")
    # A table would have a separator on its first line, and a graph in JSON its nodes or its links.
    first, is_json = start.strip().partition("\n")[0], start.lstrip().startswith("{")
    may_be_graph = re.search(r'"(nodes|edges|links|source)"', start) if is_json else re.search("[,;\t]", first)
    is_status_line = re.fullmatch(r"[45]\d\d [A-Z].*", start.strip())
    is_known = (is_status_line or not may_be_graph) and _SERVER_ERROR.search(start if is_json else first)
    if len(start) < 1000 and (is_known or _SENTENCE.fullmatch(start.strip())):
        raise GraphError(f"{name} holds an error message ({quoted(start)}), and no graph. Download it again.")


def _is_multiline_list(start: str) -> bool:
    """NetworkX can write a node and its degree on one line, and then a line for each neighbour."""
    lines = [line for line in start.split("\n")[:200] if line and not line.startswith("#")]
    awaited = neighbours = 0
    for line in lines[:-1]:
        if awaited and re.fullmatch(r"[^\s,;|]+|.+[\s,;|]\{.*\}", line):
            awaited, neighbours = awaited - 1, neighbours + 1
        elif not awaited and (node := re.fullmatch(r".+[\s,;|](\d{1,9})", line)):
            awaited = int(node[1])
        else:
            return False
    return neighbours > 0 and len(lines) > neighbours + 2
