"""Read the numbers in a column of text, as people and spreadsheets write them."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.wording import counted, quoted
from dcnn_viz.reading.questions import Answer, OpenQuestion
from dcnn_viz.reading.tables.columns import GAP_WORDS, UNITS, as_text, distinct_count, filled_count, is_text, matches
from dcnn_viz.reading.tables.sheet import Sheet

_NO_NUMBER = (*GAP_WORDS, "none", "unknown", "missing", "-", "–", ".")
_TRUTH = {"true": "1", "false": "0", "wahr": "1", "falsch": "0", "vrai": "1", "faux": "0"}
_THOUSANDS = {".": ",", ",": "."}  # by decimal mark


class Numbers(NamedTuple):
    values: np.ndarray  # NaN where a cell is empty or no number
    unreadable: np.ndarray  # the cells that are neither a number nor a way to write a gap


def _pattern(mark: str) -> str:
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[ '’{_THOUSANDS[mark]}][0-9]{{3}})+)"
    return rf"[-+]?(?:(?:{whole}(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:e[-+]?[0-9]+)?|inf|infinity)"


def read_numbers(sheet: Sheet, name: str) -> Numbers:
    column, decimal = sheet.columns[name], sheet.choices.decimal or sheet.decimal
    # Where commas mark decimals, semicolons or tabs divide the cells, and 1.200 may be more than 950.
    is_mixed = (
        decimal is None
        and sheet.separator in (";", "\t")
        and len(set(matches(as_text(column.drop_null()[:200]), r"\."))) > 1
    )
    if not is_text(column) or (decimal != "," and not is_mixed):
        with suppress(pa.ArrowInvalid, pa.ArrowNotImplementedError):
            values = column.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)
            return Numbers(values, np.zeros(len(values), dtype=bool))
    coded = as_text(column).fill_null("nan").dictionary_encode()  # each spelling is read once
    spellings = pc.utf8_lower(pc.utf8_normalize(coded.dictionary, "NFKC")).to_pandas()
    spellings = spellings.replace(_TRUTH).str.replace(UNITS, "", regex=True).str.replace("−", "-")
    fits = {mark: spellings.str.fullmatch(_pattern(mark)) for mark in _THOUSANDS}
    mark = max(fits, key=lambda each: (fits[each].sum(), each == (decimal or ".")))
    codes = coded.indices.to_numpy()
    either_way = (fits["."] & fits[","] & spellings.str.contains("[,.]" if is_mixed else ",")).to_numpy()
    if decimal is None and fits["."].sum() == fits[","].sum() and either_way.any():
        row = int(either_way[codes].argmax())
        sign, marks = ("comma", ",.") if "," in column[row].as_py() else ("point", ".,")
        raise OpenQuestion(
            f"{sheet.place(row)}: the {sign} in {quoted(column[row])} could mark decimals or thousands.",
            sheet.origin,
            Answer(f"{sign.title()}s mark decimals", {"decimal": marks[0]}),
            Answer(f"{sign.title()}s mark thousands", {"decimal": marks[1]}),
        )
    bare = spellings.where(fits[mark]).str.replace(f"[ '’{_THOUSANDS[mark]}]", "", regex=True).str.replace(",", ".")
    values = pa.array(bare, pa.string()).cast(pa.float64()).to_numpy(zero_copy_only=False)
    return Numbers(values[codes], (~fits[mark] & ~spellings.isin(_NO_NUMBER)).to_numpy()[codes])


def typed(sheet: Sheet, name: str, notes: list[str]) -> pa.Array:
    """A column as numbers if that is what it holds, and otherwise as text. What is not finite becomes a gap."""
    column = sheet.columns[name]
    if pa.types.is_integer(column.type) or pa.types.is_list(column.type) or not filled_count(column):
        return column
    if is_text(column):
        longest = pc.max(pc.binary_length(column)).as_py()
        if longest > 1 and pc.match_substring_regex(column, r"^0\d+$").true_count:
            return column  # codes such as 007
        with suppress(pa.ArrowInvalid):
            return column.cast(pa.int64())
    values, unreadable = read_numbers(sheet, name)
    strays, count = int(unreadable.sum()), int((~np.isnan(values)).sum())
    # A few strays among measurements are slips. Among numbers that repeat, as in bus lines 3, 3bis and 4, they are not.
    slips = strays <= max(1, count / 100) or distinct_count(column) > count / 2
    if is_text(column) and (count < max(1, 3 * strays) or not slips):
        return column
    if strays:
        example = quoted(column[int(unreadable.argmax())])
        notes.append(
            f"Left {counted(strays, 'cell')} of {quoted(name)} empty for holding no number, such as {example}."
        )
    return pa.array(values, mask=~np.isfinite(values))
