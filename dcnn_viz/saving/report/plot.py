"""The graph as SVG paths, coloured by prediction."""

from typing import NamedTuple

import numpy as np

from dcnn_viz.core.wording import counted, shortened
from dcnn_viz.drawing.picture import Picture, picture_of
from dcnn_viz.figures.colours import NEUTRAL, class_colours
from dcnn_viz.learning.results.run import Run

WIDTH, HEIGHT, MARGIN = 1400, 1000, 50  # whole numbers on this grid are exact enough, and keep the file small
NAMES_UP_TO, MOST_LINES, MOST_MEMBERS = 60, 12_000, 12


class Panel(NamedTuple):
    """Each dot is a line of next to no length with round ends, so one path draws all of a colour."""

    caption: str
    lines: dict[str, str]  # by colour
    dots: dict[str, str]
    names: list[tuple[int, int, str]]
    dot_size: float
    line_opacity: float


class Plot(NamedTuple):
    panels: list[Panel]
    remark: str


def plot_of(run: Run) -> Plot:
    """The graph, or the first members of a collection."""
    graph, is_of_edges = run.graph, run.task.kind == "edge"
    if graph.members is None or graph.membership is None:
        picture = picture_of(graph, every_row=is_of_edges)
        return Plot([_panel(run, picture, "")], _what_is_drawn(picture))
    members, centres = (each[:MOST_MEMBERS] for each in np.unique(graph.membership, return_index=True))
    captions = graph.members.display_names[members]
    panels = [_panel(run, picture_of(graph, c, is_of_edges), name) for c, name in zip(centres, captions, strict=True)]
    is_whole = len(panels) == len(graph.members)
    return Plot(panels, "" if is_whole else f"These are the first {len(panels)} of {len(graph.members):,} graphs.")


def _what_is_drawn(picture: Picture) -> str:
    graph, line_count = picture.graph, min(len(picture.edge_rows), MOST_LINES)
    if len(picture.rows) < len(graph.nodes):
        return f"It shows the {counted(len(picture.rows), 'node')} nearest to the first, of {len(graph.nodes):,}."
    if line_count < len(picture.edges_inside):
        return f"It shows an even sample of {line_count:,} of the {len(picture.edges_inside):,} edges."
    return ""


def _panel(run: Run, picture: Picture, caption: str) -> Panel:
    task, node_count, is_member = run.task, len(picture.rows), run.graph.members is not None
    palette = np.array([*class_colours(run.classes).values(), NEUTRAL])
    examples = task.example_of_row[picture.items]
    colours = palette[np.where(examples < 0, -1, run.predicted[examples])]
    line_colours = colours[node_count:] if picture.every_row else np.full(len(picture.edge_rows), NEUTRAL)
    drawn = np.linspace(0, len(line_colours) - 1, min(len(line_colours), MOST_LINES)).astype(int)
    points = _on_the_grid(picture.positions)
    is_named = node_count <= NAMES_UP_TO and not is_member
    names = zip(points.tolist(), task.row_names[picture.rows], strict=True) if is_named else ()
    return Panel(
        caption,
        _paths("M{} {} {} {}", points[picture.ends[drawn]].reshape(-1, 4), line_colours[drawn]),
        _paths("M{} {}h.1", points, colours[:node_count]),
        [(x, y, shortened(name, 18)) for (x, y), name in names],
        dot_size=round(float(np.clip(400 / np.sqrt(node_count), 3, 80 if is_member else 34)), 1),
        line_opacity=0.9 if picture.every_row else round(float(np.clip(30 / np.sqrt(len(drawn) + 1), 0.2, 0.7)), 2),
    )


def _on_the_grid(positions: np.ndarray) -> np.ndarray:
    size, low, high = np.array([WIDTH, HEIGHT]), positions.min(axis=0), positions.max(axis=0)
    zoom = ((size - 2 * MARGIN) / np.maximum(high - low, 1e-9)).min()
    return np.rint(size / 2 + zoom * (positions - (low + high) / 2)).astype(int)


def _paths(command: str, numbers: np.ndarray, colours: np.ndarray) -> dict[str, str]:
    """The commonest colour is drawn first, so that it hides no rare one."""
    kinds, counts = np.unique(colours, return_counts=True)
    return {
        str(colour): "".join(command.format(*row) for row in numbers[colours == colour].tolist())
        for colour in kinds[np.argsort(-counts)]
    }
