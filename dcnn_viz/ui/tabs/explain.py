"""The Explain tab: why one example got its label, with the real numbers."""

import numpy as np
import streamlit as st

from dcnn_viz.figures import explanation as figures
from dcnn_viz.figures.basics import bars
from dcnn_viz.figures.colours import thin_scale
from dcnn_viz.figures.paints import Shades
from dcnn_viz.learning.explanation import Explanation, worklists
from dcnn_viz.learning.run import Run
from dcnn_viz.ui.charts import chart
from dcnn_viz.ui.controls import button, choose
from dcnn_viz.ui.graph_view import Stage
from dcnn_viz.ui.subject import Subject
from dcnn_viz.ui.text import Html, counted, fill, say, table
from dcnn_viz.ui.training import stale_notice, start_training

CHAIN_ROWS = 4
ZOOMED_TO = 12
CLASSES_SHOWN = 5


def show(subject: Subject) -> Stage:
    session, run = subject.session, subject.run
    with st.container():
        stale_notice(subject)
    if run is None:
        if session.run is None:
            say(
                "Train a network first. This tab then shows why each {} got its label.", subject.task.kind, style="info"
            )
            button(session, "Train now", lambda: start_training(session), type="primary")
        return Stage(subject.labels)
    example = subject.task.example_of_row[subject.node_row if subject.task.kind != "edge" else subject.row]
    if example < 0:
        say("The network classifies edges. Click an edge, or choose one above.", style="info")
        return Stage(subject.predictions)

    asked = session.choices.get("why", (None, None, None))
    for_class, against = (name if asked[0] == example and name in run.classes else None for name in asked[1:])
    example_id = subject.task.example_ids[example]
    why = session.memo(
        "why", (run, example_id, for_class, against), lambda: run.explain(example_id, for_class, against)
    )
    with st.container(key="gist"):
        say("{}", _gist(subject, run, why, example))
    _questions(subject, run, why, example)
    with st.container(key="chain"):
        _chain(run, why)
    _breakdowns(subject, run, why)
    return session.memo("shares", (why, subject.picture), lambda: _stage(subject, why))


def _claim(why: Explanation) -> str:
    return why.for_class if why.against is None else f"{why.for_class} over {why.against}"


def _gist(subject: Subject, run: Run, why: Explanation, example: int) -> Html:
    task, predicted = subject.task, run.predicted[example]
    truth = task.table.class_codes[example]
    verdict = (
        "it has no label" if truth < 0 else "right" if truth == predicted else f"its label is {run.classes[truth]}"
    )
    head = fill(
        "{} {} is predicted <b>{}</b> ({} sure; {}).",
        *(task.kind.capitalize(), task.example_names[example], run.classes[predicted]),
        *(f"{why.probabilities[predicted]:.1%}", verdict),
    )
    if why.by_feature.max() <= 0:
        return fill("{} No feature speaks for {}: its score rests on the baseline.", head, _claim(why))
    hop = int(why.by_hop.to_numpy().argmax())
    where = f"what lies {counted(hop, 'hop')} away" if hop else "its own features"
    source = subject.called(task.row_ids.get_loc(why.by_node.idxmax()))
    return fill(
        "{} The case for {} comes mostly from {}, led by the feature <b>{}</b> and by <b>{}</b>.",
        *(head, _claim(why), where, why.by_feature.idxmax(), source),
    )


def _questions(subject: Subject, run: Run, why: Explanation, example: int) -> None:
    session, task = subject.session, subject.task
    classes = {name: name for name in run.classes}
    others = {"": "(any other)"} | {name: name for name in run.classes if name != why.for_class}

    def ask(for_class: str | None, against: str | None) -> None:
        session.choices["why"] = example, for_class, None if against == for_class else against

    def open_example(position: int) -> None:
        session.select(task.row_ids[int((task.example_of_row == position).argmax())])

    def describe(position: int, reason: str) -> str:
        predicted = f"{run.classes[run.predicted[position]]} {run.probabilities[position].max():.0%}"
        return f"{reason}: {task.example_names[position]} ({predicted})"

    mistakes, uncertain = session.memo("worklists", run, lambda: worklists(run, 12))
    worklist = {int(each): describe(each, "Wrong") for each in mistakes}
    worklist |= {int(each): describe(each, "Unsure") for each in uncertain}
    with st.container(horizontal=True, wrap=False, key="questions"):
        choose(session, st.selectbox, "for", "Why", classes, why.for_class, lambda name: ask(name, why.against))
        choose(
            session, st.selectbox, "not", "and not", others, why.against or "", lambda name: ask(why.for_class, name)
        )
        choose(
            session, st.selectbox, "worklist", "Worth a look", worklist, None, open_example,
            placeholder=f"{len(mistakes)} wrong, {len(uncertain)} unsure", disabled=not worklist,
            help="The most confident mistakes on held-out labels, and the least certain predictions without a label.",
        )  # fmt: skip


def _chain(run: Run, why: Explanation) -> None:
    def figure(value: float) -> str:
        return f"{value:.3g}".replace("-", "−") if abs(value) < 1000 else f"{value:,.0f}"

    Wd = run.Wd[..., run.classes.index(why.for_class)]
    if why.against is not None:
        Wd = Wd - run.Wd[..., run.classes.index(why.against)]
    steps = [why.raw, why.scaled, run.Wc, why.activations, Wd, why.activations * Wd]
    largest = np.argsort(-np.abs(steps[-1]), axis=None)[:CHAIN_ROWS]
    cells = list(zip(*np.unravel_index(largest, Wd.shape), strict=True))
    rows: list[list[object]] = [[run.feature_names[f], h, *(figure(step[h, f]) for step in steps)] for h, f in cells]
    products = float(steps[-1].sum())
    say(
        "<b>The chain.</b> K reaches {} within {}, and gathers their features into P·X. Its {} largest of {} cells:{}"
        "<small>Σ Z·Wd {} + bias {} = <b>score {}</b> for {}. Below, the same score is split into a baseline of {} "
        "and bars: blue for, orange against.</small>",
        *(counted(len(why.by_node), "node"), counted(run.settings.hops, "hop"), len(rows), f"{Wd.size:,}"),
        table(["feature", "hop", "P·X", "scaled", "Wc", "Z = tanh(Wc·scaled)", "Wd", "Z·Wd"], rows),
        *(figure(products), figure(why.score - products), figure(why.score), _claim(why), figure(why.baseline)),
    )


def _breakdowns(subject: Subject, run: Run, why: Explanation) -> None:
    session, task = subject.session, subject.task
    by_name = why.by_node.set_axis(task.row_names[task.row_ids.get_indexer(why.by_node.index)])
    likeliest = np.argsort(-why.probabilities, kind="stable")[:CLASSES_SHOWN]
    names = [run.classes[code] for code in likeliest]
    scored = [f"{run.classes[code][:14]}  {why.scores[code]:.1f}".replace("  -", "  −") for code in likeliest]
    softmax = bars(scored, why.probabilities[likeliest], [subject.colours[name] for name in names])
    softmax["layout"]["xaxis"] |= {"range": [0, 1.05], "tickformat": ".0%", "dtick": 0.5}
    left, right = st.columns(2)
    with left:
        chart(
            session,
            "by-feature",
            Html("<b>By feature</b> <small>exact, over all hops</small>"),
            figures.largest(why.by_feature),
        )
        chart(
            session, "by-hop", Html("<b>By hop</b> <small>exact, over all features</small>"), figures.by_hop(why.by_hop)
        )
    with right:
        heading = Html("<b>By source node</b> <small>a proportional share of each term</small>")
        chart(session, "by-node", heading, figures.largest(by_name))
        chart(
            session, "softmax", Html("<b>Softmax</b> <small>each class's score becomes a probability</small>"), softmax
        )


def _stage(subject: Subject, why: Explanation) -> Stage:
    rows = subject.task.row_ids.get_indexer(why.by_node.index)
    shares = np.zeros(subject.task.row_count)
    shares[rows] = why.by_node
    scale = thin_scale(shares, signed=True)
    paint = Shades(f"Share against (−) and for (+) {_claim(why)}", shares[None, subject.picture.items], scale, True)
    strongest = rows[np.argsort(-np.abs(why.by_node.to_numpy()))[:ZOOMED_TO]]
    return Stage(paint, focus=(subject.row, *strongest.tolist()))
