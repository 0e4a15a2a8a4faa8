"""Names made to fit a figure."""

import html
import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import takewhile

BREAK = r"\s_/-"  # what stands between words


def literal(texts: Iterable[object], longest: int = 80) -> list[str]:
    """Plotly reads text as HTML, so names are escaped, and cut to fit."""
    return [html.escape(name, quote=False) for name in short_names(texts, longest)]


def short_names(texts: Iterable[object], longest: int) -> list[str]:
    """Long names that start alike lose the words that they share, and keep those that tell them apart."""
    names = list(map(str, texts))
    alike = defaultdict(set)
    for name in names:
        if len(name) > longest:
            alike[name[: longest // 2]].add(name)
    short: dict[str, str] = {}
    for group in alike.values():
        shared = _shared_words(min(group), max(group)) if len(group) > 1 else 0
        short |= {name: _cut_after(name, shared, longest) for name in group}
    return [short.get(name, name) for name in names]


def _shared_words(one: str, other: str) -> int:
    """The length of the words that both start with."""
    ends = (gap.end() for gap in re.finditer(f"[{BREAK}]", one))
    return max(takewhile(lambda end: other.startswith(one[:end]), ends), default=0)


def _cut_after(name: str, shared: int, longest: int) -> str:
    if shared <= longest // 2 or shared == len(name):
        return _cut(name, longest)
    rest = _cut(name[shared:], longest - longest // 4 - 1)
    return f"{_start(name[:shared], longest - len(rest) - 1)}…{rest}"


def _cut(text: str, longest: int) -> str:
    """Between words where there are any. A short end stays, since it often tells names apart."""
    if len(text) <= longest:
        return text
    last = re.search(f"(?<=[{BREAK}])[^{BREAK}]{{1,{longest // 3}}}$", text)
    end = last[0] if last else ""
    start = _start(text, longest - len(end) - 1)
    return f"{start}…{end}" if start else f"{text[: longest - 4]}…{text[-3:]}"


def _start(text: str, longest: int) -> str:
    """The whole words that fit."""
    words = re.match(f"(.*[^{BREAK}])[{BREAK}]", text[: longest + 1], re.DOTALL)
    return words[1] if words else ""
