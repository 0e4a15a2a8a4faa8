"""What every tab starts from: the task, the selection, the picture and the run, worked out once for each rerun."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from dcnn_viz.core.diffusion import Diffusion
from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.settings import Settings
from dcnn_viz.core.table import Table
from dcnn_viz.core.tasks import Task
from dcnn_viz.drawing.picture import Picture, is_drawn_whole, picture_of
from dcnn_viz.figures.colours import class_colours
from dcnn_viz.figures.paints import Classes, as_frame, label_paint, prediction_paint
from dcnn_viz.learning.results.run import Run
from dcnn_viz.learning.results.what_if import WhatIf, what_if
from dcnn_viz.ui.state.session import Session


def same_content(one: Graph, other: Graph) -> bool:
    return one.tables == other.tables or one.fingerprint == other.fingerprint


@dataclass
class LastPicture:
    centre: int = 0
    picture: Picture | None = None


@dataclass(eq=False)
class Scene:
    session: Session

    @cached_property
    def diffusion(self) -> Diffusion:
        return self.session.cached(Diffusion.of, self.session.graph, self.session.settings)

    @property
    def task(self) -> Task:
        """As Diffuse shows it: along the edges, and without known labels, which only a run has."""
        return self.diffusion.task

    @property
    def is_empty(self) -> bool:
        return len(self.session.graph.nodes) == 0

    @property
    def is_large(self) -> bool:
        return len(self.session.graph.nodes) + len(self.session.graph.edges) > 20_000

    def prepare(self) -> None:
        """Do the slow work before anything is sent. Elements that trickle in make the browser render many times."""
        _ = self.picture, self.task.feature_names
        if self.session.view.tab != "diffuse":
            _ = self.predictions

    def row_of(self, row_id: str | None) -> int | None:
        return self.task.row_ids.get_loc(row_id) if row_id in self.task.row_ids else None

    def open_member(self, member: int) -> None:
        """Select the first example inside one graph of a collection."""
        graph = self.session.graph
        inside = np.asarray(graph.membership == member)
        rows = np.flatnonzero(inside)
        if self.task.kind == "edge":
            rows = np.append(len(graph.nodes) + np.flatnonzero(inside[graph.edges.ends[:, 0]]), rows)
        if len(rows):
            self.session.select(self.task.row_ids[rows[0]])

    @cached_property
    def row(self) -> int:
        """The selected row of the task. Until the visitor chooses, a well-connected one, and -1 on an empty graph."""
        chosen, graph = self.row_of(self.session.view.node), self.session.graph
        if chosen is not None or self.is_empty:
            return -1 if chosen is None else chosen
        if self.task.kind == "edge" and len(graph.edges):
            return len(graph.nodes)
        degrees = np.diff(graph.adjacency.indptr)
        return int((degrees if graph.membership is None else degrees * (graph.membership == 0)).argmax())

    @property
    def row_id(self) -> str:
        return self.task.row_ids[self.row]

    @property
    def node_row(self) -> int:
        """The selected node, or the source of the selected edge."""
        graph = self.session.graph
        return self.row if self.row < len(graph.nodes) else int(graph.edges.ends[self.row - len(graph.nodes), 0])

    def called(self, row: int) -> str:
        return f"{'node' if row < len(self.session.graph.nodes) else 'edge'} {self.task.row_names[row]}"

    @cached_property
    def feature(self) -> str:
        """The selected feature. Until the visitor chooses, the one that most nodes have."""
        names, chosen, nodes = self.task.feature_names, self.session.view.feature, self.session.graph.nodes
        if chosen in names:
            return str(chosen)
        if not nodes.features or self.is_empty:
            return names[0]
        return names[nodes.remember("commonest", lambda: (nodes.encoded.values != 0).sum(axis=0).argmax())]

    @cached_property
    def scope(self) -> np.ndarray:
        """The rows that the heatmaps range over: all, or those of the open member of a collection."""
        graph = self.session.graph
        member = None if graph.membership is None or self.is_empty else int(graph.membership[self.node_row])
        return self.session.cached(_scope, graph, member, self.task.augmented)

    @cached_property
    def centre(self) -> int:
        """The node that the picture is built around. While editing, selecting a drawn node does not move it."""
        graph, last = self.session.graph, self.session.passing(LastPicture)
        if is_drawn_whole(graph) or self.is_empty:
            return 0
        centre, picture = last.centre, last.picture
        if picture is None or picture.graph is not graph or picture.place_of_row[self.node_row] < 0:
            return self.node_row
        is_whole_member = graph.members is not None and len(picture.items) >= len(self.scope)
        return centre if is_whole_member or self.session.view.tab == "edit" else self.node_row

    @cached_property
    def picture(self) -> Picture:
        picture = self.session.cached(picture_of, self.session.graph, self.centre, self.task.augmented)
        last = self.session.passing(LastPicture)
        last.centre, last.picture = self.centre, picture
        return picture

    @cached_property
    def colours(self) -> dict[str, str]:
        session, own = self.session, self.task.table.classes
        of_other_tasks = {name for table in session.graph.tables for name in table.classes}.difference(own)
        order = [name for name in session.view.class_order if name not in of_other_tasks]
        return class_colours(list(dict.fromkeys([*order, *own, *(session.run.classes if session.run else ())])))

    @cached_property
    def K(self) -> np.ndarray:
        return self.session.cached(_kernel, self.diffusion, self.row)

    @cached_property
    def PX(self) -> np.ndarray:
        return self.session.cached(Diffusion.feature, self.diffusion, self.feature)

    @cached_property
    def is_edited_since_run(self) -> bool:
        return self.session.run is not None and not same_content(self.session.run.graph, self.session.graph)

    @cached_property
    def what_if(self) -> WhatIf | str | None:
        """The run's view of the edited graph, or the reason why it has none. None if nothing was edited."""
        run, graph = self.session.run, self.session.graph
        if run is None:
            return None
        if (run.task.kind, run.task.augmented) != (self.task.kind, self.task.augmented):
            return "The run was trained for another task. Retrain to go on."
        return self.session.cached(_what_if, run, Unplaced(graph.tables, graph)) if self.is_edited_since_run else None

    @property
    def run(self) -> Run | None:
        """The trained weights on the graph as it is now, if they apply to it."""
        if isinstance(self.what_if, WhatIf):
            return self.what_if.run
        return None if self.what_if else self.session.run

    @cached_property
    def labels(self) -> Classes:
        return self.session.cached(_labels, self.picture, self.task.kind, self.colours)

    @cached_property
    def predictions(self) -> Classes:
        """Predicted classes where a run applies, and else the labels."""
        return self.session.cached(_predictions, self.picture, self.run, self.colours) if self.run else self.labels

    def predictions_of(self, rows: np.ndarray) -> Classes:
        assert self.run is not None
        return _predictions_of(rows, self.run, self.colours)


@dataclass(frozen=True)
class Unplaced:
    """A graph that counts as the same wherever its nodes are drawn."""

    tables: tuple[Table, ...]
    graph: Graph = field(compare=False)


def _what_if(run: Run, edited: Unplaced) -> WhatIf | str:
    try:
        return what_if(run, edited.graph)
    except GraphError as error:
        return str(error)


def _kernel(diffusion: Diffusion, row: int) -> np.ndarray:
    return diffusion.kernel_from((np.arange(diffusion.task.row_count) == row).astype(float))


def _scope(graph: Graph, member: int | None, augmented: bool) -> np.ndarray:
    inside = np.ones(len(graph.nodes), bool) if member is None else np.asarray(graph.membership == member)
    return np.flatnonzero(np.append(inside, inside[graph.edges.ends[:, 0]]) if augmented else inside)


def _labels(picture: Picture, kind: str, colours: dict[str, str]) -> Classes:
    task = Task(picture.graph, Settings(task=kind, edge_features=picture.every_row))
    return label_paint(task, picture.items, colours)


def _predictions(picture: Picture, run: Run, colours: dict[str, str]) -> Classes:
    return _predictions_of(picture.items, run, colours)


def _predictions_of(rows: np.ndarray, run: Run, colours: dict[str, str]) -> Classes:
    return prediction_paint(run.task, rows, colours, run.classes, as_frame(run), run.parts)
