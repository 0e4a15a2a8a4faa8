"""The three choices that hold for the whole page: the hops, the node and the feature. See browser/bar/."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.settings import RULES
from dcnn_viz.core.wording import quoted
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.state.session import Session
from dcnn_viz.ui.tabs.diffuse.cells import open_cell, shown_hop
from dcnn_viz.ui.widgets.bridge import Parcel, mount

LISTED_UP_TO = 10_000  # names that the browser searches by itself; Python finds the rest


class Box(NamedTuple):
    """One search box, which offers some `rows` of `ids` and `names`."""

    meaning: str
    ids: pd.Index
    names: pd.Index
    rows: np.ndarray
    chosen: int
    pick: Callable[[int], None]


@dataclass
class FailedSearches:
    """Why the last search of each box found nothing. Its box shows that only until the visitor goes on."""

    by_box: dict[str, str] = field(default_factory=dict)


def top_bar(scene: Scene) -> None:
    session, boxes = scene.session, _boxes(scene)
    problems = session.passing(FailedSearches).by_box
    shown = {
        label: {
            "caption": box.names[box.chosen],
            "meaning": box.meaning,
            "total": len(box.rows),
            "problem": problems.get(label),
        }
        for label, box in boxes.items()
    }
    parcels = {label: _options(scene, box) for label, box in boxes.items()}
    handlers: dict[str, Callable[..., None]] = {
        "hops": lambda hops: _set_hops(session, hops),
        "find": lambda box, text: _find(session, box, text),
    }
    mount(session, "bar/top-bar", "bar", {"slider": _slider(scene), "boxes": shown}, parcels, handlers)


def _slider(scene: Scene) -> dict[str, Any]:
    session, rule = scene.session, RULES["hops"]
    can_play = session.view.tab == "diffuse" and not scene.is_empty
    return {
        "label": rule.label,
        "meaning": rule.help,
        "most": rule.high,
        "count": session.settings.hops,
        "resting": shown_hop(scene),
        "can_play": can_play,
        "plays_at_first": can_play and session.view.panel == "kernel" and not open_cell(scene),
        "subject": str((session.now.sample or session.now.origin.token, session.view.tab, session.view.cell)),
    }


def _set_hops(session: Session, hops: int) -> None:
    """The open cell goes along, so that its arithmetic is always about the hop on the plot."""
    session.set(hops=hops)
    if cell := session.view.cell:
        session.look(cell=cell._replace(hop=hops))


def _find(session: Session, label: str, text: str) -> None:
    problems = session.passing(FailedSearches).by_box
    problems.clear()
    if box := _boxes(Scene(session)).get(label):
        try:
            box.pick(_row_named(box, label.lower(), text))
        except GraphError as error:
            problems[label] = str(error)


def _row_named(box: Box, what: str, text: str) -> int:
    """The row with this id, or else the first whose name is, starts with or contains the text, in any case."""
    for wanted in (text, text.strip()):
        if wanted in box.ids:
            return box.ids.get_loc(wanted)
    names, wanted = box.names.str.lower(), text.strip().lower()
    for matches in (names == wanted, names.str.startswith(wanted), names.str.contains(wanted, regex=False)):
        if matches.any():
            return int(matches.argmax())
    raise GraphError(f"No {what} has {quoted(text)} in its name.")


def _boxes(scene: Scene) -> dict[str, Box]:
    if scene.is_empty:
        return {}
    session, graph, task, scope = scene.session, scene.session.graph, scene.task, scene.scope
    boxes = {}
    if graph.members is not None and graph.membership is not None:
        ids, names, present = graph.members.frame.index, graph.members.display_names, np.bincount(graph.membership)
        meaning, member = "The graph of the collection that is open.", graph.membership[scene.node_row]
        boxes["Graph"] = Box(meaning, ids, names, np.flatnonzero(present), member, scene.open_member)

    meaning = "Whose K is shown, and whose label is explained. A click on the graph selects too."
    label, rows = ("Edge", scope[scope >= len(graph.nodes)]) if task.kind == "edge" else ("Node", scope)
    boxes[label] = Box(
        meaning, task.row_ids, task.row_names, rows, scene.row, lambda row: session.select(task.row_ids[row])
    )

    meaning = "The column of X, the table of node features, whose diffusion is shown."
    features, chosen = session.cached(_as_index, task.feature_names), task.feature_names.index(scene.feature)

    def pick_feature(column: int) -> None:
        session.look(feature=features[column], colour="feature")

    return boxes | {"Feature": Box(meaning, features, features, np.arange(len(features)), chosen, pick_feature)}


def _as_index(names: tuple[str, ...]) -> pd.Index:
    return pd.Index(names)


def _options(scene: Scene, box: Box) -> Parcel:
    def listed() -> dict[str, list[str]]:
        ids, names = box.ids[box.rows[:LISTED_UP_TO]], box.names[box.rows[:LISTED_UP_TO]]
        captions = names.where(~names.duplicated(keep=False), names + " (" + ids + ")")
        return {"ids": ids.tolist(), "captions": captions.tolist()}

    task = scene.task
    return Parcel((task.graph.tables, task.augmented, task.feature_names, len(box.rows), box.rows[:1].tolist()), listed)
