"""The stored runs of earlier releases, in today's form."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from dcnn_viz.core.table import class_sort_key
from dcnn_viz.learning.model.scaling import LEVELS
from dcnn_viz.learning.results.scores import EVEN


def from_format_1(
    meta: Mapping[str, Any], arrays: Mapping[str, np.ndarray]
) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    """Such a run ranked no column, followed the edges and took the likeliest class, and it still does.

    It did not record where its split came from.
    """
    classes = sorted(meta["classes"], key=class_sort_key)  # ranges came in the order of the alphabet
    order = [meta["classes"].index(name) for name in classes]
    added = {
        "classes": classes,
        "direction": "along",
        "offered": [],
        "added": [],
        "direction_tried": False,
        "suggested_threshold": EVEN if len(meta["classes"]) == 2 else None,
        "split_origin": "saved",
        "dealt": 0,
        "reproducible": False,
    }
    kept = {key: array for key, array in arrays.items() if key not in ("size", "history_Wc")}
    kept |= {key: arrays[key][..., order] for key in ("Wd", "bias")}
    if "history_predicted" in arrays:
        kept["history_predicted"] = np.argsort(order).astype(np.uint8)[arrays["history_predicted"]]
    return {**meta, **added}, kept | {
        "ranked_columns": np.zeros(0, int),
        "ranking": np.zeros((2, 0, len(LEVELS))),
        "history": np.pad(arrays["history"], ((0, 0), (0, 1)), constant_values=np.nan),  # no validation measure
    }
