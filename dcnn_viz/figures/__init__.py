"""Data in, figures out. Figures are plain Plotly dicts, which are quick to build; `plot` wraps them."""
