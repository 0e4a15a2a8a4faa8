"""Give a table's remaining columns their types, and decide which of them are features."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.features.columns import Features
from dcnn_viz.core.limits import MAX_CLASSES, MAX_FEATURES, check_limit
from dcnn_viz.core.wording import counted, listed, quoted
from dcnn_viz.reading.guess.columns.labels import one_spelling
from dcnn_viz.reading.guess.columns.positions import drawing_columns
from dcnn_viz.reading.guess.columns.weights import looks_like_time
from dcnn_viz.reading.plan import KEYWORDS, Findings, TablePlan
from dcnn_viz.reading.questions import yes_or_no
from dcnn_viz.reading.tables.columns import (
    as_text,
    codes_of,
    determines,
    distinct_count,
    filled_count,
    is_counter,
    is_filled,
    is_list,
    is_text,
    is_unique,
)
from dcnn_viz.reading.tables.numbers import typed
from dcnn_viz.reading.tables.packed import are_whole, as_sets, as_vectors, common_length, number_lists
from dcnn_viz.reading.tables.sheet import find_column
from dcnn_viz.reading.tables.vocabulary import (
    CLASSES,
    INDEXES,
    TIMES,
    class_rank,
    id_rank,
    is_style,
    is_unnamed,
    last_word,
    plain,
)

Objection = Callable[[str, pa.Array], str | None]  # why a column is no feature, if it is not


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
            table.features = _unopposed(table, _objections(table, tables), left_out)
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
    items, wanted = lists.flatten().to_numpy(zero_copy_only=False), table.choices.feature_sets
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


def _objections(table: TablePlan, tables: Sequence[TablePlan]) -> list[Objection]:
    labels, drawn = None, drawing_columns(table)
    for other in tables:
        for name in other.kept_as("class"):
            labels = (
                other.values[name] if other is table else other.values[name].take(pc.index_in(table.ids, other.ids))
            )
    objections: list[Objection] = [
        lambda name, _: "drawing style" if name in drawn else None,
        _unusable,
        recoding(labels),
    ]
    return [*objections, _no_measure, _giveaway(labels)] if table.kind == "edges" else objections


def _unusable(name: str, column: pa.Array) -> str | None:
    if not filled_count(column):
        return "empty"
    if id_rank(name) is not None or (plain(name) in INDEXES and is_unique(column)):
        return "ids or names"
    if not is_text(column):
        return "row numbers" if is_unnamed(name) and len(column) > 2 and is_counter(column) else None
    count, filled = distinct_count(column), filled_count(column)
    if count == 1 and filled == len(column):
        return "the same on every row"
    return "text that seldom repeats" if count > min(MAX_CLASSES, max(2, 0.7 * filled)) else None


def recoding(labels: pa.Array | None) -> Objection:
    """An objection to any column that has one value for each class and one class for each value."""
    classes = codes_of(labels) if labels is not None else np.empty(0, dtype=int)
    rows = np.flatnonzero(classes >= 0)
    classes, count = classes[rows], classes.max(initial=-1) + 1
    labelled = pa.array(rows)

    def objection(name: str, column: pa.Array) -> str | None:
        if count < 2 or len(rows) < 1.5 * count:
            return None  # too few repeats to tell a recoding from chance
        values = column.take(labelled)
        if pc.count_distinct(values).as_py() != count:
            return None
        codes = codes_of(values)
        known = codes >= 0
        same = known.sum() >= 1.5 * count and determines(classes[known], codes[known])
        return "the class under another name" if same and determines(codes[known], classes[known]) else None

    return objection


def _no_measure(name: str, column: pa.Array) -> str | None:
    if last_word(name) in TIMES - {"year"}:
        return "times"
    if is_unnamed(name) and not is_text(column):
        values = column.drop_null().to_numpy()
        return "times" if looks_like_time(values) else "unnamed and signed" if (values < 0).any() else None
    return None


def _giveaway(labels: pa.Array | None) -> Objection:
    """An objection to a finer form of the class, such as a subtype beside a type or a rating beside its sign."""

    def objection(name: str, column: pa.Array) -> str | None:
        if labels is None or distinct_count(labels) < 2:
            return None
        known = is_filled(labels) & is_filled(column)
        values = (codes_of(column) if is_text(column) else np.sign(column.to_numpy(zero_copy_only=False)))[known]
        classes = codes_of(labels)[known]
        telling = len(np.unique(classes)) > 1 and len(values) >= 2 * len(np.unique(values))
        return "it gives the class away" if telling and determines(values, classes) else None

    return objection
