"""Keep exported text from running as a spreadsheet formula, and get it back unchanged on upload."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

_FORMULA_START = r"[=+\-@\t\r]"


def protect(text: pd.Series) -> pd.Series:
    """Prefix an apostrophe to what a spreadsheet would run, and to what `unprotect` would otherwise change."""
    return text.mask(text.str.match(f"'*{_FORMULA_START}", na=False), "'" + text)


def unprotect(text: pa.Array) -> pa.Array:
    if not pc.any(pc.starts_with(text, "'")).as_py():
        return text
    return pc.replace_substring_regex(text, f"(?s)^'('*{_FORMULA_START}.*)", r"\1")
