"""Step 2. A file for each format, which gives plain tables and whatever the format states about them."""
