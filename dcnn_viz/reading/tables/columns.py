"""Small facts about a column. Columns are Arrow arrays, which stay quick both when long and when there are many."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

NO_TEXT = pa.scalar(None, pa.string())

SPREADSHEET_ERRORS = (
    *("#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!", "#spill!", "#calc!", "#error!", "err:502"),
    *("#nv", "#bezug!", "#wert!", "#n/d", "#¡ref!", "#¡valor!", "#¿nombre?", "#nom?", "#valeur!", "#rif!", "#nome?"),
)
# How R, pandas, SQL and Excel write a gap.
GAP_WORDS = ("na", "n/a", "nan", "<na>", "null", "\\n", "?", *SPREADSHEET_ERRORS)

WHOLE = r"^(0|-?[1-9]\d{0,14})$"
NUMBER = r"^[-+]?(\d[\d.,]*|[.,]\d+)([eE][-+]?\d+)?$"
UNITS = r"^[$€£¥] ?| ?[%€]$"

_NUMBER = re.compile(NUMBER)
_MONTH = r"(jan|feb|m[aä]r|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DATE = (
    rf"(?i)^(\w+, )?(\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/]\d\d?[-/]\d\d(\d\d)?|\d\d?\.\d\d?\.\d{{4}}|\d\d\.\d\d\.\d\d|"
    rf"\d\d?\.?[- ]{_MONTH}[- ]\d\d(\d\d)?|{_MONTH} \d\d?,? \d{{4}})($|[ T,])"
)


def is_number(cell: str | None) -> bool:
    return cell is not None and _NUMBER.fullmatch(cell) is not None


def is_list(column: pa.Array) -> bool:
    return pa.types.is_list(column.type)


def is_text(column: pa.Array) -> bool:
    return column.type == pa.string()


def as_text(column: pa.Array) -> pa.Array:
    """Whole numbers are written without a point, and lists with spaces between their items."""
    if is_list(column):
        return pc.binary_join(column.cast(pa.list_(pa.string())), " ")
    if pa.types.is_floating(column.type):
        numbers = column.drop_null().to_numpy()
        if (np.abs(numbers) < 2**63).all() and (numbers == numbers.round()).all():
            column = column.cast(pa.int64(), safe=False)
    return column.cast(pa.string())


def first_cells(column: pa.Array, count: int = 200) -> list[str]:
    return as_text(column.drop_null()[:count]).to_pylist()


def holds_numbers(column: pa.Array) -> bool:
    """Whether a column is numbers, apart from gaps and strays, judged by its start."""
    if not is_text(column):
        return not is_list(column)
    cells = [re.sub(UNITS, "", cell) for cell in first_cells(column, 50) if cell.lower() not in GAP_WORDS]
    return sum(map(is_number, cells)) > 0.7 * len(cells)


def holds_fractions(column: pa.Array) -> bool:
    return holds_numbers(column) and any(re.fullmatch(r"-?\d*[.,]\d*[1-9]\d*", cell) for cell in first_cells(column))


def holds_dates(column: pa.Array) -> bool:
    cells = column.drop_null()[:20]
    return is_text(column) and matches(cells, _DATE).sum() > 0.7 * len(cells)


def filled_count(column: pa.Array) -> int:
    return len(column) - column.null_count


def distinct_values(column: pa.Array) -> pa.Array:
    return as_text(column).unique().drop_null()


def distinct_count(column: pa.Array) -> int:
    return len(distinct_values(column))


def is_unique(column: pa.Array, share: float = 1) -> bool:
    return distinct_count(column) >= max(1, share * filled_count(column))


def is_counter(column: pa.Array) -> bool:
    """Whether a column counts its rows, from 0 or 1."""
    cells = first_cells(column)
    return any(cells == [str(first + row) for row in range(len(cells))] for first in (0, 1))


def shared_count(values: pa.Array, among: pa.Array) -> int:
    return pc.is_in(values, among).true_count


def overlap(first: pa.Array, second: pa.Array) -> float:
    """The share of two columns' values that occur in both."""
    a, b = distinct_values(first), distinct_values(second)
    shared = shared_count(a, b)
    return shared / max(1, len(a) + len(b) - shared)


def codes_of(column: pa.Array) -> np.ndarray:
    """Equal numbers for equal cells, in order of first appearance, and -1 for a gap."""
    return column.dictionary_encode().indices.fill_null(-1).to_numpy()


def first_rows(codes: np.ndarray, count: int) -> np.ndarray:
    """Where each of `count` codes first occurs."""
    rows = np.full(count, len(codes))
    np.minimum.at(rows, codes, np.arange(len(codes)))
    return rows


def determines(first: np.ndarray, second: np.ndarray) -> bool:
    """Whether equal values in `first` always go with equal values in `second`."""
    values, codes = np.unique(first, return_inverse=True)
    return bool((second[first_rows(codes, len(values))][codes] == second).all())


def is_filled(column: pa.Array) -> np.ndarray:
    return column.is_valid().to_numpy(zero_copy_only=False)


def matches(column: pa.Array, pattern: str) -> np.ndarray:
    return pc.match_substring_regex(column, pattern).fill_null(False).to_numpy(zero_copy_only=False)


def replaced(column: pa.Array, pattern: str, new: str) -> pa.Array:
    """Looking is several times quicker than replacing, and mostly finds nothing."""
    return pc.replace_substring_regex(column, pattern, new) if matches(column, pattern).any() else column


def is_among(column: pa.Array, values: pa.Array) -> np.ndarray:
    return pc.is_in(column, values, skip_nulls=True).to_numpy(zero_copy_only=False)


def trimmed(cells: pa.Array) -> pa.Array:
    """Without space around them. What is then empty is a gap."""
    cells = pc.utf8_trim_whitespace(cells)
    is_empty = pc.equal(cells, "")
    return pc.if_else(is_empty, NO_TEXT, cells) if is_empty.true_count else cells


def on_one_line(names: pa.Array) -> pa.Array:
    """A long name may be wrapped in its cell."""
    return replaced(names, r"\s*\n\s*", " ")


def loosely(cells: pa.Array) -> pa.Array:
    """Without what typing adds unseen: full-width letters, more space between words, and a full stop at the end."""
    is_ascii = not pc.string_is_ascii(cells).false_count
    cells = replaced(cells, r"\s{2,}|\n", " ")
    return pc.utf8_rtrim(cells if is_ascii else pc.utf8_normalize(cells, "NFKC"), ".")


def text_array(values: object) -> pa.Array:
    return pa.array(values, pa.string())


def numbered(first: int, count: int) -> pa.Array:
    return as_text(pa.array(np.arange(first, first + count)))


def prefixed(prefix: str | pa.Array, ids: pa.Array, between: str = " ") -> pa.Array:
    """Keep apart nodes that are numbered separately."""
    return pc.binary_join_element_wise(prefix, ids, between)


def row_by_row(columns: Sequence[pa.Array]) -> pa.Array:
    """The cells of some columns in reading order."""
    order = np.arange(len(columns) * len(columns[0]), dtype=np.int32).reshape(len(columns), -1).T.ravel()
    return pa.concat_arrays(columns).take(order)


def items_in(cells: pa.Array, between: str) -> pa.Array:
    """Each cell as a list, without the brackets and quotation marks that it may be printed with."""
    bare = replaced(trimmed(cells), r"(?s)^(?:c?\(|[\[{])(.*)[\])}]$", r"\1")
    gap = rf"\s*(?:(?:{between})\s*)+"
    lists = pc.split_pattern_regex(trimmed(replaced(bare, f"^{gap}|{gap}$", "")), gap)
    return pa.ListArray.from_arrays(lists.offsets, replaced(lists.values, """^['"](.+)['"]$""", r"\1"))


def as_lists(columns: Sequence[pa.Array]) -> pa.Array:
    """For each row, a list of its cells."""
    return pa.FixedSizeListArray.from_arrays(row_by_row(columns), len(columns)).cast(pa.list_(columns[0].type))
