"""A player's own data: preferences, export and erasure."""
