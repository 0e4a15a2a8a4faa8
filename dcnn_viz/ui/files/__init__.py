"""A visitor's own files: the uploader, the list of those in use, and how each was read."""
