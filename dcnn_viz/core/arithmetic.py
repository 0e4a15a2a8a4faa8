"""The terms behind one cell of K or of P·X."""

import unicodedata
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from scipy import sparse

GLYPHS = {unicodedata.normalize("NFKC", glyph).replace("⁄", "/"): glyph for glyph in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"}


class Walk(NamedTuple):
    nodes: tuple[int, ...]
    steps: tuple[float, ...]  # the entry of P for each hop

    @property
    def weight(self) -> float:
        return float(np.prod(self.steps))


def heaviest_walks(P: sparse.csr_array, start: int, end: int, hops: int, count: int) -> list[Walk]:
    """The `count` largest terms of K[start, hops, end] = Σ over walks of the product of their steps.

    Keeping the `count` best walks to each node after each hop is exact, since a best walk's beginning is a best walk.
    """
    can_finish = [np.arange(P.shape[0]) == end]  # entry h: the nodes that reach `end` in exactly h hops
    for _ in range(hops - 1):
        can_finish.append(P @ can_finish[-1] > 0)
    nodes, weights = np.array([start]), np.ones(1)
    layers = []
    for left in reversed(range(hops)):
        onward = P[nodes].tocoo()
        useful = can_finish[left][onward.col]
        before, nodes, steps = onward.row[useful], onward.col[useful], onward.data[useful]
        weights = weights[before] * steps
        order = np.lexsort((-weights, nodes))
        kept = order[np.arange(len(order)) - np.searchsorted(nodes[order], nodes[order]) < count]
        nodes, weights = nodes[kept], weights[kept]
        layers.append((before[kept], nodes, steps[kept]))
    walks = []
    for last in np.flatnonzero(nodes == end):
        path, factors = [], []
        for before, reached, steps in reversed(layers):
            path.append(int(reached[last]))
            factors.append(float(steps[last]))
            last = before[last]
        walks.append(Walk((start, *reversed(path)), tuple(reversed(factors))))
    return walks


def largest_terms(kernel_row: np.ndarray, column: np.ndarray, count: int) -> tuple[np.ndarray, int]:
    """The nodes j with the largest terms of Σ_j K[j] · X[j], in node order, and the number of other nodes reached."""
    reached = np.flatnonzero(kernel_row)
    size = np.abs(kernel_row[reached] * column[reached])
    count += len(reached) == count + 1  # "from 1 more" would be longer than the term
    shown = reached[np.lexsort((-kernel_row[reached], -size))[:count]]
    return np.sort(shown), len(reached) - len(shown)


def as_decimal(value: float) -> str:
    if value and not 1e-3 <= abs(value) < 1e9:
        return f"{value:.3g}".replace("-", "−")
    return f"{value + 0.0:.4f}".rstrip("0").rstrip(".").replace("-", "−")


def as_factor(value: float) -> str:
    """As one side of a product."""
    text = as_fraction(value)
    return f"({text})" if "/" in text else text


def as_fraction(value: float) -> str:
    """A simple fraction where the value is one, since ⅓ shows where a number came from and 0.3333 does not."""
    fraction = Fraction(value).limit_denominator(999)
    is_simple = fraction.numerator == 1 or fraction.denominator < 100
    if fraction.denominator == 1 or not is_simple or abs(fraction - value) > 1e-12:
        return as_decimal(value)
    return GLYPHS.get(str(fraction), str(fraction))
