"""All that one visitor has, and where it is kept."""
