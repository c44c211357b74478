"""A player's tokens: `/balance`, `/daily` and `/give`."""
