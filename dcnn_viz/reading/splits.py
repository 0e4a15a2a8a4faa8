"""Find a table's own division into training, validation and test rows."""

import numpy as np
import pyarrow.compute as pc

from dcnn_viz.core.table import PARTS
from dcnn_viz.core.wording import counted, quoted
from dcnn_viz.reading.columns import filled_count, is_text, text_array
from dcnn_viz.reading.sheet import Sheet
from dcnn_viz.reading.vocabulary import last_word, plain, words

_SPELLINGS = (("train", "training"), ("validation", "valid", "val", "dev"), ("test", "testing"))
_PART_OF = {spelling: part for part, spellings in zip(PARTS, _SPELLINGS, strict=True) for spelling in spellings}


def with_split(sheet: Sheet, notes: list[str]) -> tuple[Sheet, str | None]:
    """The table with its split column in the words of PARTS, and that column's name."""
    sheet = _masks_as_split(sheet)
    for name, column in sheet.columns.items():
        if not is_text(column) or not (last_word(name) == "split" or plain(name) in ("set", "subset", "partition")):
            continue
        rows = pc.index_in(pc.utf8_lower(column), text_array(list(_PART_OF)))
        parts = text_array(list(_PART_OF.values())).take(rows)
        others = filled_count(column) - filled_count(parts)
        if filled_count(parts) and (not others or last_word(name) == "split"):
            unknown = f", apart from {counted(others, 'row')} with another word" if others else ""
            notes.append(f"Column {quoted(name)} sets which rows train, validate and test{unknown}.")
            return sheet.with_columns({name: parts}), name
    return sheet, None


def _masks_as_split(sheet: Sheet) -> Sheet:
    """PyTorch Geometric and DGL keep a train_mask, a val_mask and a test_mask."""
    masks = [name for name in sheet.names if words(name)[1:] == ("mask",) and words(name)[0] in _PART_OF]
    if not masks or "split" in sheet.columns:
        return sheet
    parts = np.full(len(sheet), None)
    for name in masks:
        chosen = pc.is_in(pc.utf8_lower(sheet.text(name)), text_array(["true", "1", "1.0"]))
        parts[chosen.to_numpy(zero_copy_only=False)] = _PART_OF[words(name)[0]]
    return sheet.without(*masks).with_columns({"split": text_array(parts)})
