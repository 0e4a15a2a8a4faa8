"""A finished run, in NumPy alone: its scores, explanations and stored form."""
