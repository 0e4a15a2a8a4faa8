"""Step 5. The graph that a plan describes. Nothing here guesses."""
