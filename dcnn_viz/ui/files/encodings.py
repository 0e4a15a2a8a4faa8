"""The encodings that the page offers for a file."""

import re
from collections.abc import Iterator
from contextlib import suppress

from dcnn_viz.core.wording import quoted
from dcnn_viz.reading.sources import Source

NOT_TEXT = (".xlsx", ".xlsm", ".xls", ".ods", ".parquet", ".npz", ".npy")
ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp1252": "Western (Windows)",
    "mac_roman": "Western (Mac)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "shift_jis": "Japanese",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "euc_kr": "Korean",
}


def has_an_encoding(source: Source) -> bool:
    """Whether choosing one could make a difference."""
    return not source.data.isascii() and not source.name.lower().endswith(NOT_TEXT)


def encodings_that_fit(source: Source) -> Iterator[tuple[str, str]]:
    """Each with a caption that shows the first words as it reads them."""
    for encoding, title in ENCODINGS.items():
        with suppress(UnicodeError):
            if words := re.search(r"[^\0-\x7f].{0,11}", source.data.decode(encoding)):
                yield encoding, f"{title}: {quoted(words[0])}"
