"""Keep exported text from running as a spreadsheet formula, and get it back unchanged on upload."""

import pandas as pd

_FORMULA_START = r"[=+\-@\t\r]"


def protect(text: pd.Series) -> pd.Series:
    """Prefix an apostrophe to what a spreadsheet would run, and to what `unprotect` would otherwise change."""
    return text.mask(text.str.match(f"'*{_FORMULA_START}", na=False), "'" + text)


def unprotect(text: pd.Series) -> pd.Series:
    return text.mask(text.str.match(f"'+{_FORMULA_START}", na=False), text.str.slice(1))
