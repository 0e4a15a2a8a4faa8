"""A piece of work at one moment: where its graph came from, and what has been made of it."""

import secrets
from dataclasses import dataclass, field
from typing import NamedTuple

from dcnn_viz.core.graph import Graph
from dcnn_viz.saving.workspace import Workspace
from dcnn_viz.ui.files.upload import Upload


def new_token() -> str:
    return secrets.token_hex(5)


@dataclass(frozen=True, eq=False)
class Origin:
    """Where a graph came from. Its edits share one origin."""

    graph: Graph
    sample: str | None = None
    upload: Upload | None = None
    token: str = field(default_factory=new_token)  # names the piece of work, in the URL and in the browser


class Snapshot(NamedTuple):
    origin: Origin
    workspace: Workspace

    @property
    def is_edited(self) -> bool:
        return self.workspace.graph is not self.origin.graph

    @property
    def title(self) -> str:
        return self.workspace.graph.title + " (edited)" * (self.is_edited and len(self.origin.graph.nodes) > 0)

    @property
    def sample(self) -> str | None:
        """The sample's name, until it is edited."""
        return None if self.is_edited else self.origin.sample

    @property
    def is_own_work(self) -> bool:
        """Whether a URL could not bring it back."""
        return self.sample is None or self.workspace.run is not None
