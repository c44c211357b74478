"""A server that began under 1.0 and played on for some weeks under 1.1."""

from pathlib import Path

DUMP = Path(__file__).with_name("database.sql")
SCENE = Path(__file__).with_name("discord.json")
"""The ids and the time, and the number of each table, pool and cup by what it is a case of."""
FIGURES = Path(__file__).with_name("figures.json")
"""Wallets, boards, pools, cups and the rest, as 1.1 read them."""
RECORDS = Path(__file__).with_name("records.json")
"""For each settled game, the fingerprint and the file that `/verify` gave."""
PROOFS = Path(__file__).with_name("proofs.json")
"""What `/verify` gave for each draw of a sweepstake or a cup, and for each past daily attempt."""
PRESSES = Path(__file__).with_name("presses.json")
"""A live button, menu or form of every verb, and what 1.1 did when they were used in this order."""
POSTED = Path(__file__).with_name("posted.json")
"""The kind of each waiting act that 1.1 posted when it was started again, by its nonce."""
IMPORTED = Path(__file__).with_name("imported.csv")

UPGRADE_TAKES = 120
"""Seconds between the dump and the next start."""
