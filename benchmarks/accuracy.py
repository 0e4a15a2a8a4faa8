"""Print the tables of docs/accuracy.md: python -m benchmarks.accuracy DATA_FOLDER [--only TABLE ...] [--quick]"""

import argparse
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

import dcnn_viz as dv
from benchmarks import published
from dcnn_viz.core.editing import remove_nodes, set_directed
from dcnn_viz.core.features.columns import Features
from dcnn_viz.core.graph import Graph
from dcnn_viz.learning.results.run import Run
from dcnn_viz.learning.results.what_if import what_if

QUICK_SEEDS = 2
COLLECTIONS = ("MUTAG", "PTC_MR", "ENZYMES", "NCI1")
REAL_FILES = {  # the folder of each graph, its files, and its class column
    "lastfm-asia": (("lastfm_asia_edges.csv", "lastfm_asia_target.csv"), "target"),
    "email-eu-core": (("email-Eu-core.txt", "email-Eu-core-department-labels.txt"), "label"),
    "gml-football": (("football.gml",), "value"),
    "airports-brazil": (("brazil-airports.edgelist", "labels-brazil-airports.txt"), "label"),
}


def seeds(options: argparse.Namespace, count: int) -> range:
    return range(min(count, QUICK_SEEDS) if options.quick else count)


def spread(values: Iterable[float]) -> str:
    series = pd.Series(list(values))
    return f"{series.mean():.4f} ± {series.std():.3f}"


def accuracy(graph: Graph, seeds: range, **settings: Any) -> str:
    return spread(dv.train(graph, seed=seed, **settings).test_accuracy for seed in seeds)


def with_node_types_only(path: Path) -> Graph:
    graph = dv.read_collection(path)
    return replace(graph, nodes=replace(graph.nodes, features=("node type",)))


def recipes(options: argparse.Namespace) -> Iterator[str]:
    yield "| Data | Task | Paper recipe | Default recipe |\n|---|---|--:|--:|"
    cases = [
        ("Cora", "node", dv.sample("cora")),
        ("Citeseer", "node", dv.read_graph(options.data / "citeseer.npz", directed=False)),
    ]
    cases += [(name, "graph", with_node_types_only(options.data / f"{name}.zip")) for name in COLLECTIONS]
    cases.append(("MUTAG bond types", "edge", with_node_types_only(options.data / "MUTAG.zip")))
    for name, task, graph in cases:
        paper, default = (
            accuracy(graph, seeds(options, 30), task=task, recipe=recipe) for recipe in ("paper", "default")
        )
        yield f"| {name} | {task} | {paper} | {default} |"


def unlike_neighbours(options: argparse.Namespace) -> Iterator[str]:
    graphs = {
        name: published.heterophilous(options.data, name) for name in ("minesweeper", "tolokers", "chameleon_filtered")
    }
    graphs["Twitch PTBR, `mature`"] = published.twitch(options.data)
    graphs["Twitch PTBR, `partner`"] = published.twitch(options.data, "partner", ("days", "mature"))
    yield "| Graph | Commonest class | Accuracy | Macro-F1 | AUC | Recall |\n|---|--:|--:|--:|--:|--:|"
    for name, graph in graphs.items():
        runs = [dv.train(graph, seed=seed) for seed in seeds(options, 10)]
        scores = pd.DataFrame(run.scores for run in runs)
        figures = [
            spread(scores[score]) if score in scores else "" for score in ("accuracy", "macro_f1", "auc", "recall")
        ]
        yield f"| {name} | {np.mean([run.commonest[1] for run in runs]):.3f} | {' | '.join(figures)} |"


def mishaps(options: argparse.Namespace) -> Iterator[str]:
    """Ways in which a visitor's data differs from a tidy benchmark."""

    def with_feature(graph: Graph, name: str, values: np.ndarray) -> Graph:
        features = tuple(dict.fromkeys([*graph.nodes.features, name]))
        return replace(
            graph, nodes=replace(graph.nodes, frame=graph.nodes.frame.assign(**{name: values}), features=features)
        )

    cora, twitch = dv.sample("cora"), published.twitch(options.data)
    days = twitch.nodes.features[0]
    stray = np.append(1e12, twitch.nodes.frame[days][1:])
    cases = {
        "Cora read as directed": (cora, set_directed(cora, True)),
        "Twitch PTBR with one `days` of 10¹²": (twitch, with_feature(twitch, days, stray)),
    }
    if options.real_files:
        lastfm = published.lastfm(options.real_files)
        noise = np.random.default_rng(0).random(len(lastfm.nodes))
        cases["lastfm-asia with a column of random numbers"] = lastfm, with_feature(lastfm, "noise", noise)
    yield "| Data | Without | With |\n|---|--:|--:|"
    for name, graphs in cases.items():
        yield f"| {name} | {' | '.join(accuracy(graph, seeds(options, 5)) for graph in graphs)} |"


def auto_hops(options: argparse.Namespace) -> Iterator[str]:
    yield f'Cora with hops="auto": {accuracy(dv.sample("cora"), seeds(options, 30), hops="auto")}'


def real_files(options: argparse.Namespace) -> Iterator[str]:
    if options.real_files is None:
        yield "Give --real-files to measure the graphs without features."
        return
    yield "| Graph | Nodes | Classes | Default recipe |\n|---|--:|--:|--:|"
    for name, (files, label) in REAL_FILES.items():
        graph = dv.read_graph(*(options.real_files / name / file for file in files), label=label)
        yield f"| {name} | {len(graph.nodes):,} | {len(graph.nodes.classes)} | {accuracy(graph, seeds(options, 20))} |"


def blank_features(graph: Graph, node_ids: Sequence[str]) -> Graph:
    """The nodes still pass walks on, but say nothing themselves."""
    (names, X), ids = graph.nodes.encoded, graph.nodes.frame.index
    blanked = Features(names, sparse.csr_array(X * ~ids.isin(node_ids)[:, None]))
    return replace(graph, nodes=replace(graph.nodes, frame=graph.nodes.frame[[graph.nodes.label]], sparse=blanked))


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


def node_removal(options: argparse.Namespace) -> Iterator[str]:
    run = dv.train(dv.sample("cora"))
    yield "| Way of removing | The top five cost more |\n|---|--:|"
    for way, remove in {
        "Set their features to 0": blank_features,
        "Delete them with their edges": remove_nodes,
    }.items():
        wins = removal_wins(run, remove, sample_size=20 if options.quick else 200)
        yield f"| {way} | {sum(wins)} of {len(wins)} |"


def baselines(options: argparse.Namespace) -> Iterator[str]:
    cora = dv.compare(dv.sample("cora"), len(seeds(options, 10)))
    others = published.heterophilous(options.data, "minesweeper"), published.twitch(options.data)
    aucs = [dv.compare(graph, len(seeds(options, 10)))["auc"] for graph in others]
    yield "| Method | Cora | Cora, macro-F1 | minesweeper, AUC | Twitch PTBR, AUC |\n|---|--:|--:|--:|--:|"
    for method, row in cora.iterrows():
        figures = " | ".join(f"{scores[method]:.3f}" for scores in (cora["macro_f1"], *aucs))
        yield f"| {method} | {row['mean']:.4f} ± {row['std']:.3f} | {figures} |"


TABLES = {
    table.__name__: table
    for table in (unlike_neighbours, recipes, real_files, mishaps, baselines, node_removal, auto_hops)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the .npz files, twitch-ptbr and the TU zips")
    parser.add_argument("--real-files", type=Path, help=f"the folder that holds {', '.join(REAL_FILES)}")
    parser.add_argument("--only", nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument("--quick", action="store_true", help=f"only {QUICK_SEEDS} seeds")
    arguments = parser.parse_args()
    for name in arguments.only:
        for line in TABLES[name](arguments):
            print(line, flush=True)
        print()


if __name__ == "__main__":
    main()
