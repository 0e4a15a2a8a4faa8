"""Which column holds the weights of the edges."""

import numpy as np
import pyarrow as pa

from dcnn_viz.core.wording import counted, quoted
from dcnn_viz.reading.plan import Findings, TablePlan
from dcnn_viz.reading.questions import Answer, OpenQuestion
from dcnn_viz.reading.tables.columns import determines, filled_count, holds_numbers, is_counter, is_filled
from dcnn_viz.reading.tables.numbers import read_numbers
from dcnn_viz.reading.tables.sheet import Sheet
from dcnn_viz.reading.tables.vocabulary import (
    AMOUNTS,
    LENGTHS,
    TIMES,
    WEIGHTS,
    id_rank,
    is_known,
    is_unnamed,
    node_kind,
    plain,
    words,
)

_LARGEST = 1e100  # sums and squares of weights up to this stay finite
_DAYS = 25_569, 54_789  # Excel's numbers for the first days of 1970 and of 2050
_ENDINGS = WEIGHTS | {"count", "counts", "score", "strength", "frequency", "freq", "similarity", "amount"}
_ONE_END = {"source", "target", "src", "dst", "from", "to", "sender", "receiver", "node", "degree", "z", "p"}


def guess_weight(edges: TablePlan, sheet: Sheet, findings: Findings) -> str | None:
    """A column named weight, or else one named like an amount, or else an unnamed one that follows the ends."""
    names = [name for name in sheet.names if filled_count(sheet.columns[name])]
    for name in sorted(names, key=lambda each: each != "weight"):
        if plain(name) in WEIGHTS:
            return name
    numeric = [name for name in names if holds_numbers(sheet.columns[name])]
    amounts = [name for name in numeric if _names_an_amount(name, edges)]
    amounts.sort(key=lambda name: WEIGHTS.isdisjoint(words(name)))
    unnamed = [name for name in names[:2] if name in numeric and is_unnamed(name) and not _is_index(sheet, name)]
    doubtful = []
    for name in amounts + unnamed[:1]:
        values, unreadable = read_numbers(sheet, name)
        known = values[~np.isnan(values)]
        if (known < 0).any():
            findings.notes.append(f"{quoted(name)} has negative values, so it is not used as the weight.")
        elif unreadable.any() or len(known) < filled_count(sheet.columns[name]) or not (known < _LARGEST).all():
            findings.notes.append(f"{quoted(name)} is not all numbers, so it is not used as the weight.")
        elif not known.all():
            doubtful.append((name, f"as the weight it would remove {counted((known == 0).sum(), 'edge')}"))
        elif _describes_one_end(name, values, edges.ends):
            doubtful.append((name, "it seems to describe just one end"))
        elif name not in amounts and known.min() >= _DAYS[0] and known.max() < _DAYS[1]:
            doubtful.append((name, "its numbers may be dates as a spreadsheet counts them"))
        elif name in amounts or not looks_like_time(known):
            return name
    if doubtful:
        (name, reason), *_ = doubtful
        answers = Answer("No weights", {"weight": False}), Answer(f"Weigh by {quoted(name)}", {"weight": name})
        findings.ask(sheet, f"The edges are unweighted. {quoted(name)} could be their weight, but {reason}.", *answers)
    elif others := [name for name in numeric if not (is_unnamed(name) or is_known(name) or id_rank(name) is not None)]:
        findings.notes.append(
            f"The edges are unweighted. If {quoted(others[0])} measures their strength, choose it as the weight."
        )
    return None


def _names_an_amount(name: str, edges: TablePlan) -> bool:
    parts = words(name)
    ends = (words(node_kind(end)) for end, role in edges.roles.items() if role in ("source", "target"))
    if plain(name) in AMOUNTS:
        return True
    if len(parts) < 2 or id_rank(name) is not None or not (TIMES | LENGTHS | _ONE_END).union(*ends).isdisjoint(parts):
        return False
    return (
        parts[0] in ("n", "num", "number", "nb", *WEIGHTS)
        or parts[-1] in _ENDINGS
        or (parts[0] in ("total", "edge", "link") and parts[-1] in AMOUNTS)
    )


def _describes_one_end(name: str, values: np.ndarray, ends: np.ndarray) -> bool:
    """Whether all the rows of each source, or of each target, agree more often than chance would have them."""
    values = np.nan_to_num(values, nan=-1)
    for end in ends.T:
        if determines(end[:2000], values[:2000]) and determines(end, values):
            agreement = ((np.unique(values, return_counts=True)[1] / len(values)) ** 2).sum()
            chance = agreement ** (len(end) - len(np.unique(end)))
            if chance < (0.2 if len(words(name)) > 1 and not is_unnamed(name) else 0.002):
                return True
    return False


def _is_index(sheet: Sheet, name: str) -> bool:
    """Row numbers, or any unnamed column that comes before the ends."""
    column = sheet.columns[name]
    leading = ("column 1", "column 2", "Unnamed: 0", "X", "...1", "__index_level_0__", "#")
    return name in leading or (len(column) > 10 and is_counter(column))


def looks_like_time(values: np.ndarray) -> bool:
    """Years, dates such as 20240131, or Unix times."""
    if not len(values):
        return False
    low, high = values.min(), values.max()
    return bool((low >= 1800 and high <= 2100) or (low >= 18000101 and high <= 21001231) or np.median(values) >= 1e8)


def assign_weight(edges: TablePlan, name: str, findings: Findings) -> None:
    sheet = edges.sheet
    values, _ = read_numbers(sheet, name)
    is_edge = (edges.ends >= 0).all(axis=1)
    filled = is_filled(sheet.columns[name]) & is_edge
    if (wrong := filled & ~((values >= 0) & (values < _LARGEST))).any():
        row = int(wrong.argmax())
        fault = "negative" if values[row] < 0 else "not a number" if np.isnan(values[row]) else "infinite or too large"
        raise OpenQuestion(
            f"{sheet.place(row)}: the weight {quoted(sheet.text(name)[row])} in column {quoted(name)} is {fault}. "
            "Correct it, or go on without weights.",
            sheet.origin,
            Answer("Go on without weights", {"weight": False}),
        )
    findings.notes.append(f"The weight is {quoted(name)}.")
    if empty := (is_edge & ~filled).sum():
        findings.notes.append(f"Gave a weight of 1 to {counted(empty, 'edge')} without one.")
    if zeros := (values[filled] == 0).sum():
        findings.notes.append(f"Nothing diffuses along {counted(zeros, 'row')} of weight 0.")
    edges.assign(name, "weight", pa.array(np.where(filled, values, 1.0)))
