"""The plain words that open the Diffuse tab: one sentence for each hop, and what is unusual about this view."""

import numpy as np
import streamlit as st

from dcnn_viz.core.features.structure import KNOWN_LABELS
from dcnn_viz.core.wording import counted
from dcnn_viz.figures.basics import as_share
from dcnn_viz.saving.links import OPENING_SAMPLE
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.tabs.diffuse.ahead import feature_ahead, kernel_ahead
from dcnn_viz.ui.widgets.bridge import Parcel, mount
from dcnn_viz.ui.widgets.controls import button
from dcnn_viz.ui.widgets.text import Html, fill, say


def lead(scene: Scene) -> None:
    K, PX = kernel_ahead(scene), feature_ahead(scene)
    is_feature = scene.session.view.colour == "feature"
    parcel = Parcel((K, is_feature and PX), lambda: gathering(scene) if is_feature else hearing(scene))
    mount(scene.session, "time/sentence", "lead", {}, {"sentences": parcel}, {})
    _unusual_normalization(scene)
    _how_the_run_differs(scene)


def hearing(scene: Scene) -> list[Html]:
    """What each row of K says."""
    subject = scene.called(scene.row)
    sentences = [fill("Before any hop, <b>{}</b> hears only from itself. Each hop listens one edge further.", subject)]
    for hop, weights in enumerate(kernel_ahead(scene).values[1:], 1):
        start = fill("After {} along the edges, <b>{}</b>", counted(hop, "hop"), subject)
        sentences.append(fill("{} hears {}.", start, _heard(scene, weights)))
    return sentences


def _heard(scene: Scene, weights: np.ndarray) -> Html:
    reached, most = np.count_nonzero(weights), weights.max()
    if not reached:
        return Html("nothing: no walk of that length leaves it")
    loudest = np.flatnonzero(weights >= most * (1 - 1e-9))
    first = scene.row if scene.row in loudest else int(loudest[0])
    name = "itself" if first == scene.row else scene.called(first)
    if reached == 1:
        return fill("only from <b>{}</b>", name)
    amount = f"{as_share(most)} of all it hears" if abs(weights.sum() - 1) < 1e-9 else f"a weight of {_rounded(most)}"
    if len(loudest) == reached:
        return fill("equally from {}, each with {}", _sources(scene, reached), amount)
    ties = f" and {counted(len(loudest) - 1, 'other')}, each" if len(loudest) > 1 else ","
    return fill("from {}, and most from <b>{}</b>{} with {}", _sources(scene, reached), name, ties, amount)


def gathering(scene: Scene) -> list[Html]:
    """What the selected node's column of P·X says."""
    subject, feature = scene.called(scene.row), scene.feature
    own, *gathered = map(_rounded, feature_ahead(scene).values[:, scene.row])
    sentences = [fill("Before any hop, <b>{}</b> has only its own value of <b>{}</b>: {}.", subject, feature, own)]
    for hop, (value, weights) in enumerate(zip(gathered, kernel_ahead(scene).values[1:], strict=True), 1):
        sentences.append(
            fill(
                "After {}, <b>{}</b> has gathered <b>{}</b> from {}, which turns its own {} into <b>{}</b>.",
                *(counted(hop, "hop"), subject, feature, _sources(scene, np.count_nonzero(weights)), own, value),
            )
        )
    return sentences


def _sources(scene: Scene, count: int | np.integer) -> str:
    if scene.task.augmented:
        return "1 node or edge" if count == 1 else f"{count:,} nodes and edges"
    return counted(count, "node")


def _rounded(value: float) -> str:
    return (f"{value:,.0f}" if 1000 <= abs(value) < 1e12 else f"{value + 0.0:.4g}").replace("-", "−")


def _unusual_normalization(scene: Scene) -> None:
    session = scene.session
    if session.now.sample != OPENING_SAMPLE or session.settings.normalization != "degree-plus-one" or session.lesson:
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="unusual"):
        say("This example’s normalization is unusual: weight leaks away.", style="small")
        usual = "Use the random walk"
        button(session, usual, lambda: session.set(normalization="random-walk"), type="tertiary", size="small")


def _how_the_run_differs(scene: Scene) -> None:
    if (run := scene.session.run) is None:
        return
    ways = {"against": ["goes against the edges"], "both": ["follows the edges both ways"]}.get(run.task.direction, [])
    if differences := ways + ["also hears the known labels"] * (KNOWN_LABELS in run.task.structure):
        say(
            "Shown here: raw values, along the edges. The trained network {}.", " and ".join(differences), style="small"
        )
