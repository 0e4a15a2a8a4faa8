"""One prediction as a chain of real numbers, from K to the softmax."""

from collections.abc import Mapping

import numpy as np

from dcnn_viz.core.wording import counted
from dcnn_viz.learning.results.explanation import Explanation
from dcnn_viz.learning.results.run import Run
from dcnn_viz.ui.widgets.text import fill, say, table

ALL_CELLS_UP_TO = 9
LARGEST_CELLS = 4
CLASSES_SHOWN = 4


def claim(why: Explanation) -> str:
    names = [why.for_class] if why.against is None else [why.for_class, why.against]
    return " over ".join(f"class {name}" if len(name) <= 2 else name for name in names)


def _figure(value: float) -> str:
    return (f"{value:.3g}" if abs(value) < 1000 else f"{value:,.0f}").replace("-", "−")


def chain(run: Run, why: Explanation) -> None:
    Wd = run.Wd[..., run.classes.index(why.for_class)]
    if why.against is not None:
        Wd = Wd - run.Wd[..., run.classes.index(why.against)]
    steps = [why.raw, why.scaled, run.Wc, why.activations, Wd, why.activations * Wd]
    if Wd.size <= ALL_CELLS_UP_TO:
        cells, which = [(h, f) for f, h in np.ndindex(Wd.T.shape)], ""
    else:
        largest = np.argsort(-np.abs(steps[-1]), axis=None)[:LARGEST_CELLS]
        cells = list(zip(*np.unravel_index(largest, Wd.shape), strict=True))
        which = f" The {LARGEST_CELLS} of its {Wd.size:,} cells that count most:"
    rows: list[list[object]] = [
        [run.feature_names[f], h, *(_figure(float(step[h, f])) for step in steps)] for h, f in cells
    ]
    products = float(steps[-1].sum())
    scaling = "“Scaled” is P·X of the standardised features."
    split = "The bars split the sum: blue for, orange against."
    if run.task.kind != "node":
        scaling = f"“Scaled” compares P·X with that of the average {run.task.kind}."
        split = (
            f"The bars count from a P·X of 0 instead, on top of a baseline of {_figure(why.baseline)}, so "
            "their signs can differ from these. Blue is for, and orange against."
        )
    say(
        "<b>The chain.</b> K reaches {} within {}, and gathers their features into P·X.{}{}"
        "<small>{} Z = tanh(Wc · scaled).<br>The score of {} is Σ Z·Wd + bias = {} + {} = <b>{}</b>. {}</small>",
        *(counted(len(why.by_node), "node"), counted(run.settings.hops, "hop"), which),
        table(["feature", "hop", "P·X", "scaled", "Wc", "Z", "Wd", "Z·Wd"], rows),
        *(scaling, claim(why), _figure(products), _figure(why.score - products), _figure(why.score), split),
    )


def softmax(run: Run, why: Explanation, colours: Mapping[str, str]) -> None:
    rows: list[list[object]] = [
        [
            fill('<i class="dv-swatch" style="background:{}"></i>{}', colours[run.classes[code]], run.classes[code]),
            _figure(why.scores[code]),
            f"{why.probabilities[code]:.1%}",
        ]
        for code in np.argsort(-why.probabilities, kind="stable")[:CLASSES_SHOWN]
    ]
    say("<b>Softmax</b> <small>turns scores into chances</small>{}", table(["class", "score", "chance"], rows))
