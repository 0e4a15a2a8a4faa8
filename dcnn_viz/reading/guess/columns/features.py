"""Give a table's remaining columns their types, and decide which of them are features."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from dcnn_viz.core.features.columns import Features
from dcnn_viz.core.limits import MAX_CLASSES, MAX_FEATURES, check_limit
from dcnn_viz.core.wording import counted, listed, quoted
from dcnn_viz.reading.guess.columns.class_names import one_spelling
from dcnn_viz.reading.guess.columns.objections import Objection, objections_to
from dcnn_viz.reading.plan import KEYWORDS, Findings, TablePlan
from dcnn_viz.reading.questions import yes_or_no
from dcnn_viz.reading.tables.columns import as_text, distinct_count, is_list, is_text
from dcnn_viz.reading.tables.numbers import typed
from dcnn_viz.reading.tables.packed import are_whole, as_sets, as_vectors, common_length, items_of, number_lists
from dcnn_viz.reading.tables.sheet import find_column
from dcnn_viz.reading.tables.vocabulary import CLASSES, class_rank, is_style, plain


def assign_features(tables: Sequence[TablePlan], findings: Findings) -> None:
    """For tables of one kind: the features that were asked for, or else every column to which nothing objects."""
    kind = tables[0].kind
    keyword, where = KEYWORDS[kind].get("feature"), f"The {kind.removesuffix('s')} table"
    for table in tables:
        _read_values(table, findings)
    if keyword is None:
        return
    offered = dict.fromkeys(name for table in tables for name in _offered(table))
    left_out: dict[str, list[str]] = defaultdict(list)
    for table in tables:
        if (wanted := getattr(table.choices, keyword)) is None:
            table.features = _unopposed(table, objections_to(table, tables), left_out)
        else:
            _take(table, [name if name in offered else find_column(keyword, name, offered, where) for name in wanted])
    _settle_features(tables, keyword, left_out, findings)
    for reason, names in left_out.items():
        findings.notes.append(f"Left out of the {kind.removesuffix('s')} features: {listed(names)} ({reason}).")


def _settle_features(
    tables: Sequence[TablePlan], keyword: str, left_out: dict[str, list[str]], findings: Findings
) -> None:
    """Mend slips in the chosen columns, and check what they come to together."""
    columns, count = {}, 0
    for table in tables:
        for name in table.features:
            if name in table.packed:
                count += len(table.packed[name].names)
                continue
            if is_text(table.values[name]):
                table.values[name] = one_spelling(table.values[name], name, findings)
            columns[name] = table.values[name]
    # A constant among real features is harmless, but constants alone would displace the structural features.
    is_guessed = all(getattr(table.choices, keyword) is None for table in tables)
    if is_guessed and not count and columns and all(distinct_count(column) == 1 for column in columns.values()):
        left_out["the same on every row"] += columns
        for table in tables:
            table.features = []
        return
    count += sum(distinct_count(column) if is_text(column) else 1 for column in columns.values())
    check_limit(count, MAX_FEATURES, "features, counting one for each value of a text column", tables[0].sheet.name)
    for are_text, filling in ((False, "the column's median"), (True, "no category")):
        if gaps := [name for name, column in columns.items() if column.null_count and is_text(column) == are_text]:
            findings.notes.append(f"Gaps in {listed(gaps)} count as {filling}.")


def _read_values(table: TablePlan, findings: Findings) -> None:
    sheet, wanted = table.sheet, table.choices.features or ()
    done = [
        name for name, role in table.roles.items() if name in table.values or not (role == "feature" or name in wanted)
    ]
    for name in sheet.without(*table.packed, *done).names:
        column = typed(sheet, name, findings.notes)
        if not is_style(name) and (lists := number_lists(column)) is not None:
            packed = (as_sets if _are_sets(table, name, lists, findings) else as_vectors)(name, lists, sheet.name)
            findings.notes.append(
                f"Read the numbers packed in {quoted(name)} as {counted(len(packed.names), 'feature')}."
            )
            table.packed[name] = packed
        else:
            table.values[name] = as_text(column) if is_list(column) or _is_coded(name, column) else column


def _are_sets(table: TablePlan, name: str, lists: pa.Array, findings: Findings) -> bool:
    """Lists of one length are vectors. In a table of nothing else, they may as well name each node's features."""
    if (width := common_length(lists)) is None:
        return True
    items, wanted = items_of(lists), table.choices.feature_sets
    if wanted is not None:
        table.switches["feature_sets"] = wanted
        return wanted and are_whole(items)
    if len(table.sheet.columns) > 2 or not are_whole(items) or items.min() < 0:
        return False
    has_repeats = not np.diff(np.sort(items.reshape(-1, width))).all()
    if has_repeats or not width < len(np.unique(items)) <= min(0.6 * len(items), MAX_FEATURES):
        return False
    text = f"Took each list in {quoted(name)} as the numbers of the features that a node has. It could hold amounts."
    findings.ask(table.sheet, text, *yes_or_no("feature_sets", "Numbers of features", "Amounts"))
    return True


def _is_coded(name: str, column: pa.Array) -> bool:
    """Whether whole numbers stand for categories, so that type 4 is not twice type 2."""
    named = pa.types.is_integer(column.type) and plain(name) != "y" and class_rank(name, CLASSES) is not None
    return named and 2 < distinct_count(column) <= MAX_CLASSES


def _offered(table: TablePlan) -> list[str]:
    return [*table.values, *table.packed, *(name for packed in table.packed.values() for name in packed.names)]


def _take(table: TablePlan, wanted: list[str]) -> None:
    """A packed column is wanted by its own name, or by those of some of its features."""
    among = set(wanted)
    is_usable = {name: table.roles.get(name) not in ("class", "split") for name in (*table.values, *table.packed)}
    table.features = [name for name in dict.fromkeys(wanted) if is_usable.get(name)]
    for name, (names, values) in table.packed.items():
        if name not in among and (kept := [at for at, each in enumerate(names) if each in among]):
            table.packed[name] = Features(tuple(names[at] for at in kept), values[:, kept])
            table.features.append(name)


def _unopposed(table: TablePlan, objections: Sequence[Objection], left_out: dict[str, list[str]]) -> list[str]:
    features: list[str] = []
    for name in (name for name in table.sheet.names if table.roles.get(name, "feature") == "feature"):
        is_sure = name in table.packed or name in table.roles
        reasons = () if is_sure else (objection(name, table.values[name]) for objection in objections)
        reason = next(filter(None, reasons), None)
        (left_out[reason] if reason else features).append(name)
    return features
