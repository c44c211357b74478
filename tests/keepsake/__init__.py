"""A database with unfinished games, which every later version must open and finish."""

from pathlib import Path

DUMP = Path(__file__).with_name("database.sql")
SCENE = Path(__file__).with_name("discord.json")
"""What Discord showed when the dump was taken: the ids, and every live button."""
