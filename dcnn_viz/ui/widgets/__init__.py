"""The pieces that the page is built from."""
