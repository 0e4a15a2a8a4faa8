"""K and P·X for all the hops that the slider can reach, so that the browser answers it by itself."""

from dataclasses import dataclass, replace

import numpy as np

from dcnn_viz.core.diffusion import Diffusion
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.settings import RULES, Settings
from dcnn_viz.core.tasks import Task
from dcnn_viz.figures.colours import Scale, thin_scale
from dcnn_viz.figures.diffusion import feature_scale
from dcnn_viz.ui.state.scene import Scene

MOST_HOPS = int(RULES["hops"].high)
WHOLE_RANGE_UP_TO = 1_500_000  # edges, with ten more for each row; a larger graph goes a few hops ahead
FEW_HOPS = 4


@dataclass(frozen=True, eq=False)
class Ahead:
    values: np.ndarray  # hops × rows
    scale: Scale  # from the first few hops, so that a colour keeps its meaning as the slider moves
    steady: int  # the hops that are there wherever the slider stands


def kernel_ahead(scene: Scene) -> Ahead:
    return scene.session.cached(_kernel, *_far(scene), scene.row)


def feature_ahead(scene: Scene) -> Ahead:
    return scene.session.cached(_feature, *_far(scene), scene.feature)


def hops_ahead(task: Task) -> int:
    steady = _steady_hops(task)
    return min(steady * (task.settings.hops // steady + 1), MOST_HOPS)


def _steady_hops(task: Task) -> int:
    return MOST_HOPS if len(task.graph.edges) + 10 * task.row_count <= WHOLE_RANGE_UP_TO else FEW_HOPS


def _far(scene: Scene) -> tuple[Diffusion, int]:
    task = scene.task
    return scene.session.cached(_diffusion, task.graph, replace(task.settings, hops=hops_ahead(task))), _steady_hops(
        task
    )


def _diffusion(graph: Graph, settings: Settings) -> Diffusion:
    """A function of its own, so that it does not push the scene's diffusion out of the cache."""
    return Diffusion.of(graph, settings)


def _kernel(far: Diffusion, steady: int, row: int) -> Ahead:
    K = far.kernel_from((np.arange(far.task.row_count) == row).astype(float))
    return Ahead(K, thin_scale(K[:FEW_HOPS]), steady)


def _feature(far: Diffusion, steady: int, name: str) -> Ahead:
    PX = far.feature(name)
    return Ahead(PX, feature_scale(PX[:FEW_HOPS]), steady)
