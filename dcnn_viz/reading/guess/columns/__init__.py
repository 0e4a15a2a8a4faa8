"""The role of each column. Doubt here never stops an import: it opens on the safest reading, and asks."""
