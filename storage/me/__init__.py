"""Exporting and erasing one player's data."""
