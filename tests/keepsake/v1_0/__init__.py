"""A server after some days of play under 1.0. Open it with `tests.keepsake.opening`."""

from pathlib import Path

DUMP = Path(__file__).with_name("database.sql")
SCENE = Path(__file__).with_name("discord.json")
"""The ids and the time, and the number of each closed table by what it is a case of."""
FIGURES = Path(__file__).with_name("figures.json")
"""Wallets, boards, ratings and the rest, as 1.0 read them."""
RECORDS = Path(__file__).with_name("records.json")
"""For each settled game, the fingerprint and the file that `/verify` gave."""
PRESSES = Path(__file__).with_name("presses.json")
"""A live button or menu of every verb, and what 1.0 did when they were pressed in this order."""
