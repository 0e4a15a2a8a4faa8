"""The network, its NumPy twin, and what enters it."""
