"""What Share and Export need from the rest of the page."""

from dataclasses import dataclass

from dcnn_viz.figures.paints import Paint


@dataclass
class Exporting:
    is_open: bool = False  # an open menu follows every change, so the whole page reruns
    paint: Paint | None = None  # of the plot on view
    picture_requests: int = 0  # the browser saves the plot whenever this grows
