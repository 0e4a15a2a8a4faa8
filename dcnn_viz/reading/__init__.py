"""Bytes to a Graph with notes on what was guessed, merged or left out. Start at `importer.py`."""
