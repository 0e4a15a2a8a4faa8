"""The memory that an import needs at its peak, estimated before any parsing. It errs on the high side."""

from dcnn_viz.core.limits import MEGABYTE
from dcnn_viz.reading.sources import Source

_AT_LEAST = 30 * MEGABYTE


def parsing_bytes(source: Source) -> int:
    return _AT_LEAST + 12 * len(source.data)
