"""The one life cycle of tables, pools and cups. Start with `kind.py`, and then `engine.py`."""
