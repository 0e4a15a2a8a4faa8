"""One heatmap cell opened into its arithmetic, and the terms to light up on the plot."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from dcnn_viz.core.arithmetic import Walk, as_decimal, as_factor, as_fraction, heaviest_walks, largest_terms
from dcnn_viz.core.operators import OPERATORS, Entry
from dcnn_viz.core.wording import counted
from dcnn_viz.saving.view import Cell
from dcnn_viz.ui.state.scene import Scene
from dcnn_viz.ui.tabs.diffuse.ahead import feature_ahead, kernel_ahead
from dcnn_viz.ui.widgets.text import Html, fill, join

TERMS = 5
WALKS = 4
TRACED_UP_TO = 2_000_000  # entries of P × hops; past this, tracing a walk to each term would hold up the page


class Worked(NamedTuple):
    equation: str
    details: Html
    tags: dict[int, str]
    steps: frozenset[tuple[int, int]] = frozenset()


def open_cell(scene: Scene) -> Cell | None:
    """The view's cell, if the panel that is open has it."""
    view, cell = scene.session.view, scene.session.view.cell
    if cell is None or view.tab != "diffuse" or (cell.kind == "matrix") != (view.panel == "matrices"):
        return None
    if None in map(scene.row_of, cell.row_ids) or (cell.kind == "pool" and scene.task.kind != "graph"):
        return None
    hops = scene.session.settings.hops
    return cell._replace(hop=hops if cell.kind == "matrix" else min(cell.hop, hops))


def shown_hop(scene: Scene) -> int:
    cell = open_cell(scene)
    return cell.hop if cell else scene.session.settings.hops


def worked_out(scene: Scene, cell: Cell, is_lit: bool = False) -> Worked:
    """The walks behind a cell of P·X are traced only if they are to be lit."""
    if cell.kind == "pool":
        return _pooled(scene, cell.hop)
    i = scene.task.row_ids.get_loc(cell.i)
    if cell.kind == "PX":
        return _diffused(scene, i, cell.hop, is_lit)
    j, which = scene.task.row_ids.get_loc(cell.j), scene.session.view.matrix
    if cell.kind == "K":
        return _kernel(scene, i, cell.hop, j)
    return _kernel(scene, i, scene.diffusion.hops, j) if which == "P^h" else _entry(scene, which, i, j)


def _signed(value: float) -> str:
    return f"({as_decimal(value)})" if value < 0 else as_decimal(value)


def _steps(walks: Iterable[Walk]) -> frozenset[tuple[int, int]]:
    return frozenset(step for walk in walks for step in pairwise(walk.nodes))


def _kernel_row(scene: Scene, row: int, hop: int) -> np.ndarray:
    if row == scene.row:
        return kernel_ahead(scene).values[hop]
    return scene.diffusion.kernel(scene.task.row_ids[row])[hop]


def _diffused(scene: Scene, row: int, hop: int, is_lit: bool) -> Worked:
    names, P, PX = scene.task.row_names, scene.diffusion.P, feature_ahead(scene).values
    f = scene.task.feature_names.index(scene.feature)
    K, X, total = _kernel_row(scene, row, hop), PX[0], PX[hop, row]
    shown, others = largest_terms(K, X, TERMS)
    tags = {int(j): f"{as_factor(K[j])}·{_signed(X[j])}" for j in shown}
    terms = list(tags.values())
    if others:
        rest = np.delete(K * X, shown).sum()
        terms.append(f"{_signed(rest)} from {others:,} more")
    equation = f"PX[{names[row]},{hop},{f}] = {' + '.join(terms)}{' = ' if terms else ''}{as_decimal(total)}"
    details = fill(
        "Each term is K[{},{},j] · X[j,{}]: the weight on a node j, times its {}. Here j = {}",
        *(names[row], hop, f, scene.feature, ", ".join(names[shown]) + (" and others." if others else ".")),
    )
    if not terms:
        details = fill("No walk of {} leaves {}, so there is nothing to add up.", counted(hop, "hop"), names[row])
    is_traced = is_lit and P.nnz * (hop - 1) <= TRACED_UP_TO
    walks = [walk for j in shown for walk in heaviest_walks(P, row, j, hop, 1)] if is_traced else []
    return Worked(equation, details, tags, _steps(walks))


def _kernel(scene: Scene, row: int, hop: int, other: int) -> Worked:
    names, total = scene.task.row_names, _kernel_row(scene, row, hop)[other]
    walks = heaviest_walks(scene.diffusion.P, row, other, hop, WALKS)
    head, tags = f"K[{names[row]},{hop},{names[other]}]", {other: as_fraction(total)}
    if hop == 0 or not walks:
        reason = "After 0 hops all the weight is still on the start."
        if hop:
            reason = f"No walk of exactly {counted(hop, 'hop')} leads from {names[row]} to {names[other]}."
        return Worked(f"{head} = {as_decimal(total)}", fill("{}", reason), tags)
    products = ["·".join(map(as_factor, walk.steps)) for walk in walks]
    terms = products if hop <= 3 else [as_decimal(walk.weight) for walk in walks]
    if (rest := total - sum(walk.weight for walk in walks)) > 1e-9 * total:
        terms = [*terms, f"{as_decimal(rest)} from lighter walks"]
    lines = [
        fill("<br>{} &ensp;<i>{}</i>", " → ".join(names[list(walk.nodes)]), product)
        for walk, product in zip(walks, products, strict=True)
    ]
    details = fill("Each walk adds the product of P along its steps. The heaviest:{}", join(lines))
    return Worked(f"{head} = {' + '.join(terms)} = {as_decimal(total)}", details, tags, _steps(walks))


def _entry(scene: Scene, kind: str, i: int, j: int) -> Worked:
    A, names, normalization = scene.task.adjacency, scene.task.row_names, scene.session.settings.normalization
    head, weight, value = f"{kind}[{names[i]},{names[j]}]", as_decimal(A[i, j]), scene.diffusion.P[i, j]
    marks = {i: "i", j: "i = j" if i == j else "j"}, frozenset({(i, j)})
    if kind == "A":
        reason = f"The weight of the edge from {names[i]} to {names[j]}." if A[i, j] else "No edge joins them this way."
        return Worked(f"{head} = {weight}", fill("{}", reason), *marks)
    quotient = OPERATORS[normalization].worked(Entry.of(A, i, j))
    row_sum = as_decimal(scene.diffusion.P[[i]].sum())
    details = fill("{}. Row {} of P sums to {}.", Html(OPERATORS[normalization].formula), names[i], row_sum)
    return Worked(f"{head} = {quotient} = {as_decimal(value)}", details, *marks)


def pooled_values(scene: Scene) -> np.ndarray:
    """P·X of the selected feature for the open graph of a collection, by hop."""
    return (scene.task.readout[[scene.task.example_of_row[scene.node_row]]] @ feature_ahead(scene).values.T)[0]


def _pooled(scene: Scene, hop: int) -> Worked:
    nodes = scene.scope[scene.scope < len(scene.session.graph.nodes)]
    values, pooling = feature_ahead(scene).values[hop, nodes], scene.session.settings.pooling
    shown, _ = largest_terms(np.ones(len(nodes)), values, TERMS)
    terms = [_signed(value) for value in values[shown]]
    if len(nodes) > len(shown):
        terms.append(f"{_signed(np.delete(values, shown).sum())} from {len(nodes) - len(shown):,} more")
    body = f"({' + '.join(terms)}) / {len(nodes)}" if pooling == "mean" else " + ".join(terms)
    details = fill("Pooling: the {} of P·X over the graph's nodes is what enters the network.", pooling)
    tags = {int(nodes[place]): as_decimal(values[place]) for place in shown}
    return Worked(f"{pooling} at hop {hop} = {body} = {as_decimal(pooled_values(scene)[hop])}", details, tags)
