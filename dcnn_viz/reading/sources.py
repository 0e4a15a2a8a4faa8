"""A file as it was handed over, and its text."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from charset_normalizer import from_bytes

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.wording import shortened

# What Excel saves. Left to guess among all encodings, the detector misreads short files.
USUAL_ENCODINGS = ["utf_8", "utf_16", "cp1252"]

_CONTROL_CHARACTER = re.compile("[\x00-\x08\x0e-\x19]")


class Source(NamedTuple):
    name: str
    data: bytes


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(source: Source, encoding: str | None = None) -> Decoded:
    match = from_bytes(source.data, cp_isolation=[encoding] if encoding else USUAL_ENCODINGS, threshold=1.0).best()
    if match is None:
        expected = encoding or "UTF-8, UTF-16 or Windows-1252"
        raise GraphError(f"{source.name} is not text in {expected}. Save it as CSV in UTF-8, or name its encoding.")
    text = str(match).lstrip("\ufeff")
    start = text[:4000]
    if len(_CONTROL_CHARACTER.findall(start)) > max(1, len(start) // 50):
        raise GraphError(f"{source.name} is a binary file of a kind that cannot be read. Save the graph as CSV.")
    return Decoded(tidy(text), match.encoding)


def tidy(text: str) -> str:
    """Give line ends, spaces and accents one spelling, so that ids which look equal are equal."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\0", "").replace("\xa0", " ").removesuffix("\x1a")
    return unicodedata.normalize("NFC", text)


@contextmanager
def parsing(name: str, kind: str) -> Iterator[None]:
    """Wrap a call to a parser, which may raise anything at all on a damaged file."""
    try:
        yield
    except (GraphError, KeyboardInterrupt, SystemExit):
        raise
    except RecursionError:
        raise GraphError(f"{name} is nested too deeply to be a graph. Export it again.") from None
    except BaseException as error:  # a panic in a Rust parser is no Exception
        reason = shortened(error, 120) or type(error).__name__
        raise GraphError(f"{name} is damaged, cut short or not {kind} ({reason}). Export it again.") from error
