"""Exports other than tables: GraphML, a web page and a script."""

import io
from dataclasses import replace

from dcnn_viz.core.editing import with_table
from dcnn_viz.core.graph import Graph
from dcnn_viz.figures.basics import Figure
from dcnn_viz.learning.run import Run
from dcnn_viz.saving.tables import has_own_split, with_results, zip_bytes
from dcnn_viz.saving.workspace import Workspace

SCRIPT = '''"""Reproduce a dcnn-viz run."""

{imports}import dcnn_viz as dv

{load}
run = dv.train({arguments})

print(run)
print(run.predictions)
'''


def graphml(graph: Graph, run: Run | None) -> bytes:
    import networkx as nx

    if run:
        table = run.task.table
        graph = with_table(graph, run.task.kind, replace(table, frame=with_results(table.frame, run)))
    buffer = io.BytesIO()
    nx.write_graphml_xml(graph.to_networkx(), buffer, prettyprint=False)
    return buffer.getvalue()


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
