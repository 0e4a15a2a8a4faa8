"""Step 3. Cells: separators, comments, headers and numbers."""
