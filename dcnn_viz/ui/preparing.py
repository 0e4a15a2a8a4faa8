"""Diffusing for the page, within the host's memory budget."""

from dataclasses import dataclass

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.features.structure import STRUCTURAL
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.tasks import available_tasks
from dcnn_viz.drawing.picture import is_drawn_whole
from dcnn_viz.learning.train.size import WHILE_BUILDING, diffusing_bytes, entries
from dcnn_viz.saving.links import OPENING_SAMPLE
from dcnn_viz.saving.workspace import Workspace
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.state.session import Notice
from dcnn_viz.ui.state.snapshot import Snapshot
from dcnn_viz.ui.tabs.diffuse import tab as diffuse
from dcnn_viz.ui.tabs.diffuse.ahead import FEW_HOPS, hops_ahead
from dcnn_viz.ui.widgets.controls import progress
from dcnn_viz.ui.widgets.jobs import in_turn
from dcnn_viz.worker.budget import Need

# Measured peaks in bytes, for each edge: of A and P; of the same with edges as nodes.
FOR_AN_EDGE, FOR_AN_AUGMENTED_EDGE = 90, 360
FOR_MORE_WORK = 90  # for each edge, to lay out the whole graph or for a P that takes several steps
FOR_AN_ID = 150
FOR_STRUCTURE = 240  # for each edge, while a structural feature is first worked out
FOR_A_VALUE = 32  # for each row and hop of K and P·X


@dataclass
class Prepared:
    """What the page last showed. Its results are cached, so showing them again takes no memory."""

    snapshot: Snapshot | None = None
    is_augmented: bool = False


def prepare(scene: Scene) -> bool:
    """Do a rerun's slow work in its turn. If it cannot fit, step back to what may, say why, and return False."""
    session, last = scene.session, scene.session.lasting(Prepared)
    try:
        with in_turn(_need(scene, last)), progress("Working it out…", scene.is_large):
            scene.prepare()
            if session.view.tab == "diffuse" and not scene.is_empty:
                diffuse.prepare(scene)
    except GraphError as error:
        _step_back(scene, last.snapshot, str(error))
        return False
    last.snapshot, last.is_augmented = session.now, scene.task.augmented
    return True


def _step_back(scene: Scene, shown: Snapshot | None, refusal: str) -> None:
    """A graph that has just been opened stays if its nodes alone may fit. Any other change is taken back."""
    session, task = scene.session, scene.task
    if task.augmented and (shown is None or shown.origin is not session.now.origin):
        kind = next(kind for kind in (task.kind, *available_tasks(task.graph)) if kind != "edge")
        session.set(task=kind, edge_features=False)
        without = "not its edges" if task.kind == "edge" else "without the edge features"
        session.notice = Notice(f"The graph is open to classify its {kind}s, {without}. {refusal}", "warning")
        return
    if shown is None or shown is session.now:
        session.load_sample(OPENING_SAMPLE)
    else:
        session.show(shown)
    session.notice = Notice(f"Nothing was changed. {refusal}")


def _need(scene: Scene, last: Prepared) -> Need:
    now, task = scene.session.workspace, scene.task
    before = last.snapshot.workspace if last.snapshot else Workspace(Graph.empty())
    edges, size = len(now.graph.edges), 0
    is_new = before.graph.edges is not now.graph.edges or last.is_augmented != task.augmented
    if is_new or before.settings.normalization != now.settings.normalization:
        size += edges * (FOR_AN_AUGMENTED_EDGE if task.augmented else FOR_AN_EDGE)
        size += edges * FOR_MORE_WORK * (is_drawn_whole(now.graph) or now.settings.normalization != "random-walk")
    if is_new:
        size += task.row_count * FOR_AN_ID + 2 * sum(table.own_bytes for table in now.graph.tables if table.features)
    if is_new or (before.settings, before.view.feature) != (now.settings, now.view.feature):
        size += task.row_count * (hops_ahead(task) + 1) * FOR_A_VALUE
        if any(block.source in STRUCTURAL and now.view.feature in block.names for block in task.blocks):
            size += edges * FOR_STRUCTURE
    if now.run and before.graph is not now.graph and scene.is_edited_since_run:
        size += diffusing_bytes(now.run.task, now.run.settings.hops) + WHILE_BUILDING * entries(now.run.task)
    action = "Diffusing with edges as nodes" if task.augmented else "Diffusing this graph"
    remedy = f"Use {'fewer hops or ' * (now.settings.hops >= FEW_HOPS)}a smaller part of the graph."
    return Need(size, action, remedy)
