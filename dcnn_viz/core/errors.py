"""The one exception for bad input."""


class GraphError(ValueError):
    """Bad input. The message is plain text that names the file, the place and the remedy."""


def require(given: object, kind: type, remedy: str = "") -> None:
    """For the arguments of public functions. The name of a stranger's class comes with its library's."""
    if not isinstance(given, kind):
        library, name = type(given).__module__.partition(".")[0], type(given).__name__
        shown = name if library in ("builtins", "dcnn_viz") else f"{library}.{name}"
        raise GraphError(f"This takes a {kind.__name__}, not a {shown}. {remedy}".strip())
