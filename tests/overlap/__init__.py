"""Writes that really overlap: the whole bot and its running clock, on a distant PostgreSQL."""
