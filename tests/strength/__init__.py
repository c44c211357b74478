"""How well the computers play. Run as `python -m tests.strength`; pytest collects none of it."""
