"""Step 4. The room that guesses: which nodes and edges exist, and in `columns` the role of each column."""
