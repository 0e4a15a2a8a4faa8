"""The network as a picture of the selected example, on Train and on Explain."""

from collections.abc import Sequence

from dcnn_viz.figures.network import network_picture
from dcnn_viz.learning.model.numpy_network import Weights
from dcnn_viz.learning.results.explanation import Explanation
from dcnn_viz.learning.results.run import Run
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.widgets.bridge import Parcel, mount

HINT = "Blue is positive and orange negative, and a thicker line carries more. Point at any part for its arithmetic."


def selected_example(scene: Scene) -> str | None:
    """Its id, or None where a node is selected and edges are classified."""
    example = int(scene.task.example_of_row[scene.row if scene.task.kind == "edge" else scene.node_row])
    return None if example < 0 else scene.task.example_ids[example]


def network(scene: Scene, run: Run, why: Explanation, epochs: Sequence[Weights] = (), film: str | None = None) -> None:
    """While the plot plays `film`, the picture follows it through the weights of earlier `epochs` to the run's."""
    picture = Parcel((why, film), lambda: network_picture(run, why, [*epochs, run.weights], scene.colours))
    mount(scene.session, "results/network", "network", {"film": film, "hint": HINT}, {"picture": picture}, {})
