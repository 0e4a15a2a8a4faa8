"""What if: the predictions that an edit has flipped, with the weights held fixed."""

import numpy as np
import streamlit as st

from dcnn_viz.core.wording import counted
from dcnn_viz.learning.results.what_if import WhatIf
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.widgets.text import fill, say, table

LISTED = 5
TAGGED = 200
SMALLEST_SHIFT = 0.0005


def flips(scene: Scene) -> None:
    result, before = scene.what_if, scene.session.run
    if not isinstance(result, WhatIf) or before is None:
        return
    task = scene.task
    with st.container(key="flips"):
        if result.flips.empty:
            shifts = np.abs(result.probabilities - before.probabilities[result.rows]).max(axis=1) * (result.rows >= 0)
            most = ""
            if shifts.max(initial=0) >= SMALLEST_SHIFT:
                name = task.example_names[shifts.argmax()]
                most = f" The largest shift is {shifts.max() * 100:.1f} points, at {task.kind} {name}."
            say("<b>What if:</b> no prediction flips.{}", most)
            return
        shown = result.flips.head(LISTED)
        names = task.example_names[task.example_ids.get_indexer(shown.index)]
        rows: list[list[object]] = [
            [name, flip.before, flip.after, f"{flip.probability_before:.0%} → {flip.probability_after:.0%}"]
            for name, flip in zip(names, shown.itertuples(), strict=True)
        ]
        more = fill(" The {} largest:", LISTED) if len(result.flips) > LISTED else ""
        listing = table([task.kind, "was", "is now", "probability of the old class"], rows)
        verb = "flips" if len(result.flips) == 1 else "flip"
        say("<b>What if: {} {}.</b>{}{}", counted(len(result.flips), "prediction"), verb, more, listing)


def flip_tags(scene: Scene) -> dict[int, str]:
    result, task = scene.what_if, scene.task
    if not isinstance(result, WhatIf) or task.kind == "graph":
        return {}
    shown = result.flips.head(TAGGED)
    rows = task.row_ids.get_indexer(shown.index).tolist()
    return {row: f"was {before}" for row, before in zip(rows, shown["before"], strict=True)}
