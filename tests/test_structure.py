"""The shape of the package: its layers, its rooms, and no circles."""

import ast
from collections import Counter
from graphlib import TopologicalSorter

from dcnn_viz.paths import APP_ROOT

LAYERS = [("core", "paths"), ("drawing", "reading", "learning"), ("figures",), ("saving",), ("worker",), ("ui", "cli")]
HEIGHT = {room: height for height, rooms in enumerate(LAYERS) for room in rooms}
MODULES = {
    ".".join(path.relative_to(APP_ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (APP_ROOT / "dcnn_viz").rglob("*.py")
    if path.parent.name != "dcnn_viz" or path.stem != "__init__"
}


def imported_by(path):
    """Wherever the import stands: at the top, in a function, or for types alone."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, path
            yield from (
                name if (name := f"{node.module}.{each.name}") in MODULES else node.module for each in node.names
            )


IMPORTS = {name: set(imported_by(path)) for name, path in MODULES.items()}


def test_imports_run_one_way():
    for name, imports in IMPORTS.items():
        room, packages = name.split(".")[1], {each.split(".")[0] for each in imports}
        assert "streamlit" not in packages or room in LAYERS[-1], name
        assert not packages & {"tensorflow", "keras"} or room == "learning", name
        for other in imports & MODULES.keys():
            other_room = other.split(".")[1]
            assert other_room == room or HEIGHT[other_room] < max(HEIGHT[room], 1), (name, other)


def test_no_import_runs_in_a_circle():
    assert set(TopologicalSorter(IMPORTS).static_order()) >= MODULES.keys()


def test_no_room_is_a_heap():
    sizes = Counter(path.parent for path in MODULES.values() if path.stem != "__init__")
    assert [folder for folder, size in sizes.items() if size > 15 and folder.name != "formats"] == []
