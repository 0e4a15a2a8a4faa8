"""Write the generated samples again: python sample_graphs/generate.py"""

from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd

SEED = 7


def save(name: str, G: nx.Graph, node_columns: dict, edge_columns: dict | None = None) -> None:
    folder = Path(__file__).parent / name
    folder.mkdir(exist_ok=True)
    edges = pd.DataFrame(list(G.edges), columns=["source", "target"]).assign(**edge_columns or {})
    nodes = pd.DataFrame({"id": list(G), **node_columns})
    for table, file_name in ((edges, "edges.csv"), (nodes, "nodes.csv")):
        table.to_csv(folder / file_name, index=False, lineterminator="\n")


def heat_on(G: nx.Graph, hot: object) -> dict:
    return {"heat": [int(node == hot) for node in G]}


def save_shapes() -> None:
    path = nx.path_graph(12)
    save("path", path, heat_on(path, 0))
    grid = nx.relabel_nodes(nx.grid_2d_graph(7, 7), lambda square: f"{'abcdefg'[square[0]]}{square[1] + 1}")
    save("grid", grid, heat_on(grid, "d4"))
    sides = {"class": ["left"] * 8 + ["right"] * 8}
    barbell = nx.barbell_graph(8, 0)
    save("barbell", barbell, sides | heat_on(barbell, 0))
    bipartite = nx.empty_graph(16)
    bipartite.add_edges_from((left, 8 + (left + step) % 8) for left in range(8) for step in (0, 1, 3))
    save("bipartite", bipartite, sides | heat_on(bipartite, 0))


def save_communities() -> None:
    G = nx.planted_partition_graph(4, 30, p_in=0.22, p_out=0.015, seed=SEED)
    save("communities", G, {"class": np.repeat(list("ABCD"), 30)})


def save_opposites() -> None:
    G = nx.planted_partition_graph(2, 75, p_in=0.01, p_out=0.12, seed=SEED)
    noise = np.random.default_rng(SEED).normal(size=(3, 150))
    features = (np.repeat([0.3, -0.3], 75) + noise).round(2)
    save("opposites", G, {"class": np.repeat(["plus", "minus"], 75)} | {f"x{f}": features[f] for f in range(3)})


def save_relations() -> None:
    random = np.random.default_rng(SEED)
    G = nx.connected_watts_strogatz_graph(60, 6, 0.15, seed=SEED)
    while G.number_of_edges() < 200:
        G.add_edge(*random.choice(60, 2, replace=False).tolist())
    ambition = random.normal(5, 2, 60).round(1)
    hours = random.uniform(0, 10, 200).round(1)
    both = ambition[np.array(G.edges)].sum(axis=1)
    relation = np.where(hours > 6.5, "friends", np.where(both > np.median(both), "rivals", "colleagues"))
    save("relations", G, {"ambition": ambition}, {"relation": relation, "hours": hours})


def save_customers(name: str, seed: int) -> None:
    """For the walk-through. A customer leaves when new, or when those they call have complained."""
    random = np.random.default_rng(seed)
    G = nx.relabel_nodes(nx.powerlaw_cluster_graph(900, 2, 0.3, seed=seed), lambda number: f"C{seed}{number:03}")
    months, complaints = random.integers(1, 73, 900), random.poisson(0.7, 900)
    A = nx.to_scipy_sparse_array(G)
    urge = 3 * (A @ complaints / A.sum(axis=1)) - months / 25 - 2.6 + random.logistic(size=900) / 2
    status = np.where(random.random(900) < 0.2, "", np.where(urge > 0, "left", "stayed"))
    plan = random.choice(["basic", "family", "plus"], 900)
    save(name, G, {"status": status, "months": months, "complaints": complaints, "plan": plan})


if __name__ == "__main__":
    save_shapes()
    save_communities()
    save_opposites()
    save_relations()
    save_customers("customers", SEED)
    save_customers("customers-next", SEED + 1)
