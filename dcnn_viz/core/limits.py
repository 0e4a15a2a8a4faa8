"""The sizes past which input is refused, so that one visitor cannot spend a shared host's memory."""

from dcnn_viz.core.errors import GraphError

MEGABYTE = 2**20

MAX_BYTES = 100 * MEGABYTE  # of one file, and of what it unpacks to
MAX_NODES = 250_000
MAX_EDGES = 2_500_000
MAX_FEATURES = 10_000
MAX_CLASSES = 200
MAX_CELLS = 30_000_000  # rows × columns of one table


def check_limit(count: int, limit: int, what: str, where: str = "The graph") -> None:
    if count > limit:
        raise GraphError(f"{where} has {count:,} {what}, and the limit is {limit:,}. Use a smaller part of it.")
