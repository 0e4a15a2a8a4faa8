"""The columns of X: a table's own, and those worked out from the edges."""
