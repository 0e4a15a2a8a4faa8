"""The values of the class column: which mean no label, which are one class, and amounts cut into ranges."""

import re
from collections import Counter
from itertools import chain, pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.limits import MAX_CLASSES
from dcnn_viz.core.wording import counted, listed, quoted
from dcnn_viz.reading.guess.columns.class_candidates import has_few_values
from dcnn_viz.reading.plan import Findings
from dcnn_viz.reading.questions import Answer, OpenQuestion
from dcnn_viz.reading.tables.columns import (
    GAP_WORDS,
    as_text,
    distinct_count,
    distinct_values,
    holds_fractions,
    holds_numbers,
    is_among,
    is_list,
    is_number,
    loosely,
    text_array,
)
from dcnn_viz.reading.tables.numbers import read_numbers
from dcnn_viz.reading.tables.sheet import Sheet
from dcnn_viz.reading.tables.vocabulary import CLASSES, class_rank

_NO_LABEL = re.compile(
    r"(?i)[(\[<]?((un|not[ _])(known|labell?ed|classified|assigned|defined|specified|determined|set|available)|unk|"
    r"missing|tbd|blank|null|[kn]\. ?[ad]\.?|[-–—?.]+|no[ _](label|class|data)|"
    r"unbekannt|inconnue?|desconocid[oa])[)\]>]?"
)
_MAY_BE_NO_LABEL = ("none", "(none)", "nil", "not applicable", "-1", "-99", "-999")
_CUTS = Answer("Halves", {"ranges": 2}), Answer("Thirds", {"ranges": 3}), Answer("Quarters", {"ranges": 4})


def class_names(sheet: Sheet, name: str, keyword: str, findings: Findings) -> pa.Array:
    """The labels as text, with one spelling for each class. `keyword` is the choice that names the column."""
    choices, column = sheet.choices, sheet.columns[name]
    column = _only_classes(column, name, findings) if is_list(column) else as_text(column)
    is_chosen = getattr(choices, keyword) or not (choices.label or choices.edge_label or choices.graph_label)
    are_numbers = holds_numbers(column) and not is_list(sheet.columns[name])
    if choices.ranges and is_chosen and are_numbers:
        is_gap = is_among(column, text_array(choices.no_label or ()))
        return _in_ranges(np.where(is_gap, np.nan, read_numbers(sheet, name).values), choices.ranges, name)
    count = distinct_count(column)
    if count > MAX_CLASSES:
        raise OpenQuestion(
            f"Column {quoted(name)} of {sheet.name} has {count:,} different values, and the limit is {MAX_CLASSES} "
            f"classes. {'Cut it into ranges, or choose' if are_numbers else 'Choose'} another column as the class.",
            sheet.origin,
            *(_CUTS if are_numbers else ()),
            Answer("Go on without classes", {keyword: False}),
            number="ranges" if are_numbers else None,
        )
    is_varied = count > 2 and not has_few_values(column)
    is_unexpected = getattr(choices, keyword) and class_rank(name, CLASSES) is None
    are_amounts = holds_fractions(column) or ((is_varied or count > 10) if is_unexpected else is_varied and count > 10)
    if are_numbers and are_amounts and choices.ranges is None:
        text = f"{quoted(name)} holds amounts, and each of its {count:,} values is a class. Cut it into ranges?"
        findings.ask(sheet, text, Answer("A class for each value", {"ranges": False}), *_CUTS, number="ranges")
    column = _whole_numbers(one_spelling(column, name, findings))
    values = set(distinct_values(column).to_pylist())
    parts = {value: re.split(r"'? *[|;,\n] *'?", value.strip("[']")) for value in values}
    counts = Counter(chain.from_iterable(parts.values()))
    if mixes := [value for value in values if len(parts[value]) > 1 and min(map(counts.__getitem__, parts[value])) > 1]:
        findings.notes.append(f"Some rows have several classes, such as {quoted(min(mixes))}. Each mix is one class.")
    return pc.if_else(is_among(column, text_array(list(_gaps(sheet, name, values, findings)))), None, column)


def _only_classes(lists: pa.Array, name: str, findings: Findings) -> pa.Array:
    """Lists name a row's classes, or have a 1 for each. A row with several has no label."""
    items, rows = as_text(lists.flatten()), pc.list_parent_indices(lists).to_numpy()
    widths = pc.list_value_length(lists).drop_null().unique().to_pylist()
    if len(widths) == 1 and widths[0] > 1 and is_among(items, text_array(["0", "1", "0.0", "1.0"])).all():
        ones = np.flatnonzero(pc.starts_with(items, "1"))
        items, rows = as_text(pa.array(ones % widths[0])), rows[ones]
    counts = np.bincount(rows, minlength=len(lists))
    if several := (counts > 1).sum():
        findings.notes.append(f"{quoted(name)} gives several classes to {counted(several, 'row')}, which get no label.")
    return items.take(pa.array(counts.cumsum() - 1, mask=counts != 1))


def one_spelling(column: pa.Array, name: str, findings: Findings) -> pa.Array:
    """Among categories, a rare "Sales" or "sales." beside many "sales" is a slip."""
    counts = {each["values"]: each["counts"] for each in column.drop_null().value_counts().to_pylist()}
    values = sorted(counts, key=lambda each: (-counts[each], each.swapcase()))
    spelling = {}
    usual: dict[str, str] = {}
    for value, loose in zip(values, loosely(pc.utf8_lower(text_array(values))).to_pylist(), strict=True):
        common = usual.setdefault(loose, value)
        if value != common and len(value) > 2 and counts[value] <= max(1, counts[common] / 10):
            findings.notes.append(f"Read {quoted(value)} in {quoted(name)} as {quoted(common)}.")
            spelling[value] = common
    return _respelled(column, spelling)


def _whole_numbers(column: pa.Array) -> pa.Array:
    """Numbered classes become 1.0 and 2.0 once pandas has met a gap among them."""
    numbers = [value for value in distinct_values(column).to_pylist() if is_number(value)]
    if all(re.fullmatch(r"-?(0|[1-9]\d{,14})(\.0+)?|-?\d\.\d{18}e\+0\d", value) for value in numbers):
        return _respelled(column, {value: f"{float(value):.15g}" for value in numbers})
    return column


def _respelled(column: pa.Array, spelling: dict[str, str]) -> pa.Array:
    return pc.coalesce(
        text_array(list(spelling.values())).take(pc.index_in(column, text_array(list(spelling)))), column
    )


def _gaps(sheet: Sheet, name: str, values: set[str], findings: Findings) -> set[str]:
    """The values that mean no label."""
    wanted = sheet.choices.no_label
    are_codes = all(re.fullmatch("[A-Z]{2}", value) for value in values)  # then NA is North America or Namibia
    gaps = {value for value in values if value.lower() in GAP_WORDS and not are_codes and value != "Na"}
    words = {value for value in values - gaps if _NO_LABEL.fullmatch(value)}
    if wanted == () or {"known", "+"} & set(map(str.lower, values)):
        words = set()
    gaps |= words | values.intersection(wanted or ())
    note = f"Took {listed(sorted(gaps))} in {quoted(name)} as no label."
    if words and wanted is None:
        findings.note_with_keyword(note, "no_label=()", "keep such words as classes")
    elif gaps:
        findings.notes.append(note)
    doubtful = sorted(value for value in values - gaps if value.lower() in _MAY_BE_NO_LABEL)
    others = values - gaps - {*doubtful}
    if doubtful and wanted is None and len(others) > 1 and not any(value.startswith("-") for value in others):
        findings.ask(
            sheet,
            f"{listed(doubtful)} in {quoted(name)} is read as a class, but may mean no label.",
            Answer("It is a class", {"no_label": tuple(sorted(words))}),
            Answer("It means no label", {"no_label": tuple(doubtful)}),
        )
    return gaps


def _in_ranges(values: np.ndarray, ranges: int | tuple[float, ...], name: str) -> pa.Array:
    """Ranges of about equal numbers of rows, or cut at the given values. Each includes its lower bound."""
    known = values[np.isfinite(values)]
    low, high = known.min(initial=np.inf), known.max(initial=-np.inf)
    if isinstance(ranges, int) and low < high:
        cuts = np.quantile(known, np.linspace(0, 1, min(ranges, MAX_CLASSES) + 1)[1:-1], method="higher")
        ranges = np.maximum(cuts, known[known > low].min())  # the least value may fill a range by itself
    cuts = np.unique([cut for cut in np.atleast_1d(ranges) if low < cut <= high])[: MAX_CLASSES - 1]
    if not len(cuts):
        span = f"from {low:,.10g} to {high:,.10g}" if len(known) else "that are all missing"
        raise GraphError(f"{quoted(name)} has values {span}, so that cut gives only one class. Cut between them.")
    bounds = [f"{bound:.10g}" for bound in (low, *cuts, high)]
    names = [f"{start} to under {stop}" for start, stop in pairwise(bounds[:-1])]
    names.append(bounds[-1] if cuts[-1] == high else f"{bounds[-2]} to {bounds[-1]}")
    return text_array(names).take(pa.array(np.searchsorted(cuts, values, side="right"), mask=~np.isfinite(values)))
