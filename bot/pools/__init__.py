"""Pools: opening one, acting in it, and what falls due."""
