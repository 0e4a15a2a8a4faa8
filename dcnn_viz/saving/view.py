"""What the visitor is looking at, as opposed to the settings that change the numbers."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.settings import RULES

OPTIONS = {
    "tab": ("diffuse", "train", "explain", "compare", "edit"),
    "panel": ("kernel", "matrices", "features"),
    "matrix": ("A", "P", "P^h"),
    "colour": ("reach", "feature", "label"),
    "arrange": ("links", "network"),
}
CELL_KINDS = ("K", "PX", "pool", "matrix")


class Cell(NamedTuple):
    """A heatmap cell whose arithmetic is open: K[i, hop, j], PX[i, hop], a pooled value, or [i, j] of a matrix.

    `i` and `j` are ids, or the names of groups. The view says which matrix and which feature, so a cell follows them.
    """

    kind: str
    hop: int
    i: str
    j: str = ""

    @property
    def row_ids(self) -> tuple[str, ...]:
        """The nodes that must exist for this cell to. A matrix may be one of groups, and has its own example."""
        return {"K": (self.i, self.j), "matrix": ()}.get(self.kind, (self.i,))

    @classmethod
    def checked(cls, kind: Any, hop: Any, i: Any, j: Any = "") -> "Cell":
        if kind not in CELL_KINDS:
            raise GraphError(f"cell must be one of {', '.join(CELL_KINDS)}, not {str(kind)[:40]!r}.")
        if not RULES["hops"].allows(hop):
            raise GraphError(f"hop must be {RULES['hops'].describe()}, not {str(hop)[:40]!r}.")
        return cls(kind, int(hop), str(i), str(j))


@dataclass(frozen=True)
class View:
    tab: str = "diffuse"
    panel: str = "kernel"  # of the Diffuse tab
    matrix: str = "P"
    colour: str = "reach"
    arrange: str = "links"  # where a trained network can say otherwise
    node: str | None = None  # None leaves the choice to the page
    feature: str | None = None
    cell: Cell | None = None
    class_order: tuple[str, ...] = ()  # classes in the order that they got their colours, once an edit added one

    def __post_init__(self) -> None:
        for name, options in OPTIONS.items():
            if getattr(self, name) not in options:
                raise GraphError(f"{name} must be one of {', '.join(options)}, not {str(getattr(self, name))[:40]!r}.")
        object.__setattr__(self, "class_order", tuple(map(str, self.class_order)))
        for name in ("node", "feature"):
            if getattr(self, name) is not None:
                object.__setattr__(self, name, str(getattr(self, name)))
        if self.cell is not None:
            object.__setattr__(self, "cell", Cell.checked(*self.cell))
