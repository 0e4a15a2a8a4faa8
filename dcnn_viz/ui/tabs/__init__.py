"""One module for each tab. Its `show` fills the panel, and returns what the plot should display."""
