"""The marks in an exported table's header. Predictions must not come back as features, and features must."""

from collections.abc import Sequence
from dataclasses import replace

from dcnn_viz.core.wording import listed
from dcnn_viz.reading.plan import Findings, TablePlan

RESULT_PREFIX, UNUSED_PREFIX = "dcnn_", "dcnn_unused_"
FEATURE_SUFFIX, CLASS_SUFFIX = " (feature)", " (class)"


def read_export_marks(tables: Sequence[TablePlan], findings: Findings) -> None:
    """For tables of one kind. A mark also holds for another file's column of that name, which may replace its own."""
    features = {name for table in tables for name in _unmarked(table, FEATURE_SUFFIX)}
    label = next((name for table in tables if table.kind == "nodes" for name in _unmarked(table, CLASS_SUFFIX)), None)
    marked = {name for table in tables for name in table.sheet.names if name.startswith(UNUSED_PREFIX)}
    for table in tables:
        if label and table.choices.label is None:
            table.sheet = replace(table.sheet, choices=replace(table.choices, label=label))
        names = table.free.without(*(table.choices.made.get(role) for role in ("label", "name", "split"))).names
        if results := [name for name in names if name.lower().startswith(RESULT_PREFIX)]:
            findings.notes.append(f"Left out earlier results: {listed(results)}.")
        table.roles |= dict.fromkeys([*results, *(name for name in names if UNUSED_PREFIX + name in marked)], "unused")
        table.roles |= dict.fromkeys((name for name in names if name in features), "feature")


def _unmarked(table: TablePlan, suffix: str) -> list[str]:
    """Take a suffix off the columns that have it, unless that name is taken. Returns what they are now called."""
    columns = table.sheet.columns
    bare = {name: name.removesuffix(suffix) for name in table.free.names if name.endswith(suffix)}
    renamed = {name: name if new in columns else new for name, new in bare.items()}
    if renamed:
        table.sheet = replace(table.sheet, columns={renamed.get(name, name): columns[name] for name in columns})
    return list(renamed.values())
