"""Speed and accuracy, measured beside peers. Run a module with `python -m benchmarks.NAME`."""
