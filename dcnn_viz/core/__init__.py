"""Graphs, their features and diffusion on them. Nothing here knows of files, training or the page."""
