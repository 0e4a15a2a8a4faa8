"""Make the node table: its class, display name, split and features."""

import pandas as pd
import pyarrow as pa

from dcnn_viz.core.table import Table
from dcnn_viz.core.wording import counted, quoted
from dcnn_viz.reading.account import Account
from dcnn_viz.reading.attributes import choose_features, recoding, to_frame, typed_columns
from dcnn_viz.reading.choices import Choices
from dcnn_viz.reading.columns import distinct_count, filled_count, first_cells, holds_numbers, is_text, is_unique
from dcnn_viz.reading.labels import called_class, choose, class_names, guess_label
from dcnn_viz.reading.sheet import Sheet
from dcnn_viz.reading.splits import with_split
from dcnn_viz.reading.vocabulary import DRAWING, NAMES, TIMES, last_word, plain


def node_table(sheet: Sheet, ids: pa.Array, choices: Choices, account: Account, in_collection: bool) -> Table:
    notes = account.notes
    sheet, split = with_split(sheet, notes)
    free = sheet.without(split)
    # In a collection the graphs have the classes, and a node's type is a feature.
    label = choose(choices.label, free, lambda _: _guess_label(free.without(choices.name), in_collection))
    name = choose(choices.name, free, lambda _: guess_name(free.without(label)))
    settled = {each: sheet.text(each) for each in (split, name) if each}
    if label:
        settled[label] = labels = class_names(sheet, label, "label", notes)
        unknown = f", unknown for {counted(labels.null_count, 'node')}" if labels.null_count else ""
        notes.append(f"The class is {quoted(label)} ({counted(distinct_count(labels), 'class')}{unknown}).")
    columns = typed_columns(sheet, settled, notes)
    usable = {key: column for key, column in columns.items() if key not in (label, split)}
    wanted = choices.features and tuple(each for each in choices.features if each != label)
    offered = usable if wanted is not None else {key: column for key, column in usable.items() if key != name}
    features = choose_features(offered, wanted, "node", [recoding(settled.get(label or ""))], notes)
    if free.columns:
        account.chose(free.names, label=label, name=name)
        account.chose(tuple(usable), features=features)
    frame = to_frame(columns, pd.Index(ids.to_pandas(), dtype="str"))
    return Table(frame=frame, label=label, name=name, split=split, features=features)


def _guess_label(sheet: Sheet, in_collection: bool) -> str | None:
    return None if in_collection and not called_class(sheet) else guess_label(sheet)


def guess_name(sheet: Sheet) -> str | None:
    """A column named like a name, or else the first of short text that tells the rows apart."""
    named = [name for name in sheet.names if plain(name) in NAMES or last_word(name) == "name"]
    for name in sorted(named, key=lambda each: NAMES.get(plain(each), len(NAMES))):
        if filled_count(column := sheet.columns[name]) and (plain(name) == "name" or is_unique(column, 0.8)):
            return name
    for name in sheet.names[:12]:
        column = sheet.columns[name]
        if is_text(column) and last_word(name) not in DRAWING | TIMES and filled_count(column) > max(3, len(sheet) / 2):
            wordy = all(len(cell) <= 60 and cell[0].isalpha() for cell in first_cells(column, 5))
            if wordy and not holds_numbers(column) and is_unique(column, 0.95):
                return name
    return None
