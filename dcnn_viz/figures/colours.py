"""Colours that colour-blind readers can tell apart, for light and dark pages."""

import colorsys
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

# Okabe and Ito's set, then colours from Paul Tol's muted set.
CLASS_COLOURS = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#d8c92a"),
    *("#7b68c8", "#999933", "#aa4499", "#44aa99", "#a0785a"),
)
FOR, AGAINST, NEUTRAL, FLOWING = "#2f7fc8", "#e0762a", "#8a94a3", "#f08a00"

SEQUENTIAL = {
    "light": ("#f1f4f8", "#cfe9dc", "#8ed0c4", "#48b0c4", "#2386bb", "#2356a4", "#1a2a75"),
    "dark": ("#212836", "#253e66", "#245f92", "#237f9e", "#62c9b8", "#a8e3a0", "#f4f2a6"),
}
DIVERGING = {
    "light": ("#a64508", "#e58a3c", "#f8cfa0", "#f1f4f8", "#b3d4ec", "#5a9fd4", "#17549c"),
    "dark": ("#ffc285", "#dd7f30", "#7a4a28", "#212836", "#27517f", "#3f92d8", "#a8d8ff"),
}


class Scale(NamedTuple):
    """Values from `low` to `high` as colours. Each stop is a share of that range, with a colour for each theme."""

    low: float
    high: float
    stops: list[float]
    light: tuple[str, ...]
    dark: tuple[str, ...]

    def colorscale(self, theme: str = "light") -> list[list[float | str]]:
        return [list(pair) for pair in zip(self.stops, getattr(self, theme), strict=True)]

    def levels(self, values: np.ndarray) -> np.ndarray:
        """Each value's place among 255 evenly spaced colours, from 1."""
        rungs = self.low + (self.high - self.low) * np.array(self.stops)
        return np.interp(values, rungs, np.linspace(1.5, 255.5, len(rungs))).astype(np.uint8)


def scale_for(values: np.ndarray, *, stretch: float = 1, signed: bool = False) -> Scale:
    """Diverging around 0 for signed values. A `stretch` above 1 spends more of the colours on small ones."""
    low, high = (float(values.min()), float(values.max())) if values.size else (0.0, 0.0)
    if signed or low < 0:
        reach = max(-low, high) or 1.0
        steps = np.linspace(-1, 1, len(DIVERGING["light"]))
        return Scale(-reach, reach, (0.5 + np.sign(steps) * abs(steps) ** stretch / 2).tolist(), **DIVERGING)
    stops = (np.linspace(0, 1, len(SEQUENTIAL["light"])) ** stretch).tolist()
    # Values far from 0, such as years, would all get one colour on a scale that starts there.
    return Scale(low if high / 2 < low < high else 0.0, high or 1.0, stops, **SEQUENTIAL)


def thin_scale(values: np.ndarray, *, signed: bool = False) -> Scale:
    """For values of which a few dwarf the rest, as the start does in K: the median one still gets a clear colour."""
    scale = scale_for(values, signed=signed)
    median = max(np.median(abs(values[values != 0])) / scale.high, 1e-9) if values.any() else 1
    if median > 0.3 or values.shape[-1] <= 12:
        return scale
    if signed:
        ladder = median ** np.array([1, 0.5, 0])
        return scale._replace(stops=(0.5 + np.concatenate([-ladder[::-1], [0], ladder]) / 2).tolist())
    return scale._replace(stops=[0.0, *(median ** (np.arange(5, -1, -1) / 3)).tolist()])


def class_colours(classes: Sequence[str]) -> dict[str, str]:
    return {name: _class_colour(place) for place, name in enumerate(classes)}


def _class_colour(place: int) -> str:
    if place < len(CLASS_COLOURS):
        return CLASS_COLOURS[place]
    red, green, blue = colorsys.hls_to_rgb(place * 0.382 % 1, (0.38, 0.52, 0.66)[place % 3], 0.55)
    return f"#{round(red * 255):02x}{round(green * 255):02x}{round(blue * 255):02x}"
