"""See how diffusion on a graph works, and train a diffusion-convolutional network on it.

Importing this package loads neither TensorFlow nor Streamlit.
"""

from importlib import import_module
from typing import Any

__version__ = "0.2.0"

# Each name is loaded on first use, so that the command line and the page start without what they do not need.
_HOMES = {
    "Diffusion": "core.diffusion",
    "Graph": "core.graph",
    "GraphError": "core.errors",
    "compare": "learning.api",
    "from_arrays": "reading.api",
    "from_networkx": "reading.api",
    "open_workspace": "saving.workspace",
    "plot": "figures.plot",
    "read_collection": "reading.api",
    "read_graph": "reading.api",
    "report": "saving.report.api",
    "sample": "reading.samples",
    "train": "learning.api",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = import_module(f"{__name__}.{_HOMES[name]}")
    return module if name == "plot" else getattr(module, name)


def __dir__() -> list[str]:
    return __all__
