"""One file's bytes, and their text."""

import math
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeAlias

from charset_normalizer import from_bytes

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.wording import shortened

Progress: TypeAlias = Callable[[float], None]  # is told the share that is done

# What Excel saves. Left to guess among all encodings, the detector misreads short files.
USUAL_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def untold(share: float) -> None:
    """The progress of a parse that nobody watches."""


class NotText(GraphError):
    """No encoding that was tried fits a file, so the user may name another."""


class File(NamedTuple):
    name: str
    data: bytes
    encoding: str | None = None
    archive: str | None = None  # the name of the one that it came in


class Text(NamedTuple):
    name: str
    text: str
    notes: tuple[str, ...] = ()
    progress: Progress = untold


def decode(file: File) -> Text:
    encodings = [file.encoding] if file.encoding else USUAL_ENCODINGS
    # Any bytes are Windows-1252 of a sort, so it comes last, however odd a short text in UTF-8 may look.
    matches = from_bytes(file.data, cp_isolation=encodings, threshold=math.inf)
    match = min(matches, key=lambda each: each.encoding == "cp1252", default=None)
    if match is None:
        expected = file.encoding or "UTF-8, UTF-16 or Windows-1252"
        raise NotText(f"{file.name} is not text in {expected}. Save it as CSV in UTF-8, or name its encoding.")
    text = str(match)
    is_unsure = file.encoding is None and match.encoding == "cp1252" and not file.data.isascii()
    note = f"Read {file.name} as Windows-1252. If its letters look wrong, choose its encoding."
    return Text(file.name, tidy(text), (note,) if is_unsure else ())


def tidy(text: str) -> str:
    """Give line ends, spaces and accents one spelling, so that ids which look equal are equal."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    for unseen in "\0\u200b\u200e\u200f\u202a\u202c\ufeff":
        text = text.replace(unseen, "")
    return unicodedata.normalize("NFC", text.replace("\xa0", " ").removesuffix("\x1a"))


@contextmanager
def parsing(name: str, kind: str) -> Iterator[None]:
    """Wrap a call to a parser, which may raise anything at all on a damaged file."""
    try:
        yield
    except RecursionError:
        raise GraphError(f"{name} is nested too deeply to be a graph. Export it again.") from None
    except BaseException as error:
        is_panic = type(error).__name__ == "PanicException"  # of a Rust parser, and no Exception
        if isinstance(error, GraphError) or not (is_panic or isinstance(error, Exception)):
            raise
        reason = shortened(error, 120) or type(error).__name__
        raise GraphError(f"{name} is damaged, cut short or not {kind} ({reason}). Export it again.") from error
