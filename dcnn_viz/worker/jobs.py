"""What the worker can be asked to do. A job is a generator: it yields updates and returns its result."""

from collections.abc import Generator
from pathlib import Path
from tempfile import TemporaryDirectory

from dcnn_viz.learning.compare.comparison import Comparison, comparing
from dcnn_viz.learning.compare.sweep import Sweep, sweeping
from dcnn_viz.learning.progress import Progress
from dcnn_viz.learning.results.epochs import Epoch
from dcnn_viz.learning.results.run import Run
from dcnn_viz.learning.train.pipeline import refitting, structure_options, training, training_obstacle

__all__ = [
    "Comparison",
    "Epoch",
    "Progress",
    "Sweep",
    "comparing",
    "keras_file",
    "refitting",
    "structure_options",
    "sweeping",
    "training",
    "training_obstacle",
]


def keras_file(run: Run) -> Generator[Progress, None, bytes]:
    """Return a .keras file of stock layers that turns `run.examples()` into `run.probabilities`."""
    from dcnn_viz.learning.model.network import keras_model

    yield Progress(0, 1, "Building the Keras model")
    with TemporaryDirectory() as folder:
        path = Path(folder, "dcnn.keras")
        keras_model(run.weights).save(path)
        return path.read_bytes()
