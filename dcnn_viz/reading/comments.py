"""Tell comment lines from rows whose first id happens to begin with # or %."""

import re
from typing import NamedTuple

# The rule under a Markdown or SQL header is no more data than a comment is.
_RULE = r"[ |:+]*---[-|:+ ]*"
_ANY_COMMENT = re.compile(rf"^ *+(?:[#%].*|// .*|{_RULE})$", re.MULTILINE)
_SURE_COMMENT = re.compile(rf"^ *+(?:[#%]+[ \t].*|[#%][^,;|\t\n ]*|// .*|{_RULE})$", re.MULTILINE)
_SURE_COMMENT_IN_CSV = re.compile(rf"{_SURE_COMMENT.pattern}|^[#%][^,;|\t\n]*$", re.MULTILINE)


class Comments(NamedTuple):
    leading: list[str]  # those above the first row, without their marks; one may be the header
    total: int


def strip_comments(text: str) -> tuple[str, Comments]:
    """Blank the comment lines, which keeps the numbers of the others."""
    if not any(mark in text for mark in "#%") and "--" not in text[:2000] and "// " not in text[:2000]:
        return text, Comments([], 0)
    lines = [line for line in text[: 2**18].split("\n") if line.strip()]
    top = next((number for number, line in enumerate(lines) if not _ANY_COMMENT.match(line)), len(lines))
    rows = [line for line in lines[top:] if not _ANY_COMMENT.match(line)]
    marks_ids = top == len(lines) or re.search(r"[\n,;\t ][#%]\w", "\n".join(lines[top:]))
    if not marks_ids or (rows and all(re.fullmatch(r"[-\d.,;\s]+", row) for row in rows[:100])):
        pattern = _ANY_COMMENT
    else:
        pattern = _SURE_COMMENT_IN_CSV if rows and re.search("[,;\t]", rows[0]) else _SURE_COMMENT
    text, count = pattern.subn("", text)
    return text, Comments([line.lstrip(" #%/") for line in lines[:top] if pattern.match(line)], count)
