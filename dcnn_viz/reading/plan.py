"""What guessing hands to building: every table with its ids, and every column with its role and its values."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import numpy as np
import pyarrow as pa

from dcnn_viz.core.features.columns import Features
from dcnn_viz.reading.choices import Choices
from dcnn_viz.reading.questions import Answer, Question
from dcnn_viz.reading.sources import Kind
from dcnn_viz.reading.tables.sheet import Sheet

Role: TypeAlias = Literal[
    "source", "target", "id", "graph", "weight", "class", "name", "split", "feature", "position", "direction", "unused"
]

# The choice that gives a column each role.
KEYWORDS: dict[Kind, dict[Role, str]] = {
    "edges": {
        "source": "source",
        "target": "target",
        "weight": "weight",
        "class": "edge_label",
        "split": "edge_split",
        "graph": "graph_id",
        "feature": "edge_features",
    },
    "nodes": {
        "id": "node_id",
        "class": "label",
        "name": "name",
        "split": "split",
        "graph": "graph_id",
        "feature": "features",
    },
    "graphs": {"class": "graph_label", "split": "graph_split"},
}


@dataclass(eq=False)
class TablePlan:
    kind: Kind
    sheet: Sheet
    ids: pa.Array  # of each row. Edges have two to a row, as a DictionaryArray.
    roles: dict[str, Role] = field(default_factory=dict)  # the other columns are features or spare
    is_stated: bool = False  # a format gave the ids, so no choice moves them
    switches: dict[str, bool] = field(default_factory=dict)  # the choices of yes or no that apply, as they were taken
    graph_ids: pa.Array | None = None  # in a collection, the graph of each row, if this table says
    positions: np.ndarray | None = None
    values: dict[str, pa.Array] = field(default_factory=dict)  # the columns that the graph keeps, as numbers or text
    packed: dict[str, Features] = field(default_factory=dict)  # the columns that hold many features each
    features: list[str] = field(default_factory=list)  # among `values` and `packed`

    @property
    def choices(self) -> Choices:
        return self.sheet.choices

    @property
    def free(self) -> Sheet:
        """The columns that have no role yet."""
        return self.sheet.without(*self.roles)

    @property
    def ends(self) -> np.ndarray:
        """Of edges: M × 2 positions among the distinct ids, with -1 for a gap."""
        return self.ids.indices.fill_null(-1).to_numpy().reshape(-1, 2)

    def assign(self, column: str, role: Role, values: pa.Array) -> None:
        self.roles[column], self.values[column] = role, values

    def kept_as(self, role: Role) -> list[str]:
        return [column for column, its_role in self.roles.items() if its_role == role and column in self.values]


@dataclass
class Findings:
    """What an import has to tell, and to ask."""

    notes: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    remedies: dict[str, str] = field(default_factory=dict)  # what follows a note in Python, where no control shows it

    def note_with_keyword(self, note: str, keyword: str, purpose: str) -> None:
        self.notes.append(note)
        self.remedies[note] = f" Pass {keyword} to {purpose}."

    def ask(self, sheet: Sheet, text: str, *answers: Answer, number: str | None = None) -> None:
        """The first answer is the reading in use."""
        self.questions.append(Question(text, answers, sheet.origin, number))


@dataclass(frozen=True, eq=False)
class Plan:
    title: str
    edges: TablePlan
    nodes: list[TablePlan]
    graphs: TablePlan | None
    directed: bool
    two_way: np.ndarray  # the rows that a directed graph also needs in reverse
    mirrored: bool
    findings: Findings

    @property
    def tables(self) -> list[TablePlan]:
        return [self.edges, *self.nodes, *([self.graphs] if self.graphs else [])]
