import re
import shutil
import subprocess
import sys

import plotly.graph_objects as go
import pytest

import dcnn_viz as dv
from dcnn_viz.paths import APP_ROOT, SAMPLE_FOLDER
from dcnn_viz.reading.samples import TEMPLATES

WALK_THROUGH = APP_ROOT / "docs/walk-through.md"
DOCS = [
    path
    for path in [APP_ROOT / "README.md", *(APP_ROOT / "docs").glob("*.md")]
    if "```python" in path.read_text("utf-8") and path != WALK_THROUGH
]


@pytest.mark.parametrize(
    ("code", "absent"),
    [
        ("import dcnn_viz as dv; [getattr(dv, name) for name in dv.__all__]", ["tensorflow", "keras", "streamlit"]),
        ("import dcnn_viz.ui.page", ["tensorflow", "keras", "sklearn", "networkx"]),
    ],
)
def test_heavy_libraries_load_only_when_needed(code, absent):
    subprocess.run(
        [sys.executable, "-c", f"{code}\nimport sys; assert not {set(absent)} & set(sys.modules)"], check=True
    )


def run_examples(path):
    names = {"dv": dv}
    for example in re.findall(r"```python\n(.*?)```", path.read_text("utf-8"), re.DOTALL):
        exec(example, names)
    return names


def test_the_walk_through_finds_what_it_says(tmp_path, monkeypatch):
    for name in ("customers", "customers-next"):
        shutil.copytree(SAMPLE_FOLDER / name, tmp_path / "sample_graphs" / name)
    monkeypatch.chdir(tmp_path)
    names = run_examples(WALK_THROUGH)
    run = names["run"]
    assert run.scores["auc"] > 0.9
    assert names["table"].loc["features only", "auc"] < 0.75
    assert "The graph helps" in str(names["table"].attrs["verdict"])
    assert run.importance.by_feature.index[:2].tolist() == ["complaints", "months"]
    assert run.importance.by_hop["left"].idxmax() == 1
    assert len(names["at_risk"]) == 10
    assert len(names["forecast"]) == 900
    assert "complaints" in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.parametrize("path", DOCS, ids=lambda path: path.name)
def test_the_examples_in_the_docs_run(path, tmp_path, monkeypatch):
    for name, data in TEMPLATES.items():
        (tmp_path / name).write_bytes(data)
    (tmp_path / "workspace.dcnn").write_bytes((APP_ROOT / "tests/saving/format-1/workspace.dcnn").read_bytes())
    monkeypatch.chdir(tmp_path)
    assert any(isinstance(value, dv.Graph) for value in run_examples(path).values())


def test_notebook_figures_hold_the_numbers():
    run = dv.train(dv.sample("karate"), epochs=3)
    diffusion, why = dv.Diffusion(run.graph), run.explain("0")
    assert dv.plot.kernel(diffusion, "0").data[0].z == tuple(diffusion.kernel("0").tolist())
    assert dv.plot.confusion(run).data[0].z == tuple(run.confusion.tolist())
    assert sum(len(trace.x) for trace in dv.plot.graph(run).data[1:]) == 34
    for by in ("hop", "feature", "node"):
        assert sum(dv.plot.explanation(why, by).data[0].x) + why.baseline == pytest.approx(why.score, abs=1e-4)
    assert isinstance(dv.plot.graph(dv.sample("mutag")), go.Figure)
