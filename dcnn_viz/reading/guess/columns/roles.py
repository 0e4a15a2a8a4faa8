"""Give each column of each kind of table its role."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from dcnn_viz.core.wording import counted, listed, quoted
from dcnn_viz.reading.guess.columns.class_candidates import (
    SURE,
    called_class,
    class_candidates,
    edge_class_candidates,
    graph_class_candidates,
)
from dcnn_viz.reading.guess.columns.class_names import class_names
from dcnn_viz.reading.guess.columns.features import assign_features
from dcnn_viz.reading.guess.columns.objections import recoding
from dcnn_viz.reading.guess.columns.positions import assign_positions
from dcnn_viz.reading.guess.columns.splits import assign_splits
from dcnn_viz.reading.guess.columns.weights import assign_weight, guess_weight
from dcnn_viz.reading.plan import KEYWORDS, Findings, Role, TablePlan
from dcnn_viz.reading.questions import Answer
from dcnn_viz.reading.tables.columns import distinct_count, filled_count, first_cells, holds_numbers, is_text, is_unique
from dcnn_viz.reading.tables.sheet import Sheet, by_name, find_column, unique_names
from dcnn_viz.reading.tables.vocabulary import NAMES, TIMES, is_style, is_unnamed, last_word, plain


class Column(NamedTuple):
    table: TablePlan
    name: str


def assign_node_roles(tables: Sequence[TablePlan], edges: Sheet, in_collection: bool, findings: Findings) -> None:
    if not tables:
        for keyword in ("label", "name", "split", "features"):
            if wanted := getattr(edges.choices, keyword):
                column = wanted if isinstance(wanted, str) else wanted[0]
                find_column(keyword, column, (), "A graph without a node table")
        return
    _settle_namesakes(tables, findings)
    _assign_split(tables, findings)
    for table in tables:
        assign_positions(table, findings)
    if chosen := _chosen(tables, "name"):
        chosen.table.assign(chosen.name, "name", chosen.table.sheet.text(chosen.name))
    # In a collection the graphs have the classes, and a node's type is a feature.
    if label := _choose_class(tables, lambda sheet: class_candidates(sheet, only_sure=in_collection), findings):
        labels = label.table.values[label.name]
        unknown = f", unknown for {counted(labels.null_count, 'node')}" if labels.null_count else ""
        classes = counted(distinct_count(labels), "class")
        findings.notes.append(f"The class is {quoted(label.name)} ({classes}{unknown}).")
    if tables[0].choices.name is None:
        _assign_name(tables)
    assign_features(tables, findings)


def assign_edge_roles(edges: TablePlan, findings: Findings) -> None:
    _assign_split([edges], findings)
    choices, free = edges.choices, edges.free
    weight, chosen = (each.name if each else None for each in (_chosen([edges], "weight"), _chosen([edges], "class")))
    candidates = edge_class_candidates(free.without(weight)) if choices.edge_label is None else {}
    label = chosen or min(candidates, key=candidates.__getitem__, default=None)
    if choices.weight is None:
        weight = guess_weight(edges, free.without(label), findings)
    if label and weight and (label == weight or recoding(free.text(label))(weight, free.text(weight))):
        if chosen or label == called_class(free):
            findings.notes.append(f"{quoted(weight)} gives away the class of an edge, so it is not used as the weight.")
            weight = None
        else:
            candidates = {}
    if weight:
        assign_weight(edges, weight, findings)
    if _choose_class([edges], lambda _: candidates, findings) and label:
        classes = counted(distinct_count(edges.values[label]), "class")
        findings.notes.append(f"The class of an edge is {quoted(label)} ({classes}).")
    assign_features([edges], findings)


def assign_graph_roles(graphs: TablePlan, findings: Findings) -> None:
    _assign_split([graphs], findings)
    _choose_class([graphs], graph_class_candidates, findings)
    _assign_name([graphs])
    assign_features([graphs], findings)


def _chosen(tables: Sequence[TablePlan], role: Role) -> Column | None:
    """The column that the user has given a role."""
    keyword = KEYWORDS[tables[0].kind][role]
    if not (wanted := getattr(tables[0].choices, keyword)):
        return None
    owners = {name: table for table in tables for name in table.free.names}
    name = find_column(keyword, wanted, owners, tables[0].sheet.name)
    return Column(owners[name], name)


def _choose_class(
    tables: Sequence[TablePlan], rank: Callable[[Sheet], dict[str, float]], findings: Findings
) -> Column | None:
    keyword = KEYWORDS[tables[0].kind]["class"]
    column, others = _chosen(tables, "class"), []
    if getattr(tables[0].choices, keyword) is None:
        ranks = {Column(each, name): at for each in tables for name, at in rank(each.free).items()}
        if ranked := sorted(ranks, key=ranks.__getitem__):
            column = ranked[0]
            others = [name for _, name in ranked[1:5]] if ranks[column] > SURE else []
    if column is None:
        return None
    table, name = column
    table.assign(name, "class", class_names(table.sheet, name, keyword, findings))
    if others:
        answers = (Answer(each, {keyword: each}) for each in (name, *others))
        rivals = " or ".join(map(quoted, others))
        findings.ask(table.sheet, f"Took {quoted(name)} as the class. It could also be {rivals}.", *answers)
    return column


def _assign_split(tables: Sequence[TablePlan], findings: Findings) -> None:
    if chosen := _chosen(tables, "split"):
        assign_splits(*chosen, findings)
    elif getattr(tables[0].choices, KEYWORDS[tables[0].kind]["split"]) is None:
        for table in tables:
            if assign_splits(table, None, findings):
                break


def _settle_namesakes(tables: Sequence[TablePlan], findings: Findings) -> None:
    """Of two node tables' columns with one name the later file's counts, so an old class never becomes a feature."""
    taken: dict[str, str] = {}  # the file of each column
    for table in sorted(tables, key=lambda each: (-each.sheet.origin, each.is_stated)):
        sheet = table.sheet
        clashes = [name for name in _replaceable(table) if name.lower() in taken]
        if replaced := [name for name in clashes if not is_unnamed(name)]:
            table.roles |= dict.fromkeys(replaced, "unused")
            findings.notes.append(f"Took {listed(replaced)} from {taken[replaced[0].lower()]}, not from {sheet.name}.")
        if unnamed := [name for name in clashes if is_unnamed(name)]:
            names = unique_names([*taken, *(name.lower() for name in unnamed)])[len(taken) :]
            table.sheet = sheet.without(*unnamed).with_columns(by_name(names, map(sheet.columns.get, unnamed)))
        taken |= {name.lower(): sheet.name for name in _replaceable(table)}


def _replaceable(table: TablePlan) -> list[str]:
    return [name for name in table.sheet.names if table.roles.get(name, "feature") == "feature"]


def _assign_name(tables: Sequence[TablePlan]) -> None:
    for table in tables:
        if name := _guess_name(table.free):
            table.assign(name, "name", table.sheet.text(name))
            return


def _guess_name(sheet: Sheet) -> str | None:
    """A column named like a name, or else the first of short text that tells the rows apart."""
    named = [name for name in sheet.names if plain(name) in NAMES or last_word(name) == "name"]
    for name in sorted(named, key=lambda each: NAMES.get(plain(each), len(NAMES))):
        if filled_count(column := sheet.columns[name]) and (plain(name) == "name" or is_unique(column, 0.8)):
            return name
    for name, column in list(sheet.columns.items())[:12]:
        if is_text(column) and filled_count(column) > max(3, len(sheet) / 2) and not holds_numbers(column):
            is_wordy = all(len(cell) <= 60 and cell[0].isalpha() for cell in first_cells(column, 5))
            if is_wordy and is_unique(column, 0.95) and not is_style(name) and last_word(name) not in TIMES:
                return name
    return None
