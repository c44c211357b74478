"""Roles on sale for tokens."""
