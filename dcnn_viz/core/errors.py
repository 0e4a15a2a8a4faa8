"""The one exception for bad input."""


class GraphError(ValueError):
    """Bad input. The message is plain text that names the file, the place and the remedy."""
