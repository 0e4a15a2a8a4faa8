"""The one table of settings. It drives the controls, the URL, the workspace file and `train`."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from difflib import get_close_matches
from numbers import Integral, Real
from typing import Any, NamedTuple

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.features.structure import STRUCTURAL
from dcnn_viz.core.operators import OPERATORS
from dcnn_viz.core.wording import quoted


class Rule(NamedTuple):
    """What one setting may be: a number between two bounds, a flag, one of some options, or several of them."""

    label: str
    kind: type
    help: str
    options: tuple[str, ...] = ()
    low: float = 0
    high: float = 0

    def allows(self, value: Any) -> bool:
        if self.kind is tuple:
            return isinstance(value, tuple | list) and all(each in self.options for each in value)
        if self.kind in (int, float):
            is_number = isinstance(value, Integral if self.kind is int else Real) and not isinstance(value, bool)
            return is_number and self.low <= value <= self.high
        return isinstance(value, self.kind) and (self.kind is bool or value in self.options)

    def describe(self) -> str:
        if self.options:
            return f"{'a list of any' if self.kind is tuple else 'one'} of {', '.join(self.options)}"
        if self.kind is bool:
            return "true or false"
        return f"a {'whole ' if self.kind is int else ''}number from {self.low:,} to {self.high:,}"


RULES = {
    "hops": Rule("Hops", int, "H, the number of steps that diffusion takes. Hop 0 always counts.", high=20),
    "normalization": Rule(
        "Normalization", str, "How the edge weights A become P, the matrix of one hop.", tuple(OPERATORS)
    ),
    "task": Rule("Classify", str, "What gets a label.", ("node", "edge", "graph")),
    "pooling": Rule("Pooling", str, "How a graph's nodes become one example. The paper averages.", ("mean", "sum")),
    "edge_features": Rule("Use edge features", bool, "Edges become nodes, so that their columns diffuse too."),
    "structure": Rule("Structural features", tuple, "Features worked out from the edges.", tuple(STRUCTURAL)),
    "direction": Rule(
        "Direction",
        str,
        "Whom a node of a directed graph hears: the nodes that it points to (along), those that point to it, or both.",
        ("along", "against", "both"),
    ),
    "recipe": Rule(
        "Recipe", str, "The loss and optimizer: tuned here, or as the paper gives them.", ("default", "paper")
    ),
    "seed": Rule("Seed", int, "Fixes the split and the first weights. The same seed gives the same run.", high=10**9),
    "learning_rate": Rule("Learning rate", float, "The size of each step of the optimizer.", low=0.00001, high=100),
    "epochs": Rule("Epochs", int, "The most passes over the training examples.", low=1, high=1000),
    "train_share": Rule(
        "Share of labels",
        float,
        "The share of the labels that trains. The rest is halved into validation and test.",
        low=0.01,
        high=0.9,
    ),
    "threshold": Rule(
        "Threshold", float, "With two classes, the second is predicted where its probability is above this.", high=1
    ),
}


@dataclass(frozen=True)
class Settings:
    """None leaves the choice to the data, to validation or to the recipe."""

    hops: int = 2
    normalization: str = "random-walk"
    task: str | None = None
    pooling: str = "mean"
    edge_features: bool = False
    structure: tuple[str, ...] | None = None
    direction: str | None = None
    recipe: str = "default"
    seed: int = 0
    learning_rate: float | None = None
    epochs: int | None = None
    train_share: float = 1 / 3
    threshold: float | None = None

    @classmethod
    def of(cls, **keywords: Any) -> "Settings":
        """From the keywords of a public call, where a mistyped one is bad input."""
        for name in keywords:
            if name not in RULES:
                near = get_close_matches(name, RULES, n=1)
                remedy = f"Did you mean {near[0]}?" if near else f"The settings are {', '.join(RULES)}."
                raise GraphError(f"There is no setting {quoted(name)}. {remedy}")
        return cls(**keywords)

    def __post_init__(self) -> None:
        for each in fields(self):
            value, rule = getattr(self, each.name), RULES[each.name]
            if value is None and each.default is None:
                continue
            if not rule.allows(value):
                raise GraphError(f"{each.name} must be {rule.describe()}, not {str(value)[:40]!r}.")
            if rule.kind is tuple:
                value = [option for option in rule.options if option in value]
            object.__setattr__(self, each.name, rule.kind(value))

    @property
    def is_tuned(self) -> bool:
        """Whether training goes beyond the paper: validation chooses, and the inputs are levelled and weighted."""
        return self.recipe != "paper"

    def changed(self, base: "Settings | None" = None) -> Mapping[str, Any]:
        """The settings that differ from `base`, or from the defaults."""
        before = vars(base or Settings())
        return {name: value for name, value in vars(self).items() if value != before[name]}
