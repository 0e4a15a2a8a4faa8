"""The Diffuse tab."""
