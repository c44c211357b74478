"""`/me`: a player's own settings and data."""
