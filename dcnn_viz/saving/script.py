"""A Python script that reproduces a run."""

from dcnn_viz.learning.results.run import Run
from dcnn_viz.saving.tables import has_own_split, zip_bytes
from dcnn_viz.saving.workspace import SUFFIX, Workspace

WORKSPACE = f"workspace{SUFFIX}"
SCRIPT = '''"""Reproduce a dcnn-viz run."""

{imports}import dcnn_viz as dv

{load}
run = dv.train({arguments})

print(run)
print(run.predictions)
'''


def script_is_alone(run: Run, sample_name: str | None) -> bool:
    """Whether a script needs no file beside it."""
    return sample_name is not None and not has_own_split(run)


def script_text(run: Run, sample_name: str | None) -> str:
    settings = {"hops": run.settings.hops, "seed": run.settings.seed, **run.settings.changed()}
    arguments = ", ".join(["graph", *(f"{name}={value!r}" for name, value in settings.items())])
    if script_is_alone(run, sample_name):
        return SCRIPT.format(imports="", load=f"graph = dv.sample({sample_name!r})", arguments=arguments)
    load = f'saved = dv.open_workspace(Path(__file__).with_name("{WORKSPACE}"))\ngraph = saved.run.graph'
    arguments += ", split=saved.run.split" if has_own_split(run) else ""
    return SCRIPT.format(imports="from pathlib import Path\n\n", load=load, arguments=arguments)


def script(run: Run, sample_name: str | None) -> bytes:
    """The script alone, or a zip of it and the workspace that it reads."""
    text = script_text(run, sample_name).encode()
    if script_is_alone(run, sample_name):
        return text
    return zip_bytes({"reproduce.py": text, WORKSPACE: Workspace(run.graph, run.settings, run=run).to_bytes()})
