"""PyTorch Geometric's GCN and SGConv, trained on a given split until validation stops them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from torch_geometric.data import Data
from torch_geometric.nn import GCNConv, SGConv

from dcnn_viz.core.features.columns import dense
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.settings import Settings
from dcnn_viz.core.tasks import Task
from dcnn_viz.learning.train.split import TEST, TRAIN, VALIDATION

LEAST_EPOCHS, MOST_EPOCHS, PATIENCE = 20, 200, 10


class GCN(torch.nn.Module):
    """Kipf and Welling's two layers, without their dropout on the input, which would take most of the time."""

    def __init__(self, features: int, classes: int) -> None:
        super().__init__()
        self.first, self.second = GCNConv(features, 16, cached=True), GCNConv(16, classes, cached=True)
        self.dropout = torch.nn.Dropout(0.5)

    def forward(self, x: torch.Tensor, edge_index: torch.Tensor) -> torch.Tensor:
        return self.second(self.dropout(self.first(x, edge_index).relu()), edge_index)


class Peer(NamedTuple):
    build: Callable[[int, int], torch.nn.Module]  # from the numbers of features and classes
    learning_rate: float
    decay: float


PEERS = {
    "GCN": Peer(GCN, 0.01, 0.0005),
    "SGConv": Peer(lambda features, classes: SGConv(features, classes, K=2, cached=True), 0.2, 0.005),
}


def peer_data(graph: Graph, parts: np.ndarray) -> Data:
    """Amounts are standardised, and a graph without features gets structural ones, all outside the peer's time."""
    structure = () if graph.nodes.features else ("degree", "triangles", "spectral")
    X = dense(Task(graph, Settings(structure=structure)).X).astype(np.float32)
    amounts = ((X != 0) & (X != 1)).any(axis=0) & (np.ptp(X, axis=0) > 0)
    X[:, amounts] = (X[:, amounts] - X[:, amounts].mean(axis=0)) / X[:, amounts].std(axis=0)
    return Data(
        x=torch.tensor(X),
        edge_index=torch.tensor(np.stack(graph.adjacency.nonzero()), dtype=torch.long),
        y=torch.tensor(graph.nodes.class_codes, dtype=torch.long),
        parts=torch.tensor(parts),
    )


def train_peer(peer: Peer, data: Data, seed: int) -> float:
    """Full-batch Adam. Returns the test accuracy at the epoch of least validation loss."""
    torch.manual_seed(seed)
    model = peer.build(data.x.shape[1], int(data.y.max()) + 1)
    optimizer = torch.optim.Adam(model.parameters(), lr=peer.learning_rate, weight_decay=peer.decay)
    train, validation, test = (data.parts == part for part in (TRAIN, VALIDATION, TEST))
    least_loss, best_epoch, best_scores = np.inf, 0, None
    for epoch in range(1, MOST_EPOCHS + 1):
        model.train()
        optimizer.zero_grad()
        torch.nn.functional.cross_entropy(model(data.x, data.edge_index)[train], data.y[train]).backward()
        optimizer.step()
        model.eval()
        with torch.no_grad():
            scores = model(data.x, data.edge_index)
            loss = torch.nn.functional.cross_entropy(scores[validation], data.y[validation]).item()
        if loss < least_loss:
            least_loss, best_epoch, best_scores = loss, epoch, scores
        if epoch >= max(LEAST_EPOCHS, best_epoch + PATIENCE):
            break
    return (best_scores.argmax(dim=1) == data.y)[test].float().mean().item()
