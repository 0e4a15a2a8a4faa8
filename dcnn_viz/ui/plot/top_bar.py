"""The three choices that hold for the whole page: the hops, the node and the feature."""

from collections.abc import Callable

import numpy as np
import pandas as pd
import streamlit as st

from dcnn_viz.core.tasks import position_of
from dcnn_viz.ui.state.scene import Scene, first_match
from dcnn_viz.ui.widgets.controls import bind
from dcnn_viz.ui.widgets.setting_controls import setting

LISTED_UP_TO = 300  # a longer list slows every rerun, so the rest is found by typing


def top_bar(scene: Scene) -> None:
    setting(scene.session, "hops", st.slider)
    if not scene.is_empty:
        _member(scene)
        _node(scene)
        _feature(scene)


def _search_box(
    scene: Scene,
    label: str,
    captions: list[str],
    chosen: int,
    total: int,
    pick: Callable[[int | str], None],
    meaning: str,
) -> None:
    """`pick` gets a place in `captions`, or the text that was typed."""

    def change(text: str | None) -> None:
        if text is not None:
            pick(captions.index(text) if text in captions else text)

    if total > len(captions):
        meaning += f" {len(captions)} of {total:,} are listed: type any other and press Enter."
    key = bind(scene.session, f"{label.lower()}-{total > len(captions)}", captions[chosen], change)
    st.selectbox(
        label, captions, chosen, key=key, help=meaning, accept_new_options=total > len(captions), filter_mode="contains"
    )


def _listed(candidates: np.ndarray, chosen: int) -> tuple[np.ndarray, int]:
    listed = np.union1d(candidates[:LISTED_UP_TO], [chosen])
    return listed, int(np.searchsorted(listed, chosen))


def _captions(ids: list[str], names: list[str]) -> list[str]:
    is_unique = len(set(names)) == len(names)
    return names if is_unique else [f"{name} ({each})" for each, name in zip(ids, names, strict=True)]


def _node(scene: Scene) -> None:
    session, task, scope = scene.session, scene.task, scene.scope
    is_edges = task.kind == "edge"
    rows, chosen = _listed(scope[scope >= len(session.graph.nodes)] if is_edges else scope, scene.row)

    def pick(choice: int | str) -> None:
        session.select(task.row_ids[scene.find(choice) if isinstance(choice, str) else rows[choice]])

    captions = _captions(task.row_ids[rows].tolist(), task.row_names[rows].tolist())
    total = len(session.graph.edges) if is_edges else len(scope)
    meaning = "Whose K is shown, and whose label is explained. A click on the graph selects too."
    _search_box(scene, "Edge" if is_edges else "Node", captions, chosen, total, pick, meaning)


def _member(scene: Scene) -> None:
    graph = scene.session.graph
    if graph.members is None or graph.membership is None:
        return
    membership, members = graph.membership, graph.members
    rows, chosen = _listed(np.flatnonzero(np.bincount(membership)), membership[scene.node_row])

    def pick(choice: int | str) -> None:
        member = position_of(choice, members.frame.index, "graph") if isinstance(choice, str) else rows[choice]
        scene.open_member(member)

    captions = _captions(members.frame.index[rows].tolist(), members.display_names[rows].tolist())
    _search_box(scene, "Graph", captions, chosen, len(members), pick, "The graph of the collection that is open.")


def _feature(scene: Scene) -> None:
    names = scene.task.feature_names
    columns, chosen = _listed(np.arange(len(names)), names.index(scene.feature))

    def pick(choice: int | str) -> None:
        column = first_match(choice, pd.Index(names), "feature") if isinstance(choice, str) else columns[choice]
        scene.session.look(feature=names[column], colour="feature")

    meaning = "The column of X, the table of node features, whose diffusion is shown."
    _search_box(scene, "Feature", [names[column] for column in columns], chosen, len(names), pick, meaning)
