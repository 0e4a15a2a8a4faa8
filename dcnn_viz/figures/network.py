"""One example's way through the network, as the numbers that browser/results/network.js draws.

    neighbourhood → P·X by hop → ⊙ Wc → tanh → Wd → probabilities

A wire is one hop of one feature. Those that count most are drawn, and one more wire carries all the rest.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy import special

from dcnn_viz.core.wording import counted
from dcnn_viz.drawing.rings import rings
from dcnn_viz.figures.names import short_names
from dcnn_viz.learning.findings.sentence import called
from dcnn_viz.learning.findings.topics import topics
from dcnn_viz.learning.model.numpy_network import Weights
from dcnn_viz.learning.results.explanation import Explanation
from dcnn_viz.learning.results.run import Run

HOPS_SHOWN, CLASSES_SHOWN = 4, 4
FEATURES_SHOWN = {1: 6, 2: 4, 3: 3, 4: 2}  # by the number of hops shown
NAME_LENGTH = 24
RING_SIZES = (10, 20, 20)  # the most nodes drawn at each distance from the example


def network_picture(
    run: Run, why: Explanation, epochs: Sequence[Weights], colours: Mapping[str, str]
) -> dict[str, Any]:
    """`epochs` are the weights to play through. The final ones choose what is drawn, so that nothing changes place."""
    hops = np.sort(_largest(np.abs(why.terms).sum(axis=1), HOPS_SHOWN))
    ranked = np.argsort(-why.by_feature.abs().to_numpy(), kind="stable")
    features = ranked[~topics(why.by_feature.index)[ranked].duplicated()][: FEATURES_SHOWN[len(hops)]]
    wires = np.repeat(hops, len(features)), np.tile(features, len(hops))
    asked = [name in (why.for_class, why.against) for name in run.classes]
    classes = _largest(why.probabilities + asked, CLASSES_SHOWN)
    names = [run.feature_names[feature] for feature in features]
    others = why.terms.size - len(wires[0])
    rows, places, links = rings(why.kernel, run.task.P, RING_SIZES)
    return {
        "places": places.round(3).tolist(),
        "links": links.tolist(),
        "hops": [_hop(run, why, int(hop), rows) for hop in hops],
        "features": names,
        "short_names": short_names(names, NAME_LENGTH),
        "raw": why.raw[wires].tolist(),
        "scaled": why.scaled[wires].tolist(),
        "rest": f"{counted(others, 'other cell')} and the bias" if others else "the bias",
        "classes": [
            {"name": called(run.classes[code]), "colour": colours[run.classes[code]], "asked": asked[code]}
            for code in classes
        ],
        "class_count": len(run.classes),
        "frames": [_frame(weights, why.scaled, wires, classes) for weights in epochs],
    }


def _largest(values: np.ndarray, count: int) -> np.ndarray:
    return np.argsort(-values, kind="stable")[:count]


def _frame(weights: Weights, scaled: np.ndarray, wires: tuple[np.ndarray, ...], classes: np.ndarray) -> dict[str, list]:
    Z = np.tanh(weights.Wc * scaled)
    scores = np.tensordot(Z.astype(np.float32), weights.Wd.astype(np.float32)) + weights.bias
    Wd = weights.Wd[wires][:, classes]
    shares = Z[wires][:, None] * Wd
    numbers = {
        "Wc": weights.Wc[wires],
        "weighted": weights.Wc[wires] * scaled[wires],
        "Z": Z[wires],
        "Wd": Wd,
        "shares": np.vstack([shares, scores[classes] - shares.sum(axis=0)]),
        "scores": scores[classes],
        "probabilities": special.softmax(scores)[classes],
    }
    return {name: values.astype(float).round(5).tolist() for name, values in numbers.items()}


def _hop(run: Run, why: Explanation, hop: int, rows: np.ndarray) -> dict[str, Any]:
    K = why.kernel[hop]
    return {
        "hop": hop,
        "reach": counted(np.count_nonzero(K), "node"),
        "K": K[rows].tolist(),
        "strongest": {"name": run.task.row_names[K.argmax()], "K": float(K.max())},
    }
