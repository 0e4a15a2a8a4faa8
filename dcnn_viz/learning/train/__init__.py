"""From a graph to a run: the split, the recipes and the loop over epochs."""
