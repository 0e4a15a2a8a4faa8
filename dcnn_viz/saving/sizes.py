"""How much memory each file takes while it is built, for a host that has to ration it. All err on the high side."""

import io
import zipfile
from contextlib import suppress

from dcnn_viz.core.graph import Graph
from dcnn_viz.core.limits import MEGABYTE
from dcnn_viz.drawing.picture import Picture
from dcnn_viz.learning.results.activations import activation_bytes
from dcnn_viz.learning.results.run import Run
from dcnn_viz.learning.results.trained import Trained
from dcnn_viz.reading.sources import Source
from dcnn_viz.saving.graph_tables import BLOCK_CELLS, BLOCK_ROWS
from dcnn_viz.saving.tables import result_cells

CSV_CELL = 60  # a number in its table, in Arrow's, and as text twice over
REASON_CELLS = 5  # a row's reasons take as much as this many numbers


def csv_peak_bytes(rows: int, columns: int) -> int:
    return CSV_CELL * rows * columns


def predictions_bytes(run: Trained) -> int:
    return csv_peak_bytes(len(run.probabilities), len(run.classes) + 12 + REASON_CELLS) + activation_bytes(run)


def report_bytes(run: Run) -> int:
    """The importance, and then the choice and layout of what is drawn."""
    return activation_bytes(run) + 150 * len(run.graph.edges)


def workspace_bytes(graph: Graph, run: Run | None) -> int:
    """An id becomes a Python string on its way to JSON."""
    return sum(table.own_bytes for table in graph.tables) + 150 * len(graph.nodes) + (run.nbytes if run else 0)


def opening_bytes(saved: Source) -> int:
    """A workspace's arrays are there unpacked and loaded, and its JSON becomes Python's strings and lists."""
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(saved.data)) as archive:
        return sum(each.file_size * (12 if each.filename.endswith(".json") else 3) for each in archive.infolist())
    return 0


def tables_bytes(graph: Graph, run: Run | None) -> int:
    """For CSV tables or GraphML: one block of cells, the compressed file, and a look at the pairs of weighted edges."""
    block = max(min(len(table), BLOCK_ROWS) * (len(table.columns) + 2) for table in graph.tables)
    file = 5 * sum(table.own_bytes for table in graph.tables) // 4 + 16 * result_cells(run)
    return 50 * min(block, BLOCK_CELLS) + file + 40 * len(graph.edges) * bool(graph.edges.weight)


def web_page_bytes(picture: Picture) -> int:
    """Plotly's script is copied a few times, and each point is a Python number."""
    return 15 * MEGABYTE + 1000 * (len(picture.items) + len(picture.edge_rows))
