"""A view as URL parameters, and a small graph packed into one. docs/saving.md gives the format."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from dcnn_viz.core.diffusion import Diffusion
from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.settings import RULES, Settings
from dcnn_viz.core.tasks import available_tasks
from dcnn_viz.core.wording import quoted
from dcnn_viz.reading.samples import SAMPLES, sample
from dcnn_viz.saving.bundles import FORMAT
from dcnn_viz.saving.link_graph import packed_graph, unpacked_graph
from dcnn_viz.saving.migrations import known_format
from dcnn_viz.saving.view import OPTIONS, Cell, View
from dcnn_viz.saving.workspace import Workspace

OPENING_SAMPLE = "worked-example"
CELL_KEYS = ("cell", "hop", "i", "j")  # for the fields of a Cell


class Opened(NamedTuple):
    workspace: Workspace
    sample: str | None
    problems: tuple[str, ...]


def sample_workspace(name: str) -> Workspace:
    graph, opening = sample(name), SAMPLES[name]
    settings = Settings(normalization=opening.normalization, task=opening.task)
    colour = "feature" if opening.feature else View.colour
    return Workspace(graph, settings, View(colour=colour, node=opening.node, feature=opening.feature))


def view_query(workspace: Workspace, sample_name: str | None) -> dict[str, str]:
    """What differs from the opening view. Names are left out unless they are those of an unedited sample."""
    query = {"sample": sample_name} if sample_name else {}
    base = sample_workspace(sample_name) if sample_name else Workspace(workspace.graph)
    query |= {name: _as_text(value) for name, value in workspace.settings.changed(base.settings).items()}
    query |= {name: value for name in OPTIONS if (value := getattr(workspace.view, name)) != getattr(base.view, name)}
    return query | _names(workspace) if sample_name else query


def share_query(workspace: Workspace, sample_name: str | None) -> dict[str, str] | None:
    """Everything that restores the view elsewhere, or None if the graph does not fit in a link."""
    query = {"v": str(FORMAT), **view_query(workspace, sample_name)}
    if sample_name:
        return query
    packed = packed_graph(workspace)
    return query | _names(workspace) | {"graph": packed} if packed else None


def open_query(query: Mapping[str, str]) -> Opened:
    """Whatever is wrong in a link is named and skipped, so the page still opens."""
    name = None if "graph" in query else query.get("sample", OPENING_SAMPLE)
    try:
        known_format(query.get("v", FORMAT), "This link")
        workspace = unpacked_graph(query["graph"]) if name is None else sample_workspace(name[:60])
    except GraphError as error:
        return Opened(sample_workspace(OPENING_SAMPLE), OPENING_SAMPLE, (str(error),))
    workspace, problems = with_query(workspace, query)
    return Opened(workspace, name, problems)


def with_query(workspace: Workspace, query: Mapping[str, str]) -> tuple[Workspace, tuple[str, ...]]:
    settings, view, problems = workspace.settings, workspace.view, []
    for name, text in query.items():
        try:
            if name == "task" and text not in (*available_tasks(workspace.graph), "auto"):
                raise GraphError(f"This graph has no {text[:40]!r} task.")
            if name in RULES:
                settings = replace(settings, **{name: _from_text(name, text)})
            elif name == "cell":
                hop = _from_text("hops", query.get("hop", "0"))
                view = replace(view, cell=Cell(text, hop, query.get("i", ""), query.get("j", "")))
            elif name in (*OPTIONS, "node", "feature"):
                view = replace(view, **{name: text.lower() if name == "tab" else text})  # type: ignore[arg-type]
        except GraphError as error:
            problems.append(str(error))
    for name, missing in _unknown(replace(workspace, settings=settings, view=view)).items():
        view = replace(view, **{name: getattr(workspace.view, name)})
        problems += [f"This graph has no {missing}."] * (name in query)
    skipped = tuple(f"Part of the link was skipped: {problem}" for problem in problems)
    return replace(workspace, settings=settings, view=view), skipped


def _unknown(workspace: Workspace) -> dict[str, str]:
    """The parts of the view that name what the graph lacks, each with what that is."""
    view, task = workspace.view, Diffusion.of(workspace.graph, workspace.settings).task
    rows = {"node": [] if view.node is None else [view.node], "cell": view.cell.row_ids if view.cell else []}
    unknown = {name: f"node {quoted(each)}" for name, ids in rows.items() for each in ids if each not in task.row_ids}
    if view.feature is not None and view.feature not in task.feature_names:
        unknown["feature"] = f"feature {quoted(view.feature)}"
    return unknown


def _names(workspace: Workspace) -> dict[str, str]:
    """An edit or another task can leave a name behind, and a link of ours must open without complaint."""
    view, unknown = workspace.view, _unknown(workspace)
    names = {name: getattr(view, name) for name in ("node", "feature") if name not in unknown}
    if view.cell and "cell" not in unknown:
        names |= zip(CELL_KEYS, map(str, view.cell), strict=True)
    return {name: text for name, text in names.items() if text}


def _as_text(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(value) or "none"
    return "auto" if value is None else str(value).lower()


def _from_text(name: str, text: str) -> Any:
    """Text that does not parse is passed on, for Settings to refuse in its own words."""
    kind = RULES[name].kind
    if text == "auto" and getattr(Settings, name) is None:
        return None
    if kind is tuple:
        return () if text == "none" else tuple(text.split(","))
    try:
        return {"true": True, "false": False}[text] if kind is bool else kind(text)
    except (KeyError, ValueError):
        return text
