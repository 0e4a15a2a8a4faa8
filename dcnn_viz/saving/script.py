"""A Python script that reproduces a run."""

from dcnn_viz.learning.results.run import Run
from dcnn_viz.saving.tables import has_own_split, zip_bytes
from dcnn_viz.saving.workspace import SUFFIX, Workspace

WORKSPACE = f"workspace{SUFFIX}"
SCRIPT = '''"""{purpose}"""

{imports}import dcnn_viz as dv

{body}

print(run)
print(run.predictions)
'''
OPENING = f'saved = dv.open_workspace(Path(__file__).with_name("{WORKSPACE}")).run'
REPRODUCES = "Reproduce a dcnn-viz run, with all that validation chose written out."
ONLY_LOADS = "Load a run of an earlier dcnn-viz. Training has changed since, and would give another run."


def script_is_alone(run: Run, sample_name: str | None) -> bool:
    """Whether a script needs no file beside it."""
    return sample_name is not None and run.reproducible and not has_own_split(run)


def script_text(run: Run, sample_name: str | None) -> str:
    if script_is_alone(run, sample_name):
        body = f"graph = dv.sample({sample_name!r})\n{_training_call(run)}"
        return SCRIPT.format(purpose=REPRODUCES, imports="", body=body)
    body = f"graph = saved.graph\n{_training_call(run)}" if run.reproducible else "run = saved"
    purpose = REPRODUCES if run.reproducible else ONLY_LOADS
    return SCRIPT.format(purpose=purpose, imports="from pathlib import Path\n\n", body=f"{OPENING}\n{body}")


def _training_call(run: Run) -> str:
    chosen = run.chosen_settings
    settings = {"hops": chosen.hops, "seed": chosen.seed, **chosen.changed()}
    arguments = ["graph", *(f"{name}={value!r}" for name, value in settings.items())]
    arguments += ["split=saved.split"] * has_own_split(run)
    return "run = dv.train(\n{})".format("".join(f"    {argument},\n" for argument in arguments))


def script(run: Run, sample_name: str | None) -> bytes:
    """The script alone, or a zip of it and the workspace that it reads."""
    text = script_text(run, sample_name).encode()
    if script_is_alone(run, sample_name):
        return text
    return zip_bytes({"reproduce.py": text, WORKSPACE: Workspace(run.graph, run.settings, run=run).to_bytes()})
