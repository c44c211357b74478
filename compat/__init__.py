"""Keeps programs that were written against 1.0 working.

`old_names.py` is the table of what has moved, `importing.py` makes Python follow it, and
`adapters/` stands in for what no longer exists. The project itself uses only the new names.
"""
