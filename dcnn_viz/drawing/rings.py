"""A neighbourhood laid out on rings, one for each distance from its centre."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

TURN = 2 * np.pi


class Rings(NamedTuple):
    rows: np.ndarray
    places: np.ndarray  # rows × 2, within the unit circle
    links: np.ndarray  # pairs of positions in `rows`


def rings(K: np.ndarray, P: sparse.csr_array, sizes: Sequence[int]) -> Rings:
    """Each ring holds the rows that K weighs most, up to its size, each linked to the one that leads to it.

    A kernel that starts from many rows, as that of a whole graph does, is a single ring.
    """
    start = np.flatnonzero(K[0])[: max(sizes)]
    if len(start) > 1:
        return Rings(start, _circle(_even(len(start))), np.column_stack(P[start][:, start].nonzero()))
    strength = K.sum(axis=0)
    rows, angles, links = [start], [np.zeros(1)], [np.empty((0, 2), int)]
    for distance, size in enumerate(sizes[: len(K) - 1], 1):
        steps = P[rows[-1]]
        new = np.unique(steps.indices)
        new = new[~K[:distance, new].any(axis=0)]
        if not len(new):
            break
        new = new[np.argsort(-strength[new], kind="stable")[:size]]
        parents = steps[:, new].argmax(axis=0)
        new, parents = new[np.argsort(parents, kind="stable")], np.sort(parents)
        placed = sum(map(len, rows))
        links.append(np.column_stack([placed - len(rows[-1]) + parents, placed + np.arange(len(new))]))
        angles.append(_even(len(new)) if distance == 1 else _near(angles[-1][parents], TURN / size))
        rows.append(new)
    places = [_circle(ring) * distance / max(len(rows) - 1, 1) for distance, ring in enumerate(angles)]
    return Rings(np.concatenate(rows), np.concatenate(places), np.concatenate(links))


def _circle(angles: np.ndarray) -> np.ndarray:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _even(count: int) -> np.ndarray:
    return TURN * (np.arange(count) + 0.5) / count


def _near(wanted: np.ndarray, gap: float) -> np.ndarray:
    """Rising angles near the wanted ones, at least `gap` apart all the way round."""
    gaps = gap * np.arange(len(wanted))
    slack = wanted - gaps
    slack = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    spare = TURN - gap * len(wanted)
    return gaps + slack.clip(slack.mean() - spare / 2, slack.mean() + spare / 2)
