"""Make the edge table: its direction, weight, class and features."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dcnn_viz.core.table import Edges
from dcnn_viz.core.wording import counted, quoted
from dcnn_viz.reading.account import Account
from dcnn_viz.reading.attributes import Objection, choose_features, recoding, to_frame, typed_columns
from dcnn_viz.reading.choices import Choices
from dcnn_viz.reading.columns import codes_of, determines, distinct_count, filled_count, is_filled, is_text, text_array
from dcnn_viz.reading.labels import called_class, choose, class_names, guess_edge_label
from dcnn_viz.reading.listing import Listing
from dcnn_viz.reading.sheet import Sheet
from dcnn_viz.reading.splits import with_split
from dcnn_viz.reading.vocabulary import TIMES, is_unnamed, last_word, plain
from dcnn_viz.reading.weights import guess_weight, looks_like_time, read_weights

_ONE_WAY, _TWO_WAY = ["directed", "->", "-->", "→"], ["undirected", "mutual", "--", "<->"]


def edge_table(
    sheet: Sheet, ends: np.ndarray, node_count: int, listing: Listing | None, choices: Choices, account: Account
) -> Edges:
    """`sheet` holds the columns other than the ends, and `listing` what the format says of the direction."""
    notes = account.notes
    sheet, ends, directed = _directed_rows(sheet, ends, listing, choices.directed, notes)
    sheet, split = with_split(sheet, notes)
    free = sheet.without(split)
    label = choose(choices.edge_label, free, lambda _: guess_edge_label(free.without(choices.weight)))
    weight = choose(choices.weight, free, lambda _: guess_weight(free.without(label), notes))
    if label and weight and (label == weight or recoding(free.text(label))(weight, free.text(weight))):
        if choices.edge_label or label == called_class(free):
            notes.append(f"{quoted(weight)} gives away the class of an edge, so it is not used as the weight.")
            weight = None
        else:
            label = None
    settled = {split: sheet.text(split)} if split else {}
    if weight:
        settled[weight] = read_weights(sheet, weight, notes)
    if label:
        settled[label] = class_names(sheet, label, "edge_label", notes)
        notes.append(f"The class of an edge is {quoted(label)} ({counted(distinct_count(settled[label]), 'class')}).")
    columns = typed_columns(sheet, settled, notes)
    usable = {name: column for name, column in columns.items() if name not in (label, split)}
    wanted = choices.edge_features and tuple(name for name in choices.edge_features if name != label)
    offered = usable if wanted is not None else {name: column for name, column in usable.items() if name != weight}
    labels = settled.get(label or "")
    features = choose_features(offered, wanted, "edge", [_no_measure, recoding(labels), _giveaway(labels)], notes)
    account.made["directed"] = directed
    if free.columns:
        account.chose(free.names, weight=weight, edge_label=label)
        account.chose(tuple(usable), edge_features=features)
    return Edges(
        frame=to_frame(columns, pd.RangeIndex(len(ends))),
        ends=ends,
        node_count=node_count,
        directed=directed,
        weight=weight,
        label=label,
        split=split,
        features=features,
    )


def _directed_rows(
    sheet: Sheet, ends: np.ndarray, listing: Listing | None, chosen: bool | None, notes: list[str]
) -> tuple[Sheet, np.ndarray, bool]:
    """In a directed graph, a row that the file calls undirected gets its reverse too."""
    declared = bool(listing and listing.directed)
    two_way = np.full(len(sheet), bool(listing and listing.mirrored))
    for name in sheet.names[:30]:
        if (one_way := _one_way_rows(name, sheet.columns[name], declared)) is not None:
            declared, sheet = bool(one_way.any()), sheet.without(name)
            two_way = ~one_way if declared else two_way
            break
    directed = declared if chosen is None else bool(chosen)
    if directed and chosen is None:
        notes.append(f"The graph is directed, as {sheet.name} says.")
    if directed and two_way.any():
        rows = np.flatnonzero(two_way & ~has_reverse(ends))
        notes.append(f"Added the reverse of {counted(len(rows), 'undirected edge')}.")
        return sheet.take(np.r_[np.arange(len(sheet)), rows]), np.r_[ends, ends[rows, ::-1]], True
    return sheet, ends, directed


def has_reverse(ends: np.ndarray) -> np.ndarray:
    """For each row u → v, whether v → u is listed."""
    sources, targets = ends.T.astype(np.int64)
    return np.isin(targets << 32 | sources, sources << 32 | targets)


def _one_way_rows(name: str, column: pa.Array, default: bool) -> np.ndarray | None:
    """Which rows are directed, if this is a column like Gephi's Type."""
    one_way, two_way = (["true", "1"], ["false", "0"]) if plain(name) == "directed" else (_ONE_WAY, _TWO_WAY)
    if not is_text(column) or not filled_count(column):
        return None
    for part in (column[:5], column):
        said = pc.index_in(pc.utf8_rtrim(pc.utf8_lower(part), "."), text_array(one_way + two_way))
        if said.null_count > part.null_count:
            return None
    return pc.less(said, len(one_way)).fill_null(default).to_numpy(zero_copy_only=False)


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
