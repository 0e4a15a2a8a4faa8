"""A finished run, and all that can be asked of it."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from dcnn_viz.core.graph import Graph
from dcnn_viz.core.settings import Settings
from dcnn_viz.learning.results import stored
from dcnn_viz.learning.results.explanation import Explanation, explain
from dcnn_viz.learning.results.importance import Importance, importance_of
from dcnn_viz.learning.results.prediction import Applied, apply
from dcnn_viz.learning.results.trained import Trained


class Run(Trained):
    def __repr__(self) -> str:
        part = "train" if self.test_accuracy is None else "test"
        return "<Run on {!r}, hops={}: {} of {} {} examples right>".format(
            self.graph.title, self.settings.hops, *self.score(part), part
        )

    def explain(self, id: str, for_class: str | None = None, against: str | None = None) -> Explanation:
        """Split the score of a class, the predicted one by default, or its lead over `against`."""
        return explain(self, id, for_class, against)

    @cached_property
    def importance(self) -> Importance:
        """The features and hops that count most for each class, over all examples."""
        return importance_of(self)

    def predict(self, graph: Graph) -> pd.DataFrame:
        """By id, for new data: predicted, confidence, and p_CLASS for each class. `attrs["notes"]` has any remarks."""
        return self.apply(graph).predictions

    def apply(self, graph: Graph) -> Applied:
        """The predictions for new data, with their scores against any labels that it has."""
        return apply(self, graph)

    def to_arrays(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        """Plain data for a workspace file: a dict for JSON, and number arrays."""
        return stored.to_arrays(self)

    @classmethod
    def from_arrays(
        cls, graph: Graph, settings: Settings, meta: Mapping[str, Any], arrays: Mapping[str, np.ndarray]
    ) -> "Run":
        return cls(graph=graph, settings=settings, **stored.run_fields(graph, settings, meta, arrays))
