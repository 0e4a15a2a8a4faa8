"""What the visitor is looking at, as opposed to the settings that change the numbers."""

from dataclasses import dataclass

from dcnn_viz.core.errors import GraphError

OPTIONS = {
    "tab": ("diffuse", "train", "explain", "compare", "edit"),
    "panel": ("kernel", "matrices", "features"),
    "matrix": ("A", "P", "P^h"),
    "colour": ("reach", "feature", "label"),
}


@dataclass(frozen=True)
class View:
    tab: str = "diffuse"
    panel: str = "kernel"  # of the Diffuse tab
    matrix: str = "P"
    colour: str = "reach"
    node: str | None = None  # None leaves the choice to the page
    feature: str | None = None
    class_order: tuple[str, ...] = ()  # classes in the order that they got their colours, once an edit added one

    def __post_init__(self) -> None:
        for name, options in OPTIONS.items():
            if getattr(self, name) not in options:
                raise GraphError(f"{name} must be one of {', '.join(options)}, not {str(getattr(self, name))[:40]!r}.")
        object.__setattr__(self, "class_order", tuple(map(str, self.class_order)))
        for name in ("node", "feature"):
            if getattr(self, name) is not None:
                object.__setattr__(self, name, str(getattr(self, name)))
