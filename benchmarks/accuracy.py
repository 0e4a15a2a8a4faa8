"""Print the tables of docs/accuracy.md: python -m benchmarks.accuracy DATA_FOLDER [--only TABLE ...]"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

import dcnn_viz as dv
from benchmarks import published
from dcnn_viz.core.editing import remove_nodes
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.table import Edges, Table
from dcnn_viz.learning.results.run import Run
from dcnn_viz.learning.results.what_if import what_if

COLLECTIONS = ("MUTAG", "PTC_MR", "ENZYMES", "NCI1")
REAL_FILES = {  # the folder of each graph, its files, and its class column
    "lastfm-asia": (("lastfm_asia_edges.csv", "lastfm_asia_target.csv"), "target"),
    "email-eu-core": (("email-Eu-core.txt", "email-Eu-core-department-labels.txt"), "label"),
    "gml-football": (("football.gml",), "value"),
    "airports-brazil": (("brazil-airports.edgelist", "labels-brazil-airports.txt"), "label"),
}


def accuracy(graph: Graph, seeds: int, **settings: Any) -> str:
    scores = pd.Series([dv.train(graph, seed=seed, **settings).test_accuracy for seed in range(seeds)])
    return f"{scores.mean():.4f} ± {scores.std():.3f}"


def citeseer(path: Path) -> Graph:
    with np.load(path) as arrays:
        A, X = (
            sparse.csr_array(tuple(arrays[f"{name}_{part}"] for part in ("data", "indices", "indptr")))
            for name in ("adj", "attr")
        )
        labels = pd.array(arrays["labels"].astype(str), dtype="str")
    words = pd.DataFrame(X.toarray().astype(np.uint8)).rename(index=str, columns="word {}".format)
    ends = np.column_stack(A.nonzero())
    return Graph(
        nodes=Table(frame=words.assign(topic=labels), label="topic", features=tuple(words)),
        edges=Edges(frame=pd.DataFrame(index=range(len(ends))), ends=ends, node_count=len(words)),
    )


def with_node_types_only(path: Path) -> Graph:
    graph = dv.read_collection(path)
    return replace(graph, nodes=replace(graph.nodes, features=("node type",)))


def recipes(folders: argparse.Namespace) -> Iterator[str]:
    yield "| Data | Task | Paper recipe | Default recipe |\n|---|---|--:|--:|"
    cases = [("Cora", "node", dv.sample("cora")), ("Citeseer", "node", citeseer(folders.data / "citeseer.npz"))]
    cases += [(name, "graph", with_node_types_only(folders.data / f"{name}.zip")) for name in COLLECTIONS]
    cases.append(("MUTAG bond types", "edge", with_node_types_only(folders.data / "MUTAG.zip")))
    for name, task, graph in cases:
        paper, default = (accuracy(graph, 30, task=task, recipe=recipe) for recipe in ("paper", "default"))
        yield f"| {name} | {task} | {paper} | {default} |"


def auto_hops(_: argparse.Namespace) -> Iterator[str]:
    yield f'Cora with hops="auto": {accuracy(dv.sample("cora"), 30, hops="auto")}'


def real_files(folders: argparse.Namespace) -> Iterator[str]:
    if folders.real_files is None:
        yield "Give --real-files to measure the graphs without features."
        return
    yield "| Graph | Nodes | Classes | Default recipe |\n|---|--:|--:|--:|"
    for name, (files, label) in REAL_FILES.items():
        graph = dv.read_graph(*(folders.real_files / name / file for file in files), label=label)
        yield f"| {name} | {len(graph.nodes):,} | {len(graph.nodes.classes)} | {accuracy(graph, 20)} |"


def blank_features(graph: Graph, node_ids: Sequence[str]) -> Graph:
    """The nodes still pass walks on, but say nothing themselves."""
    features = graph.nodes.frame[list(graph.nodes.features)]
    blanked = pd.DataFrame(
        features.to_numpy() * ~features.index.isin(node_ids)[:, None], features.index, features.columns
    )
    return replace(graph, nodes=replace(graph.nodes, frame=blanked.join(graph.nodes.frame[graph.nodes.label])))


def removal_wins(run: Run, remove: Callable[[Graph, Sequence[str]], Graph], sample_size: int) -> list[bool]:
    """For test nodes with over ten others in reach: does losing the five top sources cost more than five at random?"""
    random, wins = np.random.default_rng(0), []
    for node in random.permutation(run.split.index[run.split == "test"]):
        why = run.explain(node)
        sources = why.by_node.drop(node)
        if len(sources) > 10:
            top, chance = (
                what_if(run, remove(run.graph, list(removed))).run.explain(node, why.for_class).score
                for removed in (sources.nlargest(5).index, random.choice(sources.index, 5, replace=False))
            )
            wins.append(top < chance)
        if len(wins) == sample_size:
            break
    return wins


def node_removal(_: argparse.Namespace) -> Iterator[str]:
    run = dv.train(dv.sample("cora"))
    yield "| Way of removing | The top five cost more |\n|---|--:|"
    for way, remove in {
        "Set their features to 0": blank_features,
        "Delete them with their edges": remove_nodes,
    }.items():
        wins = removal_wins(run, remove, sample_size=200)
        yield f"| {way} | {sum(wins)} of {len(wins)} |"


def baselines(folders: argparse.Namespace) -> Iterator[str]:
    cora = dv.compare(dv.sample("cora"), seeds=10)
    others = published.heterophilous(folders.data, "minesweeper"), published.twitch(folders.data)
    aucs = [dv.compare(graph, seeds=10)["auc"] for graph in others]
    yield "| Method | Cora | Cora, macro-F1 | minesweeper, AUC | Twitch PTBR, AUC |\n|---|--:|--:|--:|--:|"
    for method, row in cora.iterrows():
        figures = " | ".join(f"{scores[method]:.3f}" for scores in (cora["macro_f1"], *aucs))
        yield f"| {method} | {row['mean']:.4f} ± {row['std']:.3f} | {figures} |"


TABLES = {table.__name__: table for table in (recipes, real_files, baselines, node_removal, auto_hops)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of citeseer.npz and the TU zips")
    parser.add_argument("--real-files", type=Path, help=f"the folder that holds {', '.join(REAL_FILES)}")
    parser.add_argument("--only", nargs="+", choices=TABLES, default=list(TABLES))
    arguments = parser.parse_args()
    for name in arguments.only:
        for line in TABLES[name](arguments):
            print(line, flush=True)
        print()


if __name__ == "__main__":
    main()
