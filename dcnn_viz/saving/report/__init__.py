"""A run as one HTML page to send to a colleague. It has no script, fetches nothing, and prints well."""
