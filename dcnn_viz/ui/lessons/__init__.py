"""Guided walks through the live page."""
