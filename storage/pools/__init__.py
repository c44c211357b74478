"""Pools: their rows, the one way in which they change, their audit, and each player's part."""
