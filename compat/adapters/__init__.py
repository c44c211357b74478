"""Thin stand-ins for released names that have no direct successor.

Only the table in `compat/old_names.py` points here, so an adapter is loaded when it is asked for.
"""
