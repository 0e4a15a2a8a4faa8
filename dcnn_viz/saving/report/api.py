"""Fill the report's template. Jinja escapes every value, so users' text stays text."""

from datetime import date
from importlib.resources import files
from os import PathLike
from pathlib import Path

import pandas as pd
from jinja2 import Environment, StrictUndefined

from dcnn_viz import __version__
from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.features.structure import STRUCTURAL
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.wording import counted, quoted, shortened
from dcnn_viz.figures.colours import class_colours
from dcnn_viz.figures.comparison import judged_by, lines
from dcnn_viz.learning.compare.methods import METHODS
from dcnn_viz.learning.compare.tally import COLUMNS, subject_of
from dcnn_viz.learning.findings import summary
from dcnn_viz.learning.results import importance
from dcnn_viz.learning.results.run import Run
from dcnn_viz.reading.samples import SAMPLES, sample
from dcnn_viz.saving.report import plot, sections
from dcnn_viz.saving.script import WORKSPACE, script_is_alone, script_text


def report(run: Run, path: str | PathLike[str], comparison: pd.DataFrame | None = None) -> None:
    """Write a run as one HTML page. `comparison` is what `compare` returned for the same graph."""
    if not isinstance(run, Run):
        raise GraphError(f"A report is made of the run that train returns, not of a {type(run).__name__}.")
    if comparison is not None and not _is_comparison(comparison):
        raise GraphError("comparison must be the table that compare returns, or None.")
    if comparison is not None and comparison.attrs.get("subject") not in (None, subject_of(run.task)):
        raise GraphError("The comparison is of another graph or task than the run. Compare on run.graph.")
    if not isinstance(path, str | PathLike):
        raise GraphError(f"A report is written to a path, not to a {type(path).__name__}.")
    page = report_page(run, comparison, _sample_name(run.graph))
    try:
        Path(path).write_bytes(page)
    except OSError as error:
        raise GraphError(f'The report cannot be written to "{path}": {error.strerror}.') from error


def report_page(run: Run, comparison: pd.DataFrame | None = None, sample_name: str | None = None) -> bytes:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"counted": counted, "quoted": quoted, "shortened": shortened, "percent": _percent}
    environment.tests["filled"] = pd.notna
    template, style = (files(__package__).joinpath(name).read_text("utf-8") for name in ("page.html", "page.css"))
    page = environment.from_string(template).render(
        style=style,
        made=f"{date.today().isoformat()}, dcnn-viz {__version__}",
        run=run,
        colours=class_colours(run.classes),
        warnings=summary.warnings(run),
        untested=summary.UNTESTED,
        scores=sections.headline_scores(run),
        classes=sections.class_lines(run),
        comparison=comparison,
        measure=None if comparison is None else judged_by(comparison),
        lines=[] if comparison is None else lines(comparison),
        drivers=sections.drivers(run),
        importance_meaning=importance.MEANING,
        plot=plot.plot_of(run),
        grid=f"0 0 {plot.WIDTH} {plot.HEIGHT}",
        ranking=sections.ranking(run),
        facts=sections.data_facts(run),
        import_notes=sections.import_notes(run),
        credit=sample_name and SAMPLES[sample_name].credit,
        groups=[STRUCTURAL[group] for group in run.task.structure],
        split=summary.split_sentence(run.split_summary, f"seed {run.settings.seed}"),
        threshold=summary.threshold_sentence(run),
        choice=summary.choice_sentence(run),
        script=script_text(run, sample_name),
        workspace=None if script_is_alone(run, sample_name) else WORKSPACE,
    )
    return page.encode(errors="replace")


def _is_comparison(table: object) -> bool:
    return isinstance(table, pd.DataFrame) and set(COLUMNS) <= set(table) and set(table.index) <= set(METHODS)


def _sample_name(graph: Graph) -> str | None:
    alike = (name for name, each in SAMPLES.items() if each.title == graph.title)
    return next((name for name in alike if sample(name).fingerprint == graph.fingerprint), None)


def _percent(share: float | None, digits: int = 0) -> str:
    return "–" if share is None else f"{share:z.{digits}%}"
