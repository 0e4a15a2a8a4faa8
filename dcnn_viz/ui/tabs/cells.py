"""One heatmap cell opened into its arithmetic, and the terms to light up on the plot."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from dcnn_viz.core.arithmetic import Walk, as_decimal, as_factor, as_fraction, heaviest_walks, largest_terms
from dcnn_viz.reading.wording import counted
from dcnn_viz.ui.formulas import NORMALIZATIONS
from dcnn_viz.ui.session import Cell
from dcnn_viz.ui.subject import Subject
from dcnn_viz.ui.text import Html, fill, join

TERMS = 5
WALKS = 4
TRACED_UP_TO = 2_000_000  # entries of P × hops; past this, tracing a walk to each term would hold up the page


class Worked(NamedTuple):
    equation: str
    details: Html
    tags: dict[int, str]
    steps: frozenset[tuple[int, int]] = frozenset()


def worked_out(subject: Subject, cell: Cell) -> Worked:
    if cell.kind == "pool":
        return _pooled(subject, cell.hop)
    row, other = subject.row_of(cell.node), subject.row_of(cell.other)
    assert row is not None
    if cell.kind == "PX":
        return _diffused(subject, row, cell.hop)
    assert other is not None
    return _kernel(subject, row, cell.hop, other) if cell.kind == "K" else _entry(subject, cell.kind, row, other)


def _signed(value: float) -> str:
    return f"({as_decimal(value)})" if value < 0 else as_decimal(value)


def _steps(walks: Iterable[Walk]) -> frozenset[tuple[int, int]]:
    return frozenset(step for walk in walks for step in pairwise(walk.nodes))


def _kernel_row(subject: Subject, row: int, hop: int) -> np.ndarray:
    if row == subject.row:
        return subject.K[hop]
    return subject.diffusion.kernel(subject.task.row_ids[row])[hop]


def _diffused(subject: Subject, row: int, hop: int) -> Worked:
    names, P = subject.task.row_names, subject.diffusion.P
    f = subject.task.feature_names.index(subject.feature)
    K, X, total = _kernel_row(subject, row, hop), subject.PX[0], subject.PX[hop, row]
    shown, others = largest_terms(K, X, TERMS)
    tags = {int(j): f"{as_factor(K[j])}·{_signed(X[j])}" for j in shown}
    terms = list(tags.values())
    if others:
        rest = np.delete(K * X, shown).sum()
        terms.append(f"{_signed(rest)} from {others:,} more")
    equation = f"PX[{names[row]},{hop},{f}] = {' + '.join(terms)}{' = ' if terms else ''}{as_decimal(total)}"
    details = fill(
        "Each term is K[{},{},j] · X[j,{}]: the weight on a node j, times its {}. Here j = {}",
        *(names[row], hop, f, subject.feature, ", ".join(names[shown]) + (" and others." if others else ".")),
    )
    if not terms:
        details = fill("No walk of {} leaves {}, so there is nothing to add up.", counted(hop, "hop"), names[row])
    is_traced = subject.session.cell is not None and P.nnz * (hop - 1) <= TRACED_UP_TO
    walks = [walk for j in shown for walk in heaviest_walks(P, row, j, hop, 1)] if is_traced else []
    return Worked(equation, details, tags, _steps(walks))


def _kernel(subject: Subject, row: int, hop: int, other: int) -> Worked:
    names, total = subject.task.row_names, _kernel_row(subject, row, hop)[other]
    walks = heaviest_walks(subject.diffusion.P, row, other, hop, WALKS)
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


def _entry(subject: Subject, kind: str, i: int, j: int) -> Worked:
    A, names, normalization = subject.task.adjacency, subject.task.row_names, subject.session.settings.normalization
    head, weight, value = f"{kind}[{names[i]},{names[j]}]", as_decimal(A[i, j]), subject.diffusion.P[i, j]
    marks = {i: "i", j: "i = j" if i == j else "j"}, frozenset({(i, j)})
    if kind == "A":
        reason = f"The weight of the edge from {names[i]} to {names[j]}." if A[i, j] else "No edge joins them this way."
        return Worked(f"{head} = {weight}", fill("{}", reason), *marks)
    out_of_i, out_of_j, into_j = A[[i]].sum(), A[[j]].sum(), A[:, [j]].sum()
    if normalization == "random-walk" and not out_of_i:
        return Worked(f"{head} = {as_decimal(value)}", Html("A node with no way out keeps its walker."), *marks)
    quotient = {
        "random-walk": f"{weight} / {as_decimal(out_of_i)}",
        "degree-plus-one": f"{weight} / ({as_decimal(into_j)} + 1)",
        "symmetric": f"{as_decimal(A[i, j] + (i == j))} / √({as_decimal(out_of_i + 1)}·{as_decimal(out_of_j + 1)})",
    }[normalization]
    row_sum = as_decimal(subject.diffusion.P[[i]].sum())
    details = fill("{}. Row {} of P sums to {}.", NORMALIZATIONS[normalization].formula, names[i], row_sum)
    return Worked(f"{head} = {quotient} = {as_decimal(value)}", details, *marks)


def pooled_values(subject: Subject) -> np.ndarray:
    """P·X of the selected feature for the open graph of a collection, by hop."""
    return (subject.task.readout[[subject.task.example_of_row[subject.node_row]]] @ subject.PX.T)[0]


def _pooled(subject: Subject, hop: int) -> Worked:
    nodes = subject.scope[subject.scope < len(subject.session.graph.nodes)]
    values, pooling = subject.PX[hop, nodes], subject.session.settings.pooling
    shown, _ = largest_terms(np.ones(len(nodes)), values, TERMS)
    terms = [_signed(value) for value in values[shown]]
    if len(nodes) > len(shown):
        terms.append(f"{_signed(np.delete(values, shown).sum())} from {len(nodes) - len(shown):,} more")
    body = f"({' + '.join(terms)}) / {len(nodes)}" if pooling == "mean" else " + ".join(terms)
    details = fill("Pooling: the {} of P·X over the graph's nodes is what enters the network.", pooling)
    tags = {int(nodes[place]): as_decimal(values[place]) for place in shown}
    return Worked(f"{pooling} at hop {hop} = {body} = {as_decimal(pooled_values(subject)[hop])}", details, tags)
