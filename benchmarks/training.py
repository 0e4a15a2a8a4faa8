"""Time training and P·X on Cora beside PyTorch Geometric: python -m benchmarks.training"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import torch
from torch_geometric.data import Data
from torch_geometric.nn import GCNConv, SGConv
from torch_geometric.transforms import SIGN, NormalizeFeatures

import dcnn_viz as dv
from benchmarks.timing import Row, best_of, print_rows
from dcnn_viz.core.features.columns import dense
from dcnn_viz.core.graph import Graph
from dcnn_viz.learning.train.split import TEST, TRAIN, VALIDATION


class GCN(torch.nn.Module):
    """Kipf and Welling's two layers. Most of its time goes to the dropout on its input, so that can be left out."""

    def __init__(self, features: int, classes: int, input_dropout: float) -> None:
        super().__init__()
        self.first, self.second = GCNConv(features, 16, cached=True), GCNConv(16, classes, cached=True)
        self.input_dropout, self.dropout = torch.nn.Dropout(input_dropout), torch.nn.Dropout(0.5)

    def forward(self, x: torch.Tensor, edge_index: torch.Tensor) -> torch.Tensor:
        hidden = self.first(self.input_dropout(x), edge_index).relu()
        return self.second(self.dropout(hidden), edge_index)


def uncached(graph: Graph) -> Graph:
    """A copy that has yet to work out its X, A and P, so that they count in each timing."""
    return replace(graph, nodes=replace(graph.nodes), edges=replace(graph.edges))


def peer_data(graph: Graph, parts: np.ndarray) -> Data:
    return Data(
        x=torch.tensor(dense(graph.nodes.encoded.values), dtype=torch.float32),
        edge_index=torch.tensor(np.stack(graph.adjacency.nonzero()), dtype=torch.long),
        y=torch.tensor(graph.nodes.class_codes),
        parts=torch.tensor(parts),
    )


def train_peer(data: Data, build: Callable[[], torch.nn.Module], epochs: int, rate: float, decay: float) -> float:
    """Full-batch Adam with validation after each epoch. Returns test accuracy at the best validation epoch."""
    torch.manual_seed(0)
    model = build()
    optimizer = torch.optim.Adam(model.parameters(), lr=rate, weight_decay=decay)
    train, validation, test = (data.parts == part for part in (TRAIN, VALIDATION, TEST))
    accuracies = []
    for _ in range(epochs):
        model.train()
        optimizer.zero_grad()
        torch.nn.functional.cross_entropy(model(data.x, data.edge_index)[train], data.y[train]).backward()
        optimizer.step()
        model.eval()
        with torch.no_grad():
            right = (model(data.x, data.edge_index).argmax(dim=1) == data.y).float()
        accuracies.append((right[validation].mean().item(), right[test].mean().item()))
    return max(accuracies, key=lambda pair: pair[0])[1]


def dense_kernel_features(graph: Graph) -> np.ndarray:
    """P·X as the paper writes it: build K whole, then multiply."""
    P = dv.Diffusion(graph).P.toarray()
    K = np.stack([np.eye(len(P)), P, P @ P])
    return K @ dense(graph.nodes.encoded.values)


def measure() -> list[Row]:
    import dcnn_viz.learning.train.descent  # noqa: F401  (loading TensorFlow is not what is timed)

    cora = dv.sample("cora")
    first_call = best_of(lambda: dv.train(uncached(cora)), repeats=1)
    repeat_call = best_of(lambda: dv.train(uncached(cora)), repeats=5)
    run = dv.train(cora)
    data, sizes = peer_data(cora, run.parts), (len(run.feature_names), len(run.classes))
    normalized = NormalizeFeatures()(data)

    def beside(name: str, target: str, train: Callable[[], float], repeats: int) -> Row:
        accuracies: list[float] = []
        seconds = best_of(lambda: accuracies.append(train()), repeats)
        job = f"`dv.train` on Cora (accuracy {run.test_accuracy:.3f})"
        return Row(job, repeat_call, f"{name} (accuracy {accuracies[0]:.3f})", seconds, target)

    sgc = partial(train_peer, data, partial(SGConv, *sizes, K=2, cached=True), 100, 0.2, 0.005)
    gcn, lean_gcn = (partial(train_peer, normalized, partial(GCN, *sizes, p), 200, 0.01, 0.0005) for p in (0.5, 0))
    beside_sgc = beside("SGConv, 100 epochs", "2x faster", sgc, repeats=5)
    job, seconds = "All of P·X on Cora", best_of(lambda: dv.Diffusion(cora).features(), repeats=10)
    return [
        beside_sgc,
        beside_sgc._replace(job="The first `dv.train`, which traces its step", seconds=first_call, target="none"),
        beside("GCN, 200 epochs", "30x faster", gcn, repeats=1),
        beside("GCN without input dropout", "none", lean_gcn, repeats=2),
        Row(job, seconds, "dense K times X", best_of(lambda: dense_kernel_features(cora)), "40x faster"),
        Row(job, seconds, "SIGN, in float32", best_of(lambda: SIGN(2)(data), repeats=10), "none"),
    ]


if __name__ == "__main__":
    print_rows(measure())
