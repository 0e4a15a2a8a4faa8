"""Taking work away: the workspace file, links and exports."""
