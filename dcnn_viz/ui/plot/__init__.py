"""The plot of the graph, and the controls above it."""
