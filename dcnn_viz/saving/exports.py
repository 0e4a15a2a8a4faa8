"""Exports other than tables: GraphML, a web page and a script."""

import re
from xml.sax.saxutils import escape

from dcnn_viz.core.graph import Graph
from dcnn_viz.figures.basics import Figure
from dcnn_viz.learning.results.run import Run
from dcnn_viz.saving.tables import graph_tables, has_own_split, zip_bytes
from dcnn_viz.saving.workspace import Workspace

SCRIPT = '''"""Reproduce a dcnn-viz run."""

{imports}import dcnn_viz as dv

{load}
run = dv.train({arguments})

print(run)
print(run.predictions)
'''


def graphml(graph: Graph, run: Run | None) -> bytes:
    """Written row by row, since NetworkX would turn undirected edges around and so change how repeats merge."""
    tables = graph_tables(graph, run)
    nodes, edges = tables["nodes"], tables["edges"].drop(columns=["Type"] if graph.directed else [])
    if graph.membership is not None:  # GraphML has no table of graphs, so each node carries the row of its own
        members = tables["graphs"].drop(columns="graph_id").iloc[graph.membership].set_axis(nodes.index)
        clashes = {name: f"{name} of graph" for name in members.columns.intersection(nodes.columns)}
        nodes = nodes.join(members.rename(columns=clashes))
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">']
    rows = [f'<graph edgedefault="{"directed" if graph.directed else "undirected"}">']
    for tag, frame, ends in (("node", nodes, ["id"]), ("edge", edges, ["source", "target"])):
        cells = [[f" {end}={_quoted(value)}" for value in frame[end].tolist()] for end in ends] + [[">"] * len(frame)]
        for place, (name, column) in enumerate(frame.drop(columns=ends).items()):
            key, kind = f"{tag[0]}{place}", {"i": "long", "u": "long", "f": "double"}.get(column.dtype.kind, "string")
            lines.append(f'<key id="{key}" for="{tag}" attr.name={_quoted(name)} attr.type="{kind}"/>')
            values = column.map(_xml_text, na_action="ignore") if kind == "string" else column
            cells.append([f'<data key="{key}">{value}</data>' if value == value else "" for value in values.tolist()])
        rows += [f"<{tag}{''.join(row)}</{tag}>" for row in zip(*cells, strict=True)]
    return "\n".join([*lines, *rows, "</graph>", "</graphml>"]).encode()


def _xml_text(text: object) -> str:
    """XML has no way to write most control characters."""
    return escape(
        re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f]", "\ufffd", str(text)), {'"': "&quot;", "\n": "&#10;", "\t": "&#9;"}
    )


def _quoted(text: object) -> str:
    return f'"{_xml_text(text)}"'


def web_page(figure: Figure) -> bytes:
    """One HTML file that holds plotly.js, so it opens offline."""
    from dcnn_viz.figures.plot import standalone

    config = {"showSendToCloud": False, "displaylogo": False, "scrollZoom": True}
    return standalone(figure).to_html(include_plotlyjs=True, config=config).encode()


def script_is_alone(run: Run, sample_name: str | None) -> bool:
    """Whether a script needs no file beside it."""
    return sample_name is not None and not has_own_split(run)


def script(run: Run, sample_name: str | None) -> bytes:
    """A script for a run on a sample. For any other, a zip of the script and the workspace that it reads."""
    settings = {"hops": run.settings.hops, "seed": run.settings.seed, **run.settings.changed()}
    arguments = ", ".join(["graph", *(f"{name}={value!r}" for name, value in settings.items())])
    if script_is_alone(run, sample_name):
        return SCRIPT.format(imports="", load=f"graph = dv.sample({sample_name!r})", arguments=arguments).encode()
    load = 'saved = dv.open_workspace(Path(__file__).with_name("workspace.dcnn"))\ngraph = saved.graph'
    arguments += ", split=saved.run.split" if has_own_split(run) else ""
    text = SCRIPT.format(imports="from pathlib import Path\n\n", load=load, arguments=arguments)
    saved = Workspace(run.graph, run.settings, run=run)
    return zip_bytes({"reproduce.py": text.encode(), "workspace.dcnn": saved.to_bytes()})
