"""The workspace file: a zip of JSON and NumPy arrays. docs/saving.md gives the format."""

import io
import json
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from functools import partial
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.graph import Graph
from dcnn_viz.core.limits import MAX_BYTES
from dcnn_viz.core.settings import Settings
from dcnn_viz.core.wording import quoted
from dcnn_viz.learning.results.run import Run
from dcnn_viz.reading.files.archives import unzip
from dcnn_viz.reading.sources import Source
from dcnn_viz.saving.bundles import (
    FORMAT,
    TABLES,
    TRAINED,
    Bundle,
    as_trained,
    graph_from,
    outline_bundle,
    refusing_damage,
    table_bundle,
)
from dcnn_viz.saving.migrations import known_format, migrated
from dcnn_viz.saving.view import View

SUFFIX = ".dcnn"
MANIFEST = "workspace.json"
# A run and the graph that it trained on come on top of a graph that may itself be at the limit.
MAX_UNPACKED_BYTES = 6 * MAX_BYTES


class Part(NamedTuple):
    """One bundle of a workspace. It changes only when its `version` does, so it need not be packed twice."""

    version: object
    bundle: Callable[[], Bundle]


@dataclass(frozen=True, eq=False)
class Workspace:
    graph: Graph
    settings: Settings = field(default_factory=Settings)
    view: View = field(default_factory=View)
    run: Run | None = None

    def parts(self) -> dict[str, Part]:
        manifest = {"format": FORMAT, "settings": asdict(self.settings), "view": asdict(self.view)}
        parts = {"workspace": Part(manifest, lambda: Bundle(manifest, {})), **_graph_parts(self.graph)}
        if run := self.run:
            parts["run"] = Part(run, partial(_run_bundle, run))
            # After an edit, the run still belongs to the graph as it was. Only what differs is stored again.
            trained = _graph_parts(run.graph).items()
            parts |= {TRAINED + name: part for name, part in trained if part.version is not parts[name].version}
        return parts

    def to_bytes(self) -> bytes:
        return pack({name: part.bundle() for name, part in self.parts().items()})


def _graph_parts(graph: Graph) -> dict[str, Part]:
    tables = {
        name: Part(table, partial(table_bundle, table)) for name, table in zip(TABLES, graph.tables, strict=False)
    }
    return {"graph": Part(graph, partial(outline_bundle, graph)), **tables}


def _run_bundle(run: Run) -> Bundle:
    meta, arrays = run.to_arrays()
    return Bundle(meta | {"settings": asdict(run.settings)}, arrays)


def pack(bundles: Mapping[str, Bundle]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, (meta, arrays) in bundles.items():
            archive.writestr(f"{name}.json", json.dumps(meta))
            for key, array in arrays.items():
                with archive.open(f"{name}/{key}.npy", "w") as member:
                    np.save(member, array, allow_pickle=False)
    return buffer.getvalue()


def is_workspace(source: Source) -> bool:
    """By its content too, since mail and browsers rename files."""
    return source.name.lower().endswith(SUFFIX) or source.data[30:].startswith(MANIFEST.encode())


def read_workspace(*sources: Source) -> Workspace:
    """From one file, or from its parts packed one by one."""
    name = sources[0].name
    with refusing_damage(name, "Save the workspace again."):
        files: dict[str, bytes] = {}
        for source in sources:
            files |= unzip(source, MAX_UNPACKED_BYTES - sum(map(len, files.values())))
        version = known_format(json.loads(files[MANIFEST])["format"], name)
        bundles = {path[:-5]: Bundle(json.loads(data), {}) for path, data in files.items() if path.endswith(".json")}
        for path in [path for path in files if path.endswith(".npy")]:
            owner, key = path[:-4].split("/")
            bundles[owner].arrays[key] = np.load(io.BytesIO(files.pop(path)), allow_pickle=False)
        bundles = migrated(bundles, version)
        manifest, graph, run = bundles["workspace"].meta, graph_from(bundles), None
        if "run" in bundles:
            meta, arrays = bundles["run"]
            is_edited = any(key.startswith(TRAINED) for key in bundles)
            trained_graph = graph_from(as_trained(bundles)) if is_edited else graph
            run = Run.from_arrays(trained_graph, Settings(**meta["settings"]), meta, arrays)
        return Workspace(graph, Settings(**manifest["settings"]), View(**manifest["view"]), run)


def open_workspace(path: str | PathLike[str]) -> Workspace:
    """A file saved from the page: its `graph`, its `settings`, and its `run` or None."""
    try:
        source = Source(Path(path).name, Path(path).read_bytes())
    except (OSError, TypeError) as error:
        raise GraphError(f"Cannot open {quoted(path)}. Give the path of a saved {SUFFIX} file.") from error
    return read_workspace(source)
