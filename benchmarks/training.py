"""Time training beside PyTorch Geometric, on the same splits and with early stopping on both sides.

python -m benchmarks.training DATA_FOLDER --real-files FILES_FOLDER [--earlier CHECKOUT] [--only PART ...]
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import fmean, geometric_mean
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from torch_geometric.transforms import SIGN

import dcnn_viz as dv
from benchmarks import published
from benchmarks.graphs import write_graph
from benchmarks.timing import Row, best_of, print_rows
from benchmarks.torch_peers import PEERS, peer_data, train_peer
from dcnn_viz.core.features.columns import dense
from dcnn_viz.core.features.structure import KNOWN_LABELS, SPECTRAL
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.tasks import ROLES

SEEDS = range(3)  # when a run stops depends on its seed
LARGE = 100_000

TIME_ONE_RUN = """
import sys, time
import dcnn_viz as dv
dv.train(dv.sample("karate"))
graph = dv.read_graph(sys.argv[1], nodes=sys.argv[2])
start = time.perf_counter()
run = dv.train(graph)
print(time.perf_counter() - start, run.test_accuracy)
"""


def uncached(graph: Graph) -> Graph:
    """A copy that has yet to work out its X, A, P and structural features, so that they count in each timing."""
    return replace(graph, nodes=replace(graph.nodes), edges=replace(graph.edges))


def over_seeds(job: Callable[[int], Any]) -> tuple[float, list[Any]]:
    """The mean time of one call for each seed, and what the calls return."""
    results: list[Any] = []
    return best_of(lambda: results.extend(map(job, SEEDS)), repeats=1) / len(SEEDS), results


def beside_peers(name: str, graph: Graph) -> Iterator[Row]:
    seconds, runs = over_seeds(lambda seed: dv.train(uncached(graph), seed=seed))
    job = f"`dv.train` on {name} (accuracy {fmean(run.test_accuracy for run in runs):.3f})"
    data = [peer_data(graph, run.parts) for run in runs]
    for peer_name, peer in PEERS.items():
        peer_seconds, accuracies = over_seeds(lambda seed, peer=peer: train_peer(peer, data[seed], seed))
        yield Row(job, seconds, f"{peer_name} (accuracy {fmean(accuracies):.3f})", peer_seconds, "none")


def peers(options: argparse.Namespace) -> Iterator[Row]:
    graphs = {"Cora": dv.sample("cora")}
    if options.data:
        graphs |= {name: published.heterophilous(options.data, name) for name in ("chameleon_filtered", "minesweeper")}
        graphs["Twitch PTBR"] = published.twitch(options.data)
    if options.real_files:
        graphs["lastfm-asia"] = published.lastfm(options.real_files)
    first = dv.train(graphs["Cora"])  # neither side's time holds what its library does only once
    for peer in PEERS.values():
        train_peer(peer, peer_data(first.graph, first.parts), seed=0)
    rows = []
    for name, graph in graphs.items():
        rows.append(list(beside_peers(name, graph)))
        yield from rows[-1]
    if len(graphs) > 1:
        for peer_name, beside in zip(PEERS, zip(*rows, strict=True), strict=True):
            ours, theirs = geometric_mean(r.seconds for r in beside), geometric_mean(r.peer_seconds for r in beside)
            job = f"`dv.train`, geometric mean over these {len(graphs)} graphs"
            yield Row(job, ours, peer_name, theirs, "2x faster" if peer_name == "GCN" else "none")


def timed_in(checkout: Path, files: Sequence[Path]) -> tuple[float, float]:
    """The seconds and the test accuracy of one run by the code of a checkout."""
    command = [sys.executable, "-P", "-c", TIME_ONE_RUN, *files]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(checkout)})
    seconds, accuracy = map(float, output.split())
    return seconds, accuracy


def featureless(options: argparse.Namespace) -> Iterator[Row]:
    if options.earlier is None:
        return
    with TemporaryDirectory() as folder:
        files = write_graph(Path(folder), "featureless", LARGE)
        seconds, accuracy = timed_in(Path(__file__).parents[1], files)
        earlier_seconds, earlier_accuracy = timed_in(options.earlier, files)
    job = f"`dv.train` on {LARGE:,} nodes without features (accuracy {accuracy:.3f})"
    yield Row(job, seconds, f"the earlier release (accuracy {earlier_accuracy:.3f})", earlier_seconds, "2x faster")


def dense_kernel_features(graph: Graph) -> np.ndarray:
    """P·X as the paper writes it: build K whole, then multiply."""
    P = dv.Diffusion(graph).P.toarray()
    K = np.stack([np.eye(len(P)), P, P @ P])
    return K @ dense(graph.nodes.encoded.values)


def diffusing(_: argparse.Namespace) -> Iterator[Row]:
    cora = dv.sample("cora")
    sign = partial(SIGN(2), peer_data(cora, np.zeros(len(cora.nodes))))
    job, seconds = "All of P·X on Cora", best_of(lambda: dv.Diffusion(cora).features(), repeats=10)
    yield Row(job, seconds, "dense K times X", best_of(lambda: dense_kernel_features(cora)), "40x faster")
    yield Row(job, seconds, "SIGN, in float32", best_of(sign, repeats=10), "none")


def predicting(_: argparse.Namespace) -> Iterator[Row]:
    """Both jobs start from empty caches, and work out the same inputs. Only a tied run has met the graph before."""
    with TemporaryDirectory() as folder:
        small, large = (dv.read_graph(*write_graph(Path(folder), "random", nodes)) for nodes in (3_000, LARGE))
    # A Diffusion has no known labels, so it gets as many columns in their place.
    labels = np.eye(len(large.nodes.classes))[large.nodes.class_codes]
    widened = dv.from_arrays(large.edges.ends, np.hstack([large.nodes.encoded.values, labels]))
    for name, group, trained_on, diffused, diffused_groups in [
        ("its columns alone", (), small, large, ()),
        ("degree and triangles", ROLES, small, large, ROLES),
        ("known labels", (KNOWN_LABELS,), large, widened, ()),
        ("community axes", (SPECTRAL,), large, large, (SPECTRAL,)),
    ]:
        run = dv.train(trained_on, structure=group, epochs=1)
        seconds = best_of(lambda run=run: run.predict(uncached(large)))
        theirs = best_of(lambda g=diffused, s=diffused_groups: dv.Diffusion(uncached(g), structure=s).features())
        yield Row(
            f"`run.predict` on {LARGE:,} nodes, with {name}", seconds, "diffusing the same", theirs, "within 1.5x"
        )


PARTS = {part.__name__: part for part in (peers, featureless, diffusing, predicting)}


def rows(arguments: Sequence[str]) -> Iterator[Row]:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="the folder of the .npz files and twitch-ptbr")
    parser.add_argument("--real-files", type=Path, help="the folder that holds lastfm-asia")
    parser.add_argument("--earlier", type=Path, help="a checkout of an earlier release, for the featureless graph")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    options = parser.parse_args(arguments)
    for name in options.only:
        yield from PARTS[name](options)


def measure() -> list[Row]:
    """The rows that need no downloaded data."""
    return list(rows([]))


if __name__ == "__main__":
    print_rows(rows(sys.argv[1:]))
