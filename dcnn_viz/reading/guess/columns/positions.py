"""Find where a file puts its nodes, and the other columns that only say how to draw."""

import re

import numpy as np

from dcnn_viz.core.features.columns import dense
from dcnn_viz.core.wording import listed
from dcnn_viz.reading.guess.columns.class_candidates import has_few_values
from dcnn_viz.reading.plan import Findings, TablePlan
from dcnn_viz.reading.tables.columns import first_cells, holds_numbers
from dcnn_viz.reading.tables.listing import X, Y
from dcnn_viz.reading.tables.numbers import read_numbers
from dcnn_viz.reading.tables.packed import as_vectors, common_length, number_lists
from dcnn_viz.reading.tables.vocabulary import is_style, plain

_AXIS = re.compile(r"(?:pos|position|layout|viz|graphics|coord)?([xy])(?:pos|position|coord|coordinate|location)?")
_COLOR = re.compile(r"(?i)#[0-9a-f]{6,8}|rgba?\(.*\)")
_BESIDE_POSITIONS = {"z", "size", "radius", "vx", "vy", "fx", "fy", "fixed", "visible", "style", "labelvisible"}


def assign_positions(table: TablePlan, findings: Findings) -> None:
    """An x and a y place the nodes. In a plain table with no other sign of a drawing they stay features too."""
    sheet = table.free.without(table.choices.label, table.choices.name)
    named = [(match[1], name) for name in sheet.names if (match := _AXIS.fullmatch(plain(name)))]
    axes = {
        axis: name for axis, name in sorted(named, key=lambda each: len(each[1])) if holds_numbers(sheet.columns[name])
    }
    if len(axes) == 2:
        names = axes["x"], axes["y"]
        is_styled = len(plain(axes["x"])) > 1 or bool(_styles(sheet.names)) or "size" in map(plain, sheet.names)
        x, y = (read_numbers(sheet, name).values for name in names)
        is_class = has_few_values(sheet.columns[axes["y"]]) and np.nanmax(np.abs(y), initial=0) <= len(np.unique(y))
        if is_styled or not is_class:
            table.positions = np.column_stack([x, y])
            if is_styled or table.is_stated:
                table.roles |= dict.fromkeys(names, "position")
    for name in sheet.names if table.positions is None else ():
        pairs = number_lists(sheet.columns[name]) if plain(name) in ("pos", "position") else None
        if pairs is not None and common_length(pairs) == 2:
            table.positions, table.roles[name] = dense(as_vectors(name, pairs, sheet.name).values), "position"
    exempt = X, Y, *(table.choices.features or ())  # a format's own positions, and those chosen as features too
    if placing := [name for name in sheet.names if table.roles.get(name) == "position" and name not in exempt]:
        findings.notes.append(f"Took {listed(placing)} as where to draw the nodes, and as no features.")


def _styles(names: tuple[str, ...]) -> set[str]:
    """Gephi saves a colour as r, g and b."""
    plains = set(map(plain, names))
    sets = ({"r", "g", "b"}, {"width", "height"}, {"vx", "vy"})
    together = set().union(*(each for each in sets if each <= plains))
    return {name for name in names if is_style(name) or plain(name) in together}


def drawing_columns(table: TablePlan) -> set[str]:
    """A size or a height is a measurement, unless it stands beside a drawing's positions."""
    names = table.sheet.names
    if "position" in table.roles.values() or {"r", "g", "b"} <= set(names):
        return _styles(names) | {
            name for name in names if plain(name).removeprefix("node") in _BESIDE_POSITIONS | {"x", "y"}
        }
    coded = (name for name in table.values if any(map(_COLOR.fullmatch, first_cells(table.values[name], 1))))
    return {*filter(is_style, names), *coded}
