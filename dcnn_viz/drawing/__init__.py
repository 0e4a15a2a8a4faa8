"""Where nodes go on the plane, and which part of a graph is drawn."""
