"""Walk through JSON one entry at a time. As Python objects, all of it would take twenty times the file's size."""

import json
import re
from collections.abc import Iterator
from typing import Any

from dcnn_viz.reading.files.file import Text

_SPACE = re.compile(r"\s*")
_REPORT_EVERY = 2**20  # characters


class JsonStream:
    """Numbers stay text, as in a CSV file, so that a long id loses no digit."""

    def __init__(self, file: Text) -> None:
        self._file, self._text, self._reported = file, file.text, 0
        self._decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str)
        self.at = 0

    def peek(self) -> str:
        """The next character that is no space, or nothing at the end."""
        self.at = _SPACE.match(self._text, self.at).end()  # type: ignore[union-attr]
        return self._text[self.at : self.at + 1]

    def value(self) -> Any:
        if self.at > self._reported + _REPORT_EVERY:
            self._reported = self.at
            self._file.progress(self.at / len(self._text))
        self.peek()
        value, self.at = self._decoder.raw_decode(self._text, self.at)
        return value

    def entries(self) -> Iterator[str | None]:
        """Step into a list or an object, and stop before each value with its key. The caller reads the value."""
        close = "]" if self._expect("[{") == "[" else "}"
        more = self.peek() != close or not self._expect(close)
        while more:
            key = None
            if close == "}":
                key = str(self.value())
                self._expect(":")
            yield key
            more = self._expect("," + close) == ","

    def _expect(self, marks: str) -> str:
        mark = self.peek()
        if not mark or mark not in marks:
            raise json.JSONDecodeError(f"Expecting {' or '.join(marks)}", self._text, self.at)
        self.at += 1
        return mark
