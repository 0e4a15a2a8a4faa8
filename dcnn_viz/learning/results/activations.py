"""The network's activations for many examples, a block at a time. Z ⊙ Wd gives the shares that explanations show."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from dcnn_viz.core.features.columns import Matrix
from dcnn_viz.core.graph import Graph
from dcnn_viz.learning.model.inputs import gather
from dcnn_viz.learning.model.numpy_network import BLOCK_CELLS
from dcnn_viz.learning.results.trained import Trained

BYTES_FOR_EACH_CELL = 8  # of all hops in float32, and of one more while it is diffused


class Activations(NamedTuple):
    examples: np.ndarray
    scaled: np.ndarray  # (examples, H+1, F): what enters the network
    Z: np.ndarray  # tanh(Wc ⊙ scaled)


def activations(Wc: np.ndarray, by_hop: Sequence[Matrix], examples: np.ndarray) -> Iterator[Activations]:
    size = max(4 * BLOCK_CELLS // Wc.size, 1)
    for start in range(0, len(examples), size):
        block = examples[start : start + size]
        scaled = gather(by_hop, block)
        yield Activations(block, scaled, np.tanh(Wc * scaled))


def activation_bytes(run: Trained, graph: Graph | None = None) -> int:
    """The peak memory of going through them, on the run's own graph or another."""
    graph = graph or run.graph
    return BYTES_FOR_EACH_CELL * (len(graph.nodes) + run.task.augmented * len(graph.edges)) * run.Wc.size
