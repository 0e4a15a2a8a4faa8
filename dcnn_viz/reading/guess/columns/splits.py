"""Find a table's own division into training, validation and test rows."""

import re
from collections import defaultdict

import numpy as np
import pyarrow.compute as pc

from dcnn_viz.core.errors import GraphError
from dcnn_viz.core.table import PARTS
from dcnn_viz.core.wording import counted, listed, quoted
from dcnn_viz.reading.plan import Findings, TablePlan
from dcnn_viz.reading.tables.columns import filled_count, is_among, is_filled, text_array
from dcnn_viz.reading.tables.sheet import Sheet, unique_names
from dcnn_viz.reading.tables.vocabulary import PART_OF, TRUTH, plain

_FLAG = re.compile(rf"(?:is|in)?({'|'.join(PART_OF)})(masks?|set|node)?(\d*)")
_TRUE = [word for word, is_true in TRUTH.items() if is_true]


def assign_splits(table: TablePlan, chosen: str | None, findings: Findings) -> bool:
    """From the chosen column, or from any that plainly hold a split. Says whether there was one."""
    sheet = table.free
    for name in [chosen] if chosen else sheet.names:
        is_named = name == chosen or re.search(r"split\d*$", plain(name))
        if not is_named and plain(name) not in ("set", "subset", "partition", "fold", "mask", "stage", "phase"):
            continue
        rows = pc.index_in(pc.utf8_lower(sheet.text(name)), text_array(list(PART_OF)))
        others = filled_count(sheet.columns[name]) - filled_count(rows)
        if filled_count(rows) and (is_named or not others):
            table.assign(name, "split", text_array(list(PART_OF.values())).take(rows))
            if others:
                findings.notes.append(
                    f"{quoted(name)} has another word than {listed(PARTS)} on {counted(others, 'row')}."
                )
    if not table.kept_as("split"):
        _assign_flags(table, sheet)
    splits = table.kept_as("split")
    if chosen and not splits:
        raise GraphError(f"{quoted(chosen)} of {sheet.name} is no split: it has none of the words {listed(PARTS)}.")
    if len(splits) > 1:
        findings.notes.append(
            f"{sheet.name} has {len(splits)} splits into train, validation and test. The seed picks one."
        )
    elif splits:
        columns = [name for name in sheet.names if table.roles.get(name) == "split"]
        findings.notes.append(f"Which rows train, validate and test is set by {listed(columns)}.")
    return bool(splits)


def _assign_flags(table: TablePlan, sheet: Sheet) -> None:
    """PyTorch Geometric keeps a mask for each part. GraphSAGE flags `val` and `test`, and trains on the rest."""
    groups: dict[str, dict[str, str]] = defaultdict(dict)  # for each split, the column of each part
    for name in sheet.names:
        if flag := _FLAG.fullmatch(plain(name)):
            cells = pc.utf8_lower(sheet.text(name))
            if (is_among(cells, text_array(list(TRUTH))) == is_filled(cells)).all():
                groups[flag[3]][PART_OF[flag[1]]] = name
    for flags in groups.values():
        are_masks = all("mask" in plain(name) for name in flags.values())
        if len(flags) > 1 or are_masks:
            parts = np.full(len(sheet), None if are_masks or "train" in flags else "train", dtype=object)
            for part in filter(flags.__contains__, PARTS):
                parts[is_among(pc.utf8_lower(sheet.text(flags[part])), text_array(_TRUE))] = part
                table.roles[flags[part]] = "split"
            table.assign(unique_names([*sheet.names, *table.values, "split"])[-1], "split", text_array(parts))
