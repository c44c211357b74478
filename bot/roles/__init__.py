"""Giving and taking Discord roles, for prizes and for the shop. `giving.py` asks Discord."""
