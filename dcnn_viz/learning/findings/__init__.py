"""A run put into words: its result, the reasons for each prediction, and a ranked list of them."""
