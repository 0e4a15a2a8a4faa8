"""The sidebar: which graph, how it diffuses, and taking work away."""
